extends: commitments
description: Rewrite rules. A classifier on the closest text that rules over fragments derive.
views: [idioms, phrasal_verbs, coreference, {type: statements, rules: [verbs, paraphrases]}]
groups:
  commitments: null
  derived: {views: [statements, words, entities, quantities], metric: term, aligner: closest}
decision: {model: logistic}
ablate:
  without: [rule:verbs, rule:paraphrases, group:derived, group:lexical, group:names]
  variants:
    no chaining: {views.statements.depth: 1}
    no rewriting: {views.statements.depth: 0}
