description: Local fitness of each word with its parent and edge, adjusted globally, then thresholds.
data: {train: rte5/dev, test: rte5/test}
annotator: spacy
views: [coreference, predicates]
metrics:
  word: {type: lexical, knowledge: lexicon.broad}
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
