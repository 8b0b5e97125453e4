# Frozen: the game as we read it in Pegg's notebook.
kind: dice
title: Miwin's dice
dice:
  A: [1, 2, 5, 6, 7, 9]
  B: [1, 3, 4, 5, 8, 9]
  C: [2, 3, 4, 6, 7, 8]
