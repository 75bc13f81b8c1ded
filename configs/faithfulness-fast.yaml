extends: faithfulness
description: Checks each claim of an answer against its sources, with the base model. Needs the neural extra.
metrics:
  nli:
    model: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2b59cabb106aca4c287eed12e357e90eb
groups:
  claims:
    aligner: {scoring: {benefit: 5}}
