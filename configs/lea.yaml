description: Lexical entailment algorithm. Greedy word alignment, vetoed by an unmatched name.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [{type: idioms, required: false}, {type: phrasal_verbs, required: false}]
metrics:
  word:
    type: lexical
    knowledge:
      - spelling
      - wordnet.synonym
      - {type: wordnet.hypernym, scores: [0.9, 0.6, 0.3]}
      - {type: wordnet.antonym, score: -0.5}
  name: {type: entity}
groups:
  lexical: {views: [words, idioms, phrasal_verbs], metric: word, aligner: greedy}
  names: {views: [entities], metric: name}
decision: {type: threshold, feature: lexical.score, require: [names.all_matched]}
ablate:
  without:
    - spelling
    - wordnet.synonym
    - wordnet.hypernym
    - wordnet.antonym
    - view:idioms
    - view:phrasal_verbs
    - group:names
  variants:
    exact aligner: {groups.lexical.aligner: {type: exact, locality: 0.01}}
    exact aligner, tree distance: {groups.lexical.aligner: {type: exact, distance: tree}}
