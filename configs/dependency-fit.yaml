description: Local fitness of each word with its parent and edge, adjusted globally, then thresholds.
data: {train: rte5/dev, test: rte5/test}
annotator: spacy
views: [words, entities, quantities, coreference, predicates]
metrics:
  word:
    type: lexical
    knowledge:
      - spelling
      - {type: wordnet.synonym, senses: 3}
      - {type: wordnet.hypernym, senses: 2}
      - {type: wordnet.meronym, senses: 2}
      - wordnet.entailment
      - wordnet.derivation
      - wordnet.pertainym
      - wordnet.antonym
  term: {type: best, metrics: [word, entity, quantity]}
groups:
  fit: {views: [words, entities, quantities], metric: term, aligner: fitness}
decision: {type: threshold, feature: fit.score}
ablate:
  without:
    [rule:names, rule:quantities, rule:conflict, rule:antonym, rule:negation, rule:swap, rule:superlative, "source:*"]
  variants:
    no edge types: {groups.fit.aligner: {type: fitness, edge: 0}}
    no parents: {groups.fit.aligner: {type: fitness, edge: 0, parent: 0}}
