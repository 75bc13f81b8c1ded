extends: nli
description: mDeBERTa-v3-base for any language, calibrated. Needs the neural extra.
data: {train: rite1-cs/dev, test: rite1-cs/test}
metrics:
  nli:
    model: MoritzLaurer/mDeBERTa-v3-base-mnli-xnli@8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c
