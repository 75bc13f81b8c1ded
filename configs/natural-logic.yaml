description: Natural logic. Edits whose relations are projected and joined; three-way, with no training.
data: {test: phenomena-en/test}
labels: 3
annotator: spacy
views: [coreference]
groups:
  logic:
    views: [monotonicity]
    metric: {type: lexical, knowledge: lexicon.strict}
    aligner: natural_logic
decision:
  type: back_off
  proved: logic.proved
  refuted: logic.refuted
  plausible: logic.plausible
  implausible: logic.implausible
ablate:
  without: [view:coreference, source:antonym, source:place]
  variants:
    no rare senses: {without: ["source:rare_*"]}
    no WordNet: {without: ["source:*"]}
    no assumptions: {decision: {type: back_off, proved: logic.proved, refuted: logic.refuted}}
