# The text is a candidate sentence, and the hypothesis the question. Evaluate with --rank-within.
extends: faithfulness-fast
description: Ranks sentences by whether they entail a question made into a statement. Needs the neural extra.
data:
  label_map: {1: entailment, 0: non-entailment}
groups:
  claims:
    aligner:
      hypothesis: question
      scoring: {benefit: 0, word_cost: 0, name_cost: 0, count_cost: 2}
