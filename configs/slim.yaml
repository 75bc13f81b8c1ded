description: Semantic and logical inference. A search for statements that cover the hypothesis.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [idioms, phrasal_verbs, coreference]
metrics:
  word:
    type: lexical
    knowledge: [lexicon.entailing, {type: wordnet.antonym, score: -1}]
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
