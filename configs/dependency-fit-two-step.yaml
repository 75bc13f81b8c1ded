extends: dependency-fit
description: Dependency fitness, three-way in two steps. Related or unknown, then entailed or not.
labels: 3
decision:
  type: two_step
  related: {type: threshold, feature: fit.related}
  entailed: {type: classifier, features: [fit.score, fit.opposed, fit.negative]}
ablate:
  variants:
    two thresholds: {decision: {type: threshold, feature: fit.score}}
    one classifier: {decision: {type: classifier}}
