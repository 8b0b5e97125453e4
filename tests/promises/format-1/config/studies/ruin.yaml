kind: chain
parameters: {p: 2/5, rare: 1e-20}
start: 1
transitions:
  1: {2: p, 0: 1 - p}
  2: {3: p - rare, 1: 1 - p + rare}
show: {turns: 3, facts: [after_steps/99999/3]}
