description: A word aligner learned from gold links. It makes no decision, so run it with `rte align`.
data: {train: msr-rte2/dev, test: msr-rte2/test}
annotator: spacy
views: [{type: words, stopwords: true, punctuation: true}]
metrics:
  word:
    type: lexical
    knowledge:
      - spelling
      - wordnet.synonym
      - wordnet.hypernym
      - wordnet.derivation
      - wordnet.pertainym
      - wordnet.entailment
      - wordnet.antonym
groups:
  links:
    views: [words, subtrees, entities, quantities]
    metric: {type: best, metrics: [word, entity, quantity]}
    aligner: learned
