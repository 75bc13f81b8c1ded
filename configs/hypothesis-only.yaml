description: A control that never reads the text. Whatever it gets above chance, the corpus gives away.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [{type: words, stopwords: true}]
features: [hypothesis_words]
decision: {type: classifier, model: logistic}
