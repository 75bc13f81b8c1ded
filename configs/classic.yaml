description: The strongest system with no neural model. Proofs first, then words and structure, weighed by task.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [coreference]
metrics:
  word: {type: lexical, knowledge: [lexicon.entailing, {type: wordnet.antonym, score: -1}]}
  term: {type: best, metrics: [word, entity, quantity]}
  place: {type: lexical, knowledge: [wordnet.meronym]}
  loose_word: {type: lexical, knowledge: lexicon.loose}
  loose: {type: best, metrics: [loose_word, entity, quantity]}
  axiom: {type: best, metrics: [entity, {type: lexical, knowledge: lexicon.axioms}]}
groups:
  words: {views: [words, idioms, phrasal_verbs, entities, quantities], metric: {type: best, metrics: [loose, vectors]}, aligner: cohesive}
  names: {views: [entities], metric: entity}
  quantities: {views: [quantities], metric: quantity}
  predicates: {views: [predicates], metric: {type: predicate, terms: loose}}
  triples: {views: [words, entities, quantities], metric: loose, aligner: triples}
  statements: {views: [statements, words, entities, quantities], metric: loose, aligner: closest}
  logic: {views: [words], metric: axiom, aligner: {type: natural_logic, length: 25}}
  proof:
    views: [words, entities, quantities]
    metric: term
    aligner: {type: proof, rules: [verbs, paraphrases], places: place, logic: {type: logic, metric: axiom}, logic_ratio: 3}
features: {gaps: {group: words}, spread: {group: words}, task: {type: meta, column: task}}
decision:
  type: classifier
  rules:  # the first that applies settles a pair, and the classifier gets the rest
    - {when: proof.proved, then: entailment}
    - {when: proof.refuted, then: contradiction}
    - {when: logic.plausible, then: entailment}
    - {when: logic.implausible, then: contradiction}
    - {when: [proof.implausible, quantities.negative], then: contradiction}
    - {when: logic.wrong_way, unless: proof.plausible, then: unknown}
    - {when: logic.unasserted, then: unknown}
    - {when: [logic.rearranged, predicates.negative], then: unknown}
  parameters: {C: 0.02}
  by: task.*
  features:
    [gaps.*, spread.*, words.score, words.all_matched, words.negative, words.window, words.names, words.negated,
     words.hedged, names.all_matched, quantities.all_matched, predicates.score, predicates.negative, triples.score,
     statements.weakest, statements.predicates, statements.entailed, statements.contradicted,
     proof.plausible, proof.negative]
  contradicted:
    type: classifier
    parameters: {C: 0.2}
    features: [gaps.share, words.negated, words.negative, predicates.negative, proof.negative]
ablate:
  variants:
    no WordNet: {metrics.axiom.metrics.lexical.knowledge: [], without: ["source:wordnet.*"]}
    no word vectors: {without: [metric:vectors]}
    no names or numbers: {without: [group:names, group:quantities, feature:gaps.names, feature:gaps.numbers]}
    no negation or hedging: {without: [feature:words.negated, feature:words.hedged]}
    no natural logic: {without: [group:logic]}
    no proofs: {without: [group:proof]}
    no roles, statements or proofs: {without: [group:predicates, group:triples, group:statements, group:proof]}
    no weights by task: {without: [feature:task]}
    word overlap alone: {decision: {type: threshold, feature: words.coverage}}
