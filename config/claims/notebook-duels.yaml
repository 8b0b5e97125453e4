title: Pegg's notebook, on truels
source: "Ed Pegg, Mathematical Games: games with Markov chains or intransitivity, Wolfram Community, 2026"
study: ../sources/truel.yaml
claims:
  die sizes with a third each:
    where: Truel World
    thirds_dice/280: [84, 120, 280]
    thirds_hits/280: "35, 72, 90"
  the weakest is often the favourite:
    where: Truel World; we read "often" as in more than a third of the truels
    in_words: true
    favourite_share/100/1: "> 1/3"
  the weakest does best to miss:
    where: under "When to Waste a Shot?", if the advice is meant for every truel
    in_words: true
    shooting_pays_share/100: 0
  half gives a third:
    where: Higher Resolution; as no player is the weakest, we let each aim at random
    in_words: true
    study: ../sources/truel-halves.yaml
    win_chance_if/random/A: 1/3
    win_chance_if/random/B: 1/3
    win_chance_if/random/C: 1/3
