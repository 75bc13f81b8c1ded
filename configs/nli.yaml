description: DeBERTa-v3-large trained for inference, calibrated. Needs the neural extra.
data: {train: rte3/dev, test: rte3/test}
metrics:
  nli:
    model: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7
groups:
  nli: {views: [passage], metric: nli, aligner: evidence}
decision: {type: calibrated, group: nli}
ablate:
  variants:
    top class: {decision.bias_spread: 0}
