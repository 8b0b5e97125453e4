# Frozen: the game as The Handy Math Answer Book has it.
kind: game
title: Craps
file: craps.py
