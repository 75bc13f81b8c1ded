extends: plain-alignment
description: Labeled alignment. An aligner that also links what conflicts, and an SVM over link types.
groups:
  links: &group
    aligner: {negative: true, weights: labeled-alignment.json}
  back: *group
decision: {features: ["*.score", "*.linked_text", "*.type.*"]}
