# Frozen: the game as our report describes it.
kind: game
title: Pig alone
file: pig_alone.py
parameters: {goal: 100}
minimize: expected_count/rounds
