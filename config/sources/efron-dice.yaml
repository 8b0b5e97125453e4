# Frozen: the game as we read it in Pegg's notebook.
kind: dice
title: Efron's dice
credit: The set is Bradley Efron's.
dice:
  A: [0, 0, 4, 4, 4, 4]
  B: [3, 3, 3, 3, 3, 3]
  C: [2, 2, 2, 2, 6, 6]
  D: [1, 1, 1, 5, 5, 5]
