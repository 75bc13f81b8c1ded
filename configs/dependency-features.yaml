description: Dependency triples matched by rules, seven features, and a classifier.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [coreference, predicates]
metrics:
  word: {type: lexical, knowledge: lexicon.broad}
  term: {type: best, metrics: [word, entity, quantity]}
groups:
  triples: {views: [words, entities, quantities], metric: term, aligner: triples}
decision:
  type: classifier
  # The grid's best cell by `--cv 5`, averaged over the dev sets of RTE1, 2 and 3.
  model: svm_linear
  features: [&F1 triples.in_degree, &F2 triples.out_degree, &F3 triples.names]
ablate:
  without:
    - rule:same
    - rule:voice
    - rule:apposition
    - rule:possessive
    - rule:compound
    - rule:nominalisation
    - rule:relative
    - rule:control
    - rule:path
    - rule:word
    - rule:orphan
    - rule:antonym
    - rule:conflict
    - rule:negation
    - rule:swap
    - rule:superlative
  grid:
    decision.features:
      M1: [*F1]
      M2: [*F2]
      M3: [*F1, *F2]
      M4: [*F1, *F2, *F3]
      M5: [*F1, *F2, &F4 triples.antonym, &F5 triples.negation, &F6 triples.superlative]
      M6: [*F1, *F2, *F3, *F4, *F5, *F6]
      M7: [&F7 triples.score]
      M8: [*F4, *F5, *F6, *F7]
      M9: [*F1, *F2, *F3, *F7]
      M10: [*F1, *F2, *F7]
      M11: [*F1, *F2, *F3, *F4, *F5, *F6, *F7]
    decision.model:
      [logistic, simple_logistic, svm_linear, mlp, naive_bayes, binned_bayes, tree, adaboost, logitboost]
