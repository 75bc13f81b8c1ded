description: The counterpart of classic for Chinese and Japanese. Shared characters, and what differs.
data: {train: rite1-cs/dev, test: rite1-cs/test}
language: zh-hans
annotator: spacy
knowledge:
  thesaurus: {source: {threshold: 1}}
metrics:
  word: {type: lexical, knowledge: lexicon.multilingual}
  any: {type: best, metrics: [word, entity, quantity]}
groups:
  tiles: {views: &views [words, entities, quantities], metric: any, aligner: tiling}
  back: {views: *views, metric: any, aligner: tiling, reverse: true, only_for: rite}
decision:
  type: classifier
  model: logistic
  scaling: range
  parameters: {C: 1}
  features:
    ["*.score", "*.new.*", "*.longer", "*.paraphrased", "*.replaced.*", "*.reordered", "*.conflict.*"]
ablate:
  variants:
    no WordNet: {without: ["source:wordnet.*"]}
    no thesaurus: {without: [thesaurus]}
    no negation or opposites:
      groups.tiles.aligner.conflicts: [quantity, exchange, absolute, hedge, qualifier]
    no conflicting quantities:
      groups.tiles.aligner.conflicts: [negation, opposite, exchange, absolute, hedge, qualifier]
    no word order:
      groups.tiles.aligner.conflicts: [negation, opposite, quantity, absolute, hedge, qualifier]
      without: ["feature:*.reordered"]
    no absolutes, hedges or qualifiers:
      groups.tiles.aligner.conflicts: [negation, opposite, quantity, exchange]
    no replacements: {without: ["feature:*.replaced.*"]}
    no conflicts: {without: ["feature:*.conflict.*"]}
    character overlap alone: {decision: {type: threshold, feature: tiles.score}}
