extends: nli-fast
description: DeBERTa-v3-base fine-tuned on the training set. Needs the neural extra.
metrics:
  nli: {type: nli_tuned}
groups:
  back: {views: [passage], metric: nli, aligner: evidence, reverse: true, only_for: rite}
decision: {type: top_class, group: nli, reverse: back}
ablate:
  variants:
    not fine-tuned: {metrics.nli.epochs: 0}
