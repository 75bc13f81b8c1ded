# The text is the reference, and the hypothesis the translation. Evaluate with --correlate.
description: Scores a translation by entailment in both directions with its reference. Needs the neural extra.
metrics:
  nli:
    model: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59cabb106aca4c287eed12e357e90eb
groups:
  adds_nothing: &entailed
    views: [passage]
    metric: nli
    aligner:
      {type: claims, hypothesis: sentence, annotator: null, scoring: {count_cost: 2, temperature: 4}}
  omits_nothing: {<<: *entailed, reverse: true}
features:
  agreement: {group: adds_nothing, other: omits_nothing}
decision: {type: threshold, feature: agreement.both, threshold: 0.25}
