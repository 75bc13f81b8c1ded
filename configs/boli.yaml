description: Bag of lexical items. How much of the hypothesis the text's words entail, word by word.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
metrics:
  word:
    type: lexical
    knowledge:
      - {type: wordnet.synonym, senses: 2}
      - {type: wordnet.hypernym, senses: 2}
      - {type: wordnet.meronym, senses: 2}
      - {type: wordnet.member, senses: 2}
      - lin
      - wordnet.gloss
groups:
  lexical: {views: [words], metric: word}
decision: {type: threshold, feature: lexical.score}
ablate:
  without: [wordnet.synonym, wordnet.hypernym, wordnet.meronym, wordnet.member, lin, wordnet.gloss]
  variants:
    WordNet: {without: [lin, wordnet.gloss]}
    WordNet + Lin: {without: [wordnet.gloss]}
    WordNet + Lin + glosses: {}
    no knowledge: {without: ["source:*"]}
