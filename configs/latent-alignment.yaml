description: Latent alignment. Words and edges are aligned by weights learned from the labels alone.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [coreference]
metrics:
  word: {type: lexical, knowledge: lexicon.entailing}
  term: {type: best, metrics: [word, entity, quantity]}
groups:
  graphs: {views: [words, entities, quantities, predicates], metric: term, aligner: graphs}
  latent: {views: [words], aligner: {type: latent, among: graphs}}
decision: {type: threshold, feature: latent.score}
ablate:
  variants:
    fixed alignment: {groups.latent.aligner.fixed: true}
    no WordNet: {without: ["source:wordnet.*"]}
    no roles: {without: [view:predicates]}
