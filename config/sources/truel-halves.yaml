# Frozen: the game as we read it in Pegg's notebook.
kind: truel
title: A truel of three equal shots
hit: {A: 1/2, B: 1/2, C: 1/2}
weakest: pass
