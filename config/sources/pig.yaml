# Frozen: the game as our report describes it.
kind: game
title: Pig for two
credit: Neller and Presser (UMAP Journal 25, 2004) solve this game for a goal of 100
file: pig.py
parameters: {goal: 50}
maximize: outcome_chance/first
map: {x: banked, y: stake, hold: {rival: 0}}
