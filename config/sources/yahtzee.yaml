# Frozen: the game as our report describes it.
kind: game
title: Rolling a Yahtzee
file: yahtzee.py
maximize: outcome_chance/yahtzee
