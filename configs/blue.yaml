extends: logic
description: The theorem prover finds entailment or contradiction, and a bag of words decides the rest.
data: {train: rte5/dev, test: rte5/test}
labels: 2
metrics:
  related:
    type: lexical
    knowledge:
      - {type: wordnet.synonym, senses: 3}
      - {type: wordnet.hypernym, senses: 3, scores: [0.9, 0.6, 0.4]}
      - {type: wordnet.entailment, senses: 3}
      - wordnet.pertainym
      - wordnet.derivation
      - {type: wordnet.antonym, score: -1}
groups:
  lexical: {views: [words], metric: related}
decision:
  otherwise: {type: threshold, feature: lexical.coverage}
ablate:
  without: [rule:verbs, rule:paraphrases]
  variants:
    bag of words alone: {without: [group:proof]}
    no assumptions: {decision.plausible: null, decision.implausible: null}
