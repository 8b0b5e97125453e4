# Frozen: the game as we read it in Pegg's notebook.
kind: shuffle
title: The in-faro
cards: 52
method: in_faro
