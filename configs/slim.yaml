description: Semantic and logical inference. A search for statements that cover the hypothesis.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [words, entities, quantities, idioms, phrasal_verbs, coreference, predicates]
metrics:
  word:
    type: lexical
    knowledge:
      - {type: wordnet.synonym, senses: 3}
      - {type: wordnet.hypernym, senses: 3, scores: [0.9, 0.6, 0.4]}
      - {type: wordnet.entailment, senses: 3}
      - wordnet.pertainym
      - wordnet.derivation
      - {type: wordnet.antonym, score: -1}
  term: {type: best, metrics: [word, entity, quantity]}
  place: {type: lexical, knowledge: [wordnet.meronym]}
groups:
  proof:
    views: [words, entities, quantities]
    metric: term
    aligner: {type: proof, rules: [verbs, paraphrases], places: place}
decision:
  type: back_off
  proved: proof.proved
  plausible: proof.plausible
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
    - rule:circumstance
    - rule:contraction
    - rule:verbs
    - rule:paraphrases
    - rule:verbnet
  variants:
    intermediate: {without: [rule:contraction, rule:nominalisation]}
    strict:
      without:
        [rule:contraction, rule:nominalisation, rule:apposition, rule:noun_phrase, rule:possessive]
