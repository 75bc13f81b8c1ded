description: Dependency triples matched by rules, seven features, and a classifier.
data: {train: rte3/dev, test: rte3/test}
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
  triples: {views: [words, entities, quantities], metric: term, aligner: triples}
decision:
  type: classifier
  model: logitboost
  features: [triples.in_degree, triples.out_degree, triples.names, triples.score]
