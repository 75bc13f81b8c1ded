extends: nli
description: The large neural model, overruled by natural logic where that is surer.
views: [idioms, phrasal_verbs, coreference]
metrics:
  word:
    type: lexical
    knowledge:
      - {type: wordnet.synonym, senses: 3}
      - {type: wordnet.hypernym, senses: 3}
      - {type: wordnet.entailment, senses: 3}
      - wordnet.pertainym
      - wordnet.derivation
      - wordnet.antonym
  term: {type: best, metrics: [word, entity, quantity]}
groups:
  words: {views: &terms [words, entities, quantities], metric: term, aligner: cohesive}
  proof: {views: *terms, metric: term, aligner: {type: proof, rules: [verbs, paraphrases]}}
  logic:
    views: [monotonicity]
    metric: {type: lexical, knowledge: lexicon.strict}
    aligner: {type: natural_logic, length: 25, judge: nli}
features:
  gaps: {group: words}
  near_miss:
    close: [logic.rearranged, logic.unasserted]
    unless: [logic.plausible, logic.implausible]
decision:
  type: back_off
  forbid: [logic.wrong_way, near_miss.found]
  proved: logic.proved
  refuted: logic.refuted
  plausible: logic.plausible
  otherwise:
    type: calibrated
    group: nli
    features: [gaps.names, gaps.share, words.window, proof.plausible]
    weight_spread: 0.3
ablate:
  without: [group:logic, filter:logic.wrong_way, filter:near_miss.found, group:words]
  variants:
    no judged phrases: {groups.logic.aligner.judge: null}
