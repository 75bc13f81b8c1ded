description: A logical form and a theorem prover. Three-way, with no training.
data: {test: phenomena-en/test}
labels: 3
annotator: spacy
views: [words, entities, coreference]
knowledge:
  synonym: {type: wordnet.synonym, senses: 2, usual: 1}
  hypernym: {type: wordnet.hypernym, senses: 1, scores: [0.9, 0.9, 0.8, 0.8, 0.7, 0.7, 0.7, 0.7]}
  # What rests on a score below 0.7 is only plausible.
  rare_synonym: {type: wordnet.synonym, senses: 4, score: 0.5}
  rare_hypernym: {type: wordnet.hypernym, senses: 3, scores: [0.6, 0.5, 0.4, 0.3]}
  derivation: {type: wordnet.derivation, score: 0.25}
  antonym: {type: wordnet.antonym, score: -0.9}
  place: {type: wordnet.meronym, scores: [0.6, 0.6, 0.6]}
  cohyponym: wordnet.cohyponym
  exocentric: wordnet.exocentric
metrics:
  word:
    type: lexical
    knowledge:
      [synonym, hypernym, rare_synonym, rare_hypernym, derivation, antonym, place, cohyponym, exocentric]
groups:
  proof:
    views: [words, entities]
    metric: {type: best, metrics: [entity, word]}
    aligner: {type: logic, rules: [verbs, paraphrases]}
decision:
  type: back_off
  proved: proof.proved
  refuted: proof.refuted
  plausible: proof.plausible
  implausible: proof.implausible
ablate:
  without: [view:coreference, source:antonym, source:place, rule:verbs, rule:paraphrases]
  variants:
    no rare senses: {without: ["source:rare_*"]}
    no WordNet: {without: ["source:*"]}
    no assumptions: {decision: {type: back_off, proved: proof.proved, refuted: proof.refuted}}
