# Frozen: the game as our report describes it.
# Each die carries one row of the magic square of order three, twice.
kind: dice
title: The Lo Shu dice
dice:
  A: [2, 2, 4, 4, 9, 9]
  B: [1, 1, 6, 6, 8, 8]
  C: [3, 3, 5, 5, 7, 7]
