extends: classic
description: Classic, with the likeness of words and sentences by a small encoder. Needs the neural extra.
metrics:
  # This encoder was trained on SNLI and MultiNLI, among much else.
  contextual: {model: sentence-transformers/all-MiniLM-L6-v2@1110a243fdf4706b3f48f1d95db1a4f5529b4d41}
groups:
  context: {views: [words], metric: contextual}
  gist: {views: [sentences], metric: contextual}
features:
  weakest: {group: context}
decision:
  features: [..., context.score, weakest.score, gist.score]
ablate:
  variants:
    no encoder: {without: [metric:contextual]}
    no words in context: {without: [group:context]}
    no whole sentences: {without: [group:gist]}
    a plain encoder:
      metrics.contextual.model: distilbert/distilbert-base-uncased@12040accade4e8a0f71eabdb258fecc2e7e948be
