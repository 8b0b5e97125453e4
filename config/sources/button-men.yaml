# Frozen: the game as our report describes it.
kind: button_men
title: Four Button Men
credit: >-
  The recipes are from the Buttonweavers database. That every swing die has four sides is our
  choice.
fighters:
  Avis: [4, 4, 10, 12, 4]
  Hammer: [6, 12, 20, 20, 4]
  Bauer: [8, 10, 12, 20, 4]
  Stark: [4, 6, 8, 4, 4]
rounds: 50000
