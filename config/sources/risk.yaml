# Frozen: the game as Osborne has it.
kind: game
title: A battle in Risk
credit: The model is that of Osborne, "Markov chains for the RISK board game revisited" (2003)
file: risk.py
parameters: {attackers: 10, defenders: 10}
sweep: {attackers: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20]}
