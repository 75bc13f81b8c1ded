extends: edits
description: Edit distance with learned costs, and the verb rules of your copy of VerbOcean.
metrics:
  word:
    knowledge:
      - wordnet.synonym
      - wordnet.hypernym
      - wordnet.derivation
      - wordnet.pertainym
      - wordnet.antonym
      - verbocean
ablate:
  without: [verbocean]
