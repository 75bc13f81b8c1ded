extends: natural-logic
description: Natural logic and a word alignment, combined by a linear function for RTE's long texts.
data: {train: rte3/dev, test: rte3/test}
labels: 2
metrics:
  word:
    type: lexical
    knowledge: [spelling, synonym, hypernym, pertainym, antonym, place, wordnet.derivation]
groups:
  words:
    views: [words, entities, quantities]
    metric: {type: best, metrics: [word, entity, quantity]}
    aligner: cohesive
decision:
  type: back_off
  proved: logic.proved
  refuted: logic.refuted
  plausible: logic.plausible
  implausible: logic.implausible
  otherwise:
    type: classifier
    model: logistic
    features: [words.score, words.coverage, words.names, logic.score, logic.wrong_way]
ablate:
  variants:
    alignment alone: {without: [group:logic]}
    natural logic alone: {without: [group:words]}
