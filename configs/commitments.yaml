description: Discourse commitments. Simple statements, each with the text's closest, and a tree.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [words, entities, quantities, idioms, phrasal_verbs, coreference, predicates, statements]
metrics:
  word:
    type: lexical
    knowledge:
      - {type: wordnet.synonym, senses: 3}
      - {type: wordnet.hypernym, senses: 2, scores: [0.9, 0.6]}
      - wordnet.pertainym
      - wordnet.derivation
      - wordnet.antonym
  term: {type: best, metrics: [word, entity, quantity]}
groups:
  commitments:
    views: [statements, words, entities, quantities]
    metric: term
    aligner: {type: closest, listed: 20}
  lexical: {views: [words], metric: word}
  names: {views: [entities, quantities], metric: term}
decision:
  type: classifier
  model: tree
