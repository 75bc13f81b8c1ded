description: The strongest system with no neural judge. Words, structure and proofs, weighed by task.
data: {train: rte3/dev, test: rte3/test}
annotator: spacy
views: [coreference]
metrics:
  word: {type: lexical, knowledge: [lexicon.entailing, {type: wordnet.antonym, score: -1}]}
  term: {type: best, metrics: [word, entity, quantity]}
  place: {type: lexical, knowledge: [wordnet.meronym]}
  loose_word: {type: lexical, knowledge: lexicon.loose}
  loose: {type: best, metrics: [loose_word, entity, quantity]}
groups:
  proof: {views: &terms [words, entities, quantities], metric: term, aligner: {type: proof, rules: [verbs, paraphrases], places: place}}
  words: {views: [words, idioms, phrasal_verbs, entities, quantities], metric: {type: best, metrics: [loose, vectors]}, aligner: cohesive}
  back: {views: [words], metric: loose_word, reverse: true}
  names: {views: [entities], metric: entity}
  quantities: {views: [quantities], metric: quantity}
  predicates: {views: [predicates], metric: {type: predicate, terms: loose}}
  triples: {views: *terms, metric: loose, aligner: triples}
  statements: {views: [statements, words, entities, quantities], metric: loose, aligner: closest}
  logic: {views: [words], metric: word, aligner: {type: natural_logic, length: 25}}
features:
  gaps: {group: words}
  spread: {group: words}
  task: {type: meta, column: task}
  near_miss: {close: [logic.covered, logic.wrong_way], unless: [logic.plausible, proof.plausible]}
decision:
  type: classifier
  forbid: [logic.implausible, near_miss.found]
  model: logistic
  parameters: {C: 0.02}
  by: task.*
  features:
    [gaps.*, spread.*, words.score, words.window, words.names, words.negated, words.hedged, back.score,
     names.all_matched, quantities.all_matched, predicates.score, predicates.negative, triples.score,
     statements.weakest, statements.predicates, statements.entailed, statements.contradicted,
     logic.proved, logic.refuted, proof.plausible, proof.negative]
  contradicted:
    type: classifier
    parameters: {C: 0.2}
    features:
      [gaps.share, gaps.names, words.window, words.negated, words.negative, back.score, names.all_matched,
       predicates.negative, proof.negative]
ablate:
  variants:
    no WordNet: {without: ["source:wordnet.*"]}
    no word vectors: {without: [metric:vectors]}
    no names or numbers: {without: [group:names, group:quantities, feature:gaps.names, feature:gaps.numbers]}
    no negation or hedging: {without: [feature:words.negated, feature:words.hedged]}
    no natural logic: {without: [group:logic]}
    no proofs: {without: [group:proof]}
    no roles, statements or proofs: {without: [group:predicates, group:triples, group:statements, group:proof]}
    no weights by task: {without: [feature:task]}
    word overlap alone: {decision: {type: threshold, feature: words.coverage}}
