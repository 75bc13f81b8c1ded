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
  logic:
    views: [monotonicity]
    metric: {type: lexical, knowledge: lexicon.strict}
    aligner: natural_logic
decision:
  type: back_off
  # Each has earned its place on sets that were left out: see docs/results.md.
  rules:
    - {when: proof.proved, unless: proof.widened, then: entailment}
    - {when: proof.refuted, then: contradiction}
    - {when: [logic.plausible, logic.turned], unless: proof.widened, then: entailment}
    - {when: proof.plausible, unless: proof.widened, then: entailment}
    - {when: proof.implausible, then: contradiction}
    - {when: [logic.wrong_way, proof.countered], unless: nli.negative, then: unknown}
  otherwise: {type: calibrated, group: nli}
ablate:
  without: [group:proof, group:logic]
  variants:
    judged phrases: {groups.logic.aligner: {type: natural_logic, judge: nli}}
