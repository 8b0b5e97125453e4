study: ../sources/chute-at-47.yaml
title: Wikipedia
source: Wikipedia, Snakes and ladders
via: quotations in public repositories
claims:
  one player:
    expected_turns: 39.2
  two players:
    expected_moves/2: 47.76
    win_chance/2/1: 50.9%
