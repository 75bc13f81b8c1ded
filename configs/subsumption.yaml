description: Subsumption. The least cost at which a text, augmented by rules, subsumes the hypothesis.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [coreference, {type: statements, rules: [verbs, paraphrases]}]
metrics:
  word: {type: lexical, knowledge: lexicon.entailing}
  term: {type: best, metrics: [word, entity, quantity]}
groups:
  subsumption:
    views: [words, idioms, phrasal_verbs, entities, quantities, statements]
    metric: term
    aligner: subsumption
decision: {type: threshold, feature: subsumption.score}
ablate:
  variants:
    no lexical rules: {without: ["source:*"]}
    no rewrite rules: {without: [rule:verbs, rule:paraphrases]}
    no rules or operators: {without: [view:statements]}
    no paths for edges: {groups.subsumption.aligner.path_cost: 1}
    equal levels: {groups.subsumption.aligner.levels: {relation: 1, phrase: 1, word: 1}}
    no relation level: {groups.subsumption.aligner.levels: {relation: 0}}
    no phrase level: {groups.subsumption.aligner.levels: {phrase: 0}}
    no word level: {groups.subsumption.aligner.levels: {word: 0}}
