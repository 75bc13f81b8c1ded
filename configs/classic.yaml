description: The strongest system with no neural judge. Words, structure and stance, weighed by task.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [words, idioms, phrasal_verbs, entities, quantities, coreference, predicates, statements]
metrics:
  word:
    type: lexical
    knowledge:
      - spelling
      - stem
      - {type: wordnet.synonym, senses: 3}
      - {type: wordnet.hypernym, senses: 2, scores: [0.9, 0.6]}
      - {type: wordnet.meronym, senses: 2}
      - wordnet.entailment
      - wordnet.derivation
      - wordnet.pertainym
      - wordnet.antonym
  term: {type: best, metrics: [word, entity, quantity]}
groups:
  words:
    views: [words, idioms, phrasal_verbs, entities, quantities]
    metric: {type: best, metrics: [term, vectors]}
    aligner: cohesive
  names: {views: [entities], metric: entity}
  quantities: {views: [quantities], metric: quantity}
  predicates: {views: [predicates], metric: {type: predicate, terms: term}}
  statements: {views: [statements, words, entities, quantities], metric: term, aligner: closest}
features:
  gaps: {group: words}
  task: {type: meta, column: task}
decision:
  type: classifier
  model: logistic
  parameters: {C: 0.02}
  by: task.*
  features:
    - gaps.*
    - words.score
    - words.window
    - words.names
    - words.negated
    - words.hedged
    - names.all_matched
    - quantities.all_matched
    - predicates.score
    - predicates.negative
    - statements.weakest
    - statements.entailed
    - statements.contradicted
