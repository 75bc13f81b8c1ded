description: Tree edit distance. Deletion is free, insertion costs a word's IDF, and rules substitute.
data: {train: rte1/dev, test: rte1/test}
annotator: spacy
metrics:
  word:
    type: lexical
    knowledge: [wordnet.synonym, wordnet.hypernym, wordnet.entailment, wordnet.pertainym]
groups:
  tree: {views: [words], metric: word, aligner: {type: tree_edit, same_pos: true}}
decision: {type: threshold, feature: tree.score}
ablate:
  without: [wordnet.synonym, wordnet.hypernym, wordnet.entailment, wordnet.pertainym]
  variants:
    "system 1: no rules": {without: ["source:*"]}
    "system 2: Lin": {metrics.word.knowledge: [lin]}
    "system 3: WordNet": {}
