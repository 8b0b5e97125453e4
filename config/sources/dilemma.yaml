# Frozen: the game as our report describes it.
kind: dilemma
title: Nine strategies for the prisoner's dilemma
credit: >-
  The strategies are those that Pegg lists from Jiusi Li's Demonstration, with the parameters of
  the Axelrod library. The payoffs and opening moves are our choice.
payoffs: {reward: 3, sucker: 0, temptation: 5, punishment: 1}
generations: 20
strategies:  # after CC, CD, DC and DD, own move first
  All-c: {opens: 1, after: [1, 1, 1, 1]}
  All-d: {opens: 0, after: [0, 0, 0, 0]}
  TFT: {opens: 1, after: [1, 0, 1, 0]}
  GTFT: {opens: 1, after: [1, 1/3, 1, 1/3]}
  SET-2: {opens: 1, after: [3/4, 1/4, 1/2, 1/4]}
  EXTORT-2: {opens: 1, after: [8/9, 1/2, 1/3, 0]}
  GEN-2: {opens: 1, after: [1, 9/16, 1/2, 1/8]}
  Spiteful: {opens: 1, after: [1, 0, 0, 0]}
  Pavlov: {opens: 1, after: [1, 0, 0, 1]}
