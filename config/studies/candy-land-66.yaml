kind: card_board
title: Candy Land with 66 cards
credit: This is the game of Dave Rusin's page, whose deck follows Lou Scheffer's count
finish: overshoot
shortcuts: {5: 59, 34: 47} # the Rainbow Trail and the Gumdrop Pass
sticky: [48, 86, 121] # Gooey Gumdrops, Lollipop Woods and the Molasses Swamp
deck:
  single: {red: 8, purple: 8, yellow: 8, blue: 8, orange: 8, green: 8}
  double: {red: 2, purple: 2, yellow: 2, blue: 2, orange: 2, green: 2}
  pictures: [Plumpy, Mr. Mint, Jolly, Gramma Nutt, Princess Lolly, Queen Frostine]
spaces: [
  red, purple, yellow, blue, orange, green, red, purple, Plumpy, yellow, # to 10
  blue, orange, green, red, purple, yellow, blue, Mr. Mint, orange, green, # to 20
  red, purple, yellow, blue, orange, green, red, purple, yellow, blue, # to 30
  orange, green, red, purple, yellow, blue, orange, green, red, purple, # to 40
  yellow, blue, Jolly, orange, green, red, purple, yellow, blue, orange, # to 50
  green, red, purple, yellow, blue, orange, green, red, purple, yellow, # to 60
  blue, orange, green, red, purple, yellow, blue, orange, green, red, # to 70
  purple, yellow, blue, orange, Gramma Nutt, green, red, purple, yellow, blue, # to 80
  orange, green, red, purple, yellow, blue, orange, green, red, purple, # to 90
  yellow, blue, orange, green, red, Princess Lolly, purple, yellow, blue, orange, # to 100
  green, red, purple, Queen Frostine, yellow, blue, orange, green, red, purple, # to 110
  yellow, blue, orange, green, red, purple, yellow, blue, orange, green, # to 120
  red, purple, yellow, blue, orange, green, red, purple, yellow, blue, # to 130
  orange, green, red, purple, # to 134
  ]
