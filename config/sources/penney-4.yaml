# Frozen: the game as we read it in Pegg's notebook.
kind: patterns
title: Penney's game with four tosses
letters: {H: 1/2, T: 1/2}
length: 4
