kind: chain
transitions:
  dry: {dry: 0.8, wet: 0.2}
  wet: {dry: 0.6, wet: 0.4}
