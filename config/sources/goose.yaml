# Frozen: the game as Groote, Wiedijk and Zantema have it.
kind: game
title: The Game of the Goose
credit: The rules are those of Groote, Wiedijk and Zantema (SIAM Review 58, 2016)
file: goose.py
parameters: {players: 2}
