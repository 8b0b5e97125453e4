# Frozen: the game as our report describes it.
kind: dice
title: Sicherman's dice
dice:
  A: [1, 2, 2, 3, 3, 4]
  B: [1, 3, 4, 5, 6, 8]
show:
  facts:
    - sicherman_pairs/4
    - sicherman_pairs/6
    - sicherman_pairs/8
    - sicherman_pairs/10
    - sicherman_pairs/12
    - sicherman_pairs/20
    - sicherman_pairs/30
    - sicherman_pairs/60
    - sicherman_pair/6/1
