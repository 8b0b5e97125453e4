# Frozen: the game as Project Euler has it.
kind: game
title: Monopoly
credit: The rules are those of Project Euler's problem 84, with each card put back after it is drawn
file: monopoly.py
parameters: {sides: 6}
