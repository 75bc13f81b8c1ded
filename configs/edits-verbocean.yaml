extends: edits
description: Edit distance with learned costs, and the verb rules of your copy of VerbOcean.
metrics:
  word: {knowledge: [lexicon.plain, verbocean]}
ablate:
  without: [verbocean]
