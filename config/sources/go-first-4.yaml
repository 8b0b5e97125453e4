# Frozen: the game as we read it in Pegg's notebook.
kind: dice
title: Go First dice for four
credit: The set is by Robert Ford and Eric Harshbarger.
dice:
  A: [1, 8, 11, 14, 19, 22, 27, 30, 35, 38, 41, 48]
  B: [2, 7, 10, 15, 18, 23, 26, 31, 34, 39, 42, 47]
  C: [3, 6, 12, 13, 17, 24, 25, 32, 36, 37, 43, 46]
  D: [4, 5, 9, 16, 20, 21, 28, 29, 33, 40, 44, 45]
show:
  facts: [ranking_chance/A/B/C/D]
