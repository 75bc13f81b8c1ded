extends: plain-alignment
description: Labeled alignment. An aligner that also links what conflicts, and an SVM over link types.
groups:
  links: &group
    aligner: {negative: true, weights: labeled-alignment.json}
  back: *group
decision: {features: ["*.score", "*.linked_text", "*.type.*"]}
ablate:
  variants:
    no quality:
      without: ["feature:*.score", "feature:*.linked_text"]
    no synonym or antonym lists:
      without: ["feature:*.type.opposed", "feature:*.type.entailed", "feature:*.type.source.*"]
    no numbers or names:
      without: ["feature:*.type.unequal_numbers", "feature:*.type.different_names"]
    no ontology:
      without: ["feature:*.type.ontology.*", "feature:*.type.similarity.*", "feature:*.type.ancestors.*"]
    no common characters:
      without: ["feature:*.type.common", "feature:*.type.prefix", "feature:*.type.suffix"]
    no tags or heads:
      without: ["feature:*.type.tags.*", "feature:*.type.noun_head.*"]
    no negative expressions:
      without: ["feature:*.type.negative.*", "feature:*.type.negated"]
    no count of conflicts:
      without: ["feature:*.type.conflict", "feature:*.type.displaced"]
    no link types:
      without: ["feature:*.type.*"]
    positive links only:
      groups.links.aligner.negative: false
      groups.links.aligner.weights: plain-alignment.json
