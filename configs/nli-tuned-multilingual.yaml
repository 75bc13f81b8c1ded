extends: nli-tuned
description: The model of nli-2mil7, fine-tuned on the training set. Needs the neural extra.
data: {train: rite-val-cs/dev, test: rite-val-cs/test}
metrics:
  nli:
    model: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb38ab63efdd7f280f8c144ea8b13f978ce
