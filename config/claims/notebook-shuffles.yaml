# The notebook states these in words. Each is written here as the fact that it asserts.
# Of the sloppy riffle it says only that "a few times" mix the deck, which no fact can refute.
title: Pegg's notebook, on shuffling
source: "Ed Pegg, Mathematical Games: games with Markov chains or intransitivity, Wolfram Community, 2026"
study: ../sources/out-faro.yaml
claims:
  out-faros restore the deck:
    where: Shuffling a Deck of Cards
    in_words: true
    order: 8
  in-faros restore the deck:
    study: ../sources/in-faro.yaml
    where: Shuffling a Deck of Cards
    in_words: true
    order: 52
  cuts and faros reach every order:
    where: Golomb's theorem, quoted from Gardner; we test the out-faro
    in_words: true
    cuts_reach_all: true
  seven riffles mix the deck:
    study: ../sources/riffle.yaml
    where: under "Shuffling a Deck of Cards", if mixed means a distance below 1/2
    in_words: true
    shuffles_needed: 7
