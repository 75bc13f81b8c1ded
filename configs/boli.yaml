description: Bag of lexical items. The share of the hypothesis's words that the text's words entail.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [words]
metrics:
  word:
    type: lexical
    knowledge:
      [wordnet.synonym, wordnet.hypernym, wordnet.meronym, wordnet.member, lin, wordnet.gloss]
groups:
  lexical: {views: [words], metric: word}
decision: {type: threshold, feature: lexical.coverage}
ablate:
  without: [wordnet.synonym, wordnet.hypernym, wordnet.meronym, wordnet.member, lin, wordnet.gloss]
  variants:
    WordNet: {without: [lin, wordnet.gloss]}
    WordNet + Lin: {without: [wordnet.gloss]}
    WordNet + Lin + glosses: {}
    no knowledge: {without: ["source:*"]}
