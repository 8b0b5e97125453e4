# Frozen: the game as we read it in Pegg's notebook.
kind: patterns
title: HH against TH
letters: {H: 1/2, T: 1/2}
patterns: [HH, TH]
