description: Semantic and logical inference. A search over operators for a proof of the hypothesis.
data: {train: rte3/dev, test: rte3/test}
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
  proof:
    views: [words, entities, quantities]
    metric: term
    aligner: {type: proof, rules: [verbs]}
decision:
  type: back_off
  proved: proof.proved
  otherwise: {type: threshold, feature: proof.score}
ablate:
  without:
    - rule:modality
    - rule:embedding
    - rule:apposition
    - rule:noun_phrase
    - rule:possessive
    - rule:coreference
    - rule:nominalisation
    - rule:idiom
    - rule:phrasal_verb
    - rule:conjunction
    - rule:contraction
    - rule:verbs
    - rule:verbnet
  variants:
    intermediate: {without: [rule:contraction, rule:nominalisation]}
    strict:
      without:
        [rule:contraction, rule:nominalisation, rule:apposition, rule:noun_phrase, rule:possessive]
