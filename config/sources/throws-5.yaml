# Frozen: the game as our report describes it.
kind: throws
title: Rock, paper, scissors, lizard, Spock
beats:
  rock: [scissors, lizard]
  paper: [rock, Spock]
  scissors: [paper, lizard]
  lizard: [paper, Spock]
  Spock: [scissors, rock]
