# Frozen: the game as our report describes it.
kind: game
title: Shut the Box
file: shut_the_box.py
parameters: {tiles: 9}
maximize: outcome_chance/0
