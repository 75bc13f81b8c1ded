description: A classifier over the words as they are written. It needs no parser, so it is quick in any language.
data: {train: rte3/dev, test: rte3/test}
features: [surface]
decision:
  type: classifier
  model: logistic
  rarest: 2
  scaling: range
  parameters: {C: 0.3, solver: newton-cg}
