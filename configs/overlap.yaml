description: Word overlap. It uses no knowledge source, so it runs in any language that the annotator knows.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
groups:
  words: {views: [words], metric: lexical}
decision: {type: threshold, feature: words.coverage}
ablate:
  variants:
    with stopwords: {views.words.stopwords: true}
    characters: {groups.words.views: [characters]}
