# Frozen: the game as our report describes it.
kind: throws
title: Rock, paper, scissors with seven throws
beats:
  rock: [fire, scissors, sponge]
  fire: [scissors, paper, sponge]
  scissors: [air, paper, sponge]
  sponge: [paper, air, water]
  paper: [air, rock, water]
  air: [fire, rock, water]
  water: [rock, fire, scissors]
