# The notebook states these in words, and each is written here as the facts that it asserts. Its
# bingo cards and its unnamed dice are missing from the text, so what it says of them is not audited.
title: Pegg's notebook, on games with no best choice
source: "Ed Pegg, Mathematical Games: games with Markov chains or intransitivity, Wolfram Community, 2026"
claims:
  TH comes before HH:
    study: ../sources/penney-pair.yaml
    where: Coin Flips Demo
    in_words: true
    beats/TH/HH: "> 1/2"
  a cycle through the words of four tosses:
    study: ../sources/penney-4.yaml
    where: Coin Flips Demo
    in_words: true
    has_cycle/14: true
  no cycle of six with three tosses:
    study: ../sources/penney-3.yaml
    where: Coin Flips Demo
    in_words: true
    has_cycle/6: false
  12 comes before 23:
    study: ../sources/four-sided-die.yaml
    where: Dice Roll Sequences
    in_words: true
    beats/12/23: "> 1/2"
  no cycle through all pairs of rolls:
    study: ../sources/four-sided-die.yaml
    where: Dice Roll Sequences
    in_words: true
    has_cycle/12: false
  Efron's cycle:
    study: ../sources/efron-dice.yaml
    where: Dice
    in_words: true
    beats/A/B: "> 1/2"
    beats/B/C: "> 1/2"
    beats/C/D: "> 1/2"
    beats/D/A: "> 1/2"
  Miwin's cycle:
    study: ../sources/miwin-dice.yaml
    where: Dice
    in_words: true
    beaten_by/B: A
    beaten_by/C: B
    beaten_by/A: C
  Go First for four:
    study: ../sources/go-first-4.yaml
    where: Go First Dice
    in_words: true
    highest/A: 1/4
    highest/B: 1/4
    highest/C: 1/4
    highest/D: 1/4
  Go First for five:
    study: ../sources/go-first-5.yaml
    where: Go First Dice
    in_words: true
    highest/A: 1/5
    highest/B: 1/5
    highest/C: 1/5
    highest/D: 1/5
    highest/E: 1/5
