extends: nli-multilingual
description: mDeBERTa-v3-base trained on translated pairs in 27 languages, calibrated. Needs the neural extra.
metrics:
  nli:
    model: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb38ab63efdd7f280f8c144ea8b13f978ce
