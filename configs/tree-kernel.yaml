description: An SVM that compares a pair with the training pairs, by their anchored trees and by lexical similarity.
data: {train: rte5/dev, test: rte5/test}
annotator: spacy
metrics:
  word: {type: lexical, knowledge: lexicon.loose}
groups:
  words:
    views: [words, entities, quantities]
    metric: {type: best, metrics: [word, entity, quantity, vectors]}
    aligner: cohesive
  trees: {views: [words], aligner: {type: anchored_trees, anchors: words}}
features:
  gaps: {group: words}
decision:
  type: kernel_svm
  trees: trees
  features: [gaps.*, words.score, words.window, words.names, words.negated, words.hedged]
ablate:
  variants:
    tree kernel alone: {decision.tree_weight: 1}
    tree kernel alone, equal words only: {decision.tree_weight: 1, decision.vectors: false}
    lexical kernel alone: {decision.tree_weight: 0}
    no knowledge: {without: ["source:*", metric:vectors], decision.vectors: false}
