# Frozen: the game as we read it in Pegg's notebook.
kind: patterns
title: Penney's game with three tosses
credit: The game is Walter Penney's.
letters: {H: 1/2, T: 1/2}
length: 3
show:
  facts: [has_cycle/6]
