# Frozen: the game as Rusin has it.
extends: candy-land.yaml
title: Candy Land with 66 cards
credit: This is the deck of Dave Rusin's page, which follows Lou Scheffer's count
deck:
  single: {red: 8, purple: 8, yellow: 8, blue: 8, orange: 8, green: 8}
  double: {red: 2, purple: 2, yellow: 2, blue: 2, orange: 2, green: 2}
  pictures: [Plumpy, Mr. Mint, Jolly, Gramma Nutt, Princess Lolly, Queen Frostine]
