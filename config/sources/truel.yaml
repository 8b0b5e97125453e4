# Frozen: the game as we read it in Pegg's notebook.
# A truel in which the weakest does better to shoot than to waste the shot.
kind: truel
title: A truel in which shooting pays
hit: {A: 1/5, B: 1/4, C: 1}
weakest: best
show:
  facts:
    - shooting_pays_share/100
    - favourite_share/100/1
    - favourite_share/100/2
    - favourite_share/100/3
    - thirds_dice/600
    - thirds_dice/5000
    - thirds_hits/84
    - thirds_hits/120
    - thirds_hits/280
