# Frozen: the game as we read it in Pegg's notebook.
kind: shuffle
title: The sloppy riffle
credit: The shuffle and its slop are from Ed Pegg's notebook
cards: 52
method: sloppy
slop: 0.3
