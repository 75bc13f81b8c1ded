extends: nli
description: The large neural model, overruled by two provers where they have earned it. Needs no training.
data: {train: null}
views: [coreference]
metrics:
  word: {type: lexical, knowledge: lexicon.axioms}
groups:
  proof:
    views: [words, entities]
    metric: {type: best, metrics: [entity, word]}
    aligner: {type: logic, rules: [verbs, paraphrases]}
  logic: {views: [monotonicity], metric: word, aligner: {type: natural_logic, judge: nli}}
decision:
  type: back_off
  rules:
    - {when: proof.proved, unless: proof.widened, then: entailment}
    - {when: proof.refuted, then: contradiction}
    - {when: logic.wrong_way, unless: [proof.plausible, nli.negative], then: unknown}
  otherwise: {type: calibrated, group: nli}
ablate:
  without: [group:proof, group:logic]
  variants:
    no judged phrases: {groups.logic.aligner.judge: null}
