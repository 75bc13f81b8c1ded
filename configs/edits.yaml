description: Edit distance, with the cost of each operation learned on the training set.
data: {train: rte5/dev, test: rte5/test}
annotator: spacy
metrics:
  word: {type: lexical, knowledge: lexicon.plain}
groups:
  edit:
    views: [words]
    metric: word
    aligner: {type: tree_edit, order: role, relabel: 0.5, substitute: 0.3, polarity: true, learn: true}
decision: {type: threshold, feature: edit.score}
ablate:
  without:
    [wordnet.synonym, wordnet.hypernym, wordnet.derivation, wordnet.pertainym, wordnet.antonym]
  variants:
    fixed costs: {groups.edit.aligner.learn: false}
    no polarity: {groups.edit.aligner.polarity: false}
    trees in text order: {groups.edit.aligner.order: text}
    tokens:
      groups.edit.aligner: {type: sequence_edit, substitute: 0.3, polarity: true, learn: true}
    characters:
      groups.edit.views: [characters]
      groups.edit.aligner: {type: sequence_edit, idf: false, learn: true}
      without: ["source:*"]
