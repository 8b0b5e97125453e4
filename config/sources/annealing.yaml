# Frozen: the game as our report describes it.
kind: annealing
title: Simulated annealing
credit: The function is that of Housam Binous's demonstration, whose first term we read as a square; its parameters and the cooling are ours
a: 0.2
b: 0.1
interval: [-5, 5]
stride: 0.5
hot: 2
cold: 0.02
steps: 1000
