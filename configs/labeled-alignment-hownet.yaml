extends: labeled-alignment
description: Labeled alignment with your copies of HowNet and of an antonym list.
knowledge:
  liu: {type: hownet, measure: liu}
  xia: {type: hownet, measure: xia}
  listed_opposites: {type: rules, file: zh-antonyms.txt, score: -0.7, symmetric: true}
metrics:
  word: {knowledge: [lexicon.multilingual, listed_opposites]}
groups:
  links: &group
    aligner: {thesauri: [thesaurus, liu, xia], weights: labeled-alignment-hownet.json}
  back: *group
ablate:
  without: [[liu, xia], listed_opposites]
