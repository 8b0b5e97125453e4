kind: board
title: The garden
squares: 6
die: 2
finish: exact
jumps: jumps.csv
lose_turns: {3: 1}
sweep: {finish: [exact, bounce]}
show: {turns: 4, players: 2, eigenvalues: 2}
