# Frozen: the game as our report describes it.
# A square is the number of cherries in the bucket. The bird and the dog each take two back, and
# the spilled bucket takes all.
kind: board
title: Hi Ho! Cherry-O
squares: 10
columns: 10
die: [1, 2, 3, 4, -2, -2, -10]
finish: overshoot
