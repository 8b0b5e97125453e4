# Frozen: the game as we read it in Pegg's notebook.
# Every sequence of two different faces. The doubles, 11 to 44, are left out.
kind: patterns
title: Two rolls of a four-sided die
letters: [1, 2, 3, 4]
patterns: [12, 13, 14, 21, 23, 24, 31, 32, 34, 41, 42, 43]
show:
  facts: [has_cycle/12]
