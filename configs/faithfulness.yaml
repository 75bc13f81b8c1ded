description: Checks each claim of an answer against its sources, with the large model. Needs the neural extra.
metrics:
  nli:
    model: MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7
groups:
  claims:
    views: [passage]
    metric: nli
    aligner:
      type: claims
      scoring: {benefit: 6, word_cost: 12, name_cost: 7, denial_cost: 12, temperature: 3}
decision: {type: support, threshold: 0.5}
