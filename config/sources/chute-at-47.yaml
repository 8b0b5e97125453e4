# Frozen: the game as Althoen, King and Schilling, VanderPlas and Wikipedia have it.
# Two boards circulate. They differ in where this chute starts.
extends: chutes-and-ladders.yaml
title: The chute at 47
credit: This is the board of Althoen, King and Schilling
chutes: {48: null, 47: 26}
