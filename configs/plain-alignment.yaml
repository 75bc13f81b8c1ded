description: Plain alignment. An aligner learned from positive links, and an SVM over its quality.
data: {train: rite1-cs/dev, test: rite1-cs/test}
language: zh-hans
annotator: spacy
views: [{type: words, stopwords: true}]
metrics:
  word: {type: lexical, knowledge: lexicon.multilingual}
  any: {type: best, metrics: [word, entity, quantity]}
groups:
  links:
    views: &views [words, subtrees, entities, quantities]
    metric: any
    aligner: &aligner
      type: learned
      thesauri: [thesaurus]
      corpus: rite1-cs/dev
      links: rite1-cs-dev.tsv
      negative: false
      weights: plain-alignment.json
  back: {views: *views, metric: any, aligner: *aligner, reverse: true, only_for: rite}
decision:
  type: classifier
  model: svm_rbf
  scaling: range
  parameters: {C: [1, 3, 10], gamma: [0.03, 0.1, 1]}
  features: ["*.score", "*.linked_text"]
ablate:
  without: ["feature:*.score", "feature:*.linked_text"]
