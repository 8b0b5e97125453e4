# Frozen: the game as our report describes it.
kind: dice
title: Grime's dice
credit: The set is James Grime's.
dice:
  red: [4, 4, 4, 4, 4, 9]
  blue: [2, 2, 2, 7, 7, 7]
  olive: [0, 5, 5, 5, 5, 5]
  yellow: [3, 3, 3, 3, 8, 8]
  magenta: [1, 1, 6, 6, 6, 6]
