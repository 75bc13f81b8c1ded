description: Subsumption proves entailment or contradiction, and a bag of words decides the rest.
data: {train: rte5/dev, test: rte5/test}
annotator: spacy
views: [words, entities, quantities, idioms, phrasal_verbs, coreference, predicates]
metrics:
  word:
    type: lexical
    knowledge:
      - {type: wordnet.synonym, senses: 3}
      - {type: wordnet.hypernym, senses: 2, scores: [0.9, 0.6]}
      - wordnet.pertainym
      - wordnet.derivation
      - wordnet.antonym
  term: {type: best, metrics: [word, entity, quantity]}
groups:
  logic:
    views: [words, entities, quantities]
    metric: term
    aligner: {type: proof, rules: [verbs, paraphrases]}
  lexical: {views: [words], metric: word}
decision:
  type: back_off
  proved: logic.proved
  refuted: logic.refuted
  otherwise: {type: threshold, feature: lexical.coverage}
