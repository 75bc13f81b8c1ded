# Lists of knowledge sources that several configs share, as in `knowledge: lexicon.broad`.
# A source stands under its type. One with a `type` of its own stands under a name, by which a
# config's section `knowledge` can change it and an ablation can remove it. A config may use several
# lexicons, so a name must mean the same in all of them.

# WordNet's main relations, in every sense of a word.
plain:
  wordnet.synonym: {}
  wordnet.hypernym: {}
  wordnet.derivation: {}
  wordnet.pertainym: {}
  wordnet.antonym: {}

# For matching words: the commoner senses, parts, and variant spellings.
broad:
  spelling: {}
  wordnet.synonym: {senses: 3}
  wordnet.hypernym: {senses: 2}
  wordnet.meronym: {senses: 2}
  wordnet.entailment: {}
  wordnet.derivation: {}
  wordnet.pertainym: {}
  wordnet.antonym: {}

# For a classifier's evidence: like `broad`, with shared stems and only near hypernyms.
loose:
  spelling: {}
  stem: {}
  wordnet.synonym: {senses: 3}
  wordnet.hypernym: {senses: 2, scores: [0.9, 0.6]}
  wordnet.meronym: {senses: 2}
  wordnet.entailment: {}
  wordnet.derivation: {}
  wordnet.pertainym: {}
  wordnet.antonym: {}

# For deriving one statement from another: no likeness of form counts.
entailing:
  wordnet.synonym: {senses: 3}
  wordnet.hypernym: {senses: 3, scores: [0.9, 0.6, 0.4]}
  wordnet.entailment: {senses: 3}
  wordnet.pertainym: {}
  wordnet.derivation: {}
  wordnet.antonym: {}

# For provers. What rests on a score below 0.7, as a rare sense has, is only plausible.
strict:
  synonym: {type: wordnet.synonym, senses: 2}
  hypernym: {type: wordnet.hypernym, senses: 1, scores: [0.9, 0.9, 0.8, 0.8, 0.7, 0.7, 0.7, 0.7]}
  rare_synonym: {type: wordnet.synonym, score: 0.5}
  rare_hypernym: {type: wordnet.hypernym, scores: [0.6, 0.5, 0.4, 0.3]}
  pertainym: {type: wordnet.pertainym}
  antonym: {type: wordnet.antonym, score: -0.9}
  place: {type: wordnet.meronym}
  cohyponym: {type: wordnet.cohyponym}
  exocentric: {type: wordnet.exocentric}

# For the theorem prover: like `strict`, with fewer rare senses, and with derived words.
axioms:
  usual_synonym: {type: wordnet.synonym, senses: 2, usual: 1}
  hypernym: {type: wordnet.hypernym, senses: 1, scores: [0.9, 0.9, 0.8, 0.8, 0.7, 0.7, 0.7, 0.7]}
  rare_sense: {type: wordnet.synonym, senses: 4, score: 0.5}
  rare_class: {type: wordnet.hypernym, senses: 3, scores: [0.6, 0.5, 0.4, 0.3]}
  derivation: {type: wordnet.derivation, score: 0.25}
  antonym: {type: wordnet.antonym, score: -0.9}
  assumed_place: {type: wordnet.meronym, scores: [0.6, 0.6, 0.6]}
  cohyponym: {type: wordnet.cohyponym}
  exocentric: {type: wordnet.exocentric}

# For any language with a WordNet. The last two are used in the languages that have them.
multilingual:
  wordnet.synonym: {}
  wordnet.hypernym: {}
  wordnet.antonym: {}
  thesaurus: {type: where_known, source: cilin}
  opposites: {type: where_known, source: antonyms}
