extends: slim
description: Discourse commitments. Simple statements, each with the text's closest, and a tree.
groups:
  proof: null
  commitments:
    views: [statements, words, entities, quantities]
    metric: term
    aligner: {type: closest, listed: 20}
  lexical: {views: [words], metric: word}
  names: {views: [entities, quantities], metric: term}
decision: {type: classifier, model: tree}
ablate:
  without:
    - group:commitments
    - group:lexical
    - group:names
    - rule:coreference
    - [rule:apposition, rule:noun_phrase, rule:possessive]
    - rule:nominalisation
    - rule:conjunction
