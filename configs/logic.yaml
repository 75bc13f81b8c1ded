description: A logical form and a theorem prover. Three-way, with no training.
data: {test: phenomena-en/test}
labels: 3
annotator: spacy
views: [coreference]
metrics:
  word: {type: lexical, knowledge: lexicon.axioms}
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
  without: [view:coreference, source:antonym, source:assumed_place, rule:verbs, rule:paraphrases]
  variants:
    no rare senses: {without: ["source:rare_*"]}
    no WordNet: {without: ["source:*"]}
    no assumptions: {decision: {type: back_off, proved: proof.proved, refuted: proof.refuted}}
