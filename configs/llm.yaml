description: A prompted language model, on a server that you name. Needs the llm extra.
data: {test: rte3/test}
metrics:
  llm: {examples: 0}
groups:
  llm: {views: [passage], metric: llm, aligner: chat}
decision: {type: calibrated, group: llm}
