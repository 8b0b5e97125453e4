# Frozen: the game as our report describes it.
kind: bingo
title: Four small bingo cards
balls: 6
cards:
  A: [[1, 2], [3, 4]]
  B: [[2, 4], [5, 6]]
  C: [[1, 3], [4, 5]]
  D: [[1, 5], [2, 6]]
