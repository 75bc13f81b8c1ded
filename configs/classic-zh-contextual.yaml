extends: classic-zh
description: Classic-zh, with the likeness of words by a small encoder. Needs the neural extra.
metrics:
  # This encoder was taught to imitate an English one, whose training included NLI data.
  contextual:
    model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@e8f8c211226b894fcb81acc59f3b34ba3efd5f42
groups:
  context: {views: [words], metric: contextual}
features:
  weakest: {group: context}
decision:
  features: [..., weakest.score]
ablate:
  variants:
    no encoder: {without: [metric:contextual]}
    a plain encoder:
      metrics.contextual.model: google-bert/bert-base-multilingual-cased@3f076fdb1ab68d5b2880cb87a0886f315b8146f8
