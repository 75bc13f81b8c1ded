description: Multiple alignments. Words, names, quantities and predicates apart, then a classifier.
data: {train: rte5/dev, test: rte5/test}
annotator: spacy
views: [words, idioms, phrasal_verbs, entities, quantities, coreference, predicates]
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
  words:
    views: [words, idioms, phrasal_verbs]
    metric: word
    aligner: {type: exact, distance: tree}
  names: {views: [entities], metric: entity}
  quantities: {views: [quantities], metric: quantity}
  predicates: {views: [predicates], metric: {type: predicate, terms: term}}
features:
  spread: {group: words}
  roles: {type: link_attributes, group: predicates}
  words_names: {type: agreement, group: words, other: names}
  words_quantities: {type: agreement, group: words, other: quantities}
  words_predicates: {type: agreement, group: words, other: predicates}
decision:
  type: classifier
  model: logistic
  # Too rare in one dev set for a weight to be learned.
  forbid: [words_quantities.opposed, words_predicates.opposed]
ablate:
  without:
    - group:words
    - group:names
    - group:quantities
    - group:predicates
    - view:coreference
    - feature:spread
  variants:
    no features between alignments: {without: ["feature:words_*"]}
    no vetoes: {without: ["filter:*"]}
    no knowledge: {without: ["source:*"]}
    words alone: {without: [group:names, group:quantities, group:predicates]}
