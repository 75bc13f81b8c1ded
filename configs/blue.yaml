extends: logic
description: The theorem prover finds entailment or contradiction, and a bag of words decides the rest.
data: {train: rte5/dev, test: rte5/test}
labels: 2
metrics:
  related: {type: lexical, knowledge: [lexicon.entailing, {type: wordnet.antonym, score: -1}]}
groups:
  lexical: {views: [words], metric: related}
decision:
  otherwise: {type: threshold, feature: lexical.coverage}
ablate:
  without: [rule:verbs, rule:paraphrases]
  variants:
    bag of words alone: {without: [group:proof]}
    no assumptions: {decision.plausible: null, decision.implausible: null}
