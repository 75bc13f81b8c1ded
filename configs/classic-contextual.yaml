extends: classic
description: Classic, with the likeness of words and sentences by a small encoder. Needs the neural extra.
metrics:
  # This encoder was fine-tuned on NLI data, among other data.
  contextual: {model: intfloat/e5-small-v2@ffb93f3bd4047442299a41ebb6fa998a38507c52}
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
