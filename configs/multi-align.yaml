description: Multiple alignments. Words, names, quantities and predicates apart, then a classifier.
data: {train: rte5/dev, test: rte5/test}
annotator: spacy
views: [coreference]
metrics:
  word: {type: lexical, knowledge: lexicon.broad}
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
  rules:
    - {when: words_quantities.opposed, then: contradiction}
    - {when: words_predicates.opposed, then: contradiction}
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
