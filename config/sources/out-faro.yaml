# Frozen: the game as we read it in Pegg's notebook.
kind: shuffle
title: The out-faro
cards: 52
method: out_faro
