kemeny-snell:
  type: book
  title: "Finite Markov Chains"
  author: ["Kemeny, J. G.", "Snell, J. L."]
  date: 1960
  publisher: "Van Nostrand"
  note: †
daykin:
  type: article
  title: "Markov chains and snakes and ladders"
  author: ["Daykin, D. E.", "Jeacocke, J. E.", "Neal, D. G."]
  date: 1967
  page-range: 313-317
  serial-number: { doi: "10.2307/3612943" }
  parent: { type: periodical, title: "The Mathematical Gazette", volume: 51, issue: 378 }
  note: †
althoen:
  type: article
  title: "How long is a game of Snakes and Ladders?"
  author: ["Althoen, S. C.", "King, L.", "Schilling, K."]
  date: 1993
  page-range: 71-76
  serial-number: { doi: "10.2307/3619261" }
  parent: { type: periodical, title: "The Mathematical Gazette", volume: 77, issue: 478 }
  note: †
gadbois:
  type: article
  title: "Mr. Markov Plays Chutes and Ladders"
  author: ["Gadbois, Steve"]
  date: 1993
  page-range: 31-38
  parent: { type: periodical, title: "The UMAP Journal", volume: 14, issue: 1 }
  note: †
cheteyan:
  type: article
  title: "Chutes and Ladders for the Impatient"
  author: ["Cheteyan, L. A.", "Hengeveld, S.", "Jones, M. A."]
  date: 2011
  page-range: 2-8
  parent: { type: periodical, title: "The College Mathematics Journal", volume: 42, issue: 1 }
  note: †
maple-note:
  type: web
  title: Chutes and Ladders
  publisher: an unsigned Maple note, corrected in January 2006, on data from David L. Morgan and Todd Neller. Our copy has no address, and we could not find one
vanderplas:
  type: web
  title: "Simulating Chutes & Ladders in Python"
  author: ["VanderPlas, Jake"]
  date: 2017-12-18
  publisher: "Pythonic Perambulations"
  url: "http://jakevdp.github.io/blog/2017/12/18/simulating-chutes-and-ladders/"
  note: ‡
wikipedia-snakes:
  type: web
  title: "Snakes and ladders"
  publisher: "Wikipedia"
  url: "https://en.wikipedia.org/wiki/Snakes_and_ladders"
  note: †
candy-land-paper:
  type: web
  title: "Mr. Markov Tours Candy Land"
  author: ["Mack, Kamar", "Neyhart, Sam", "Shala, Azeez", "Stein, Jason", "Zhao, Yunhua", "Zheng, Jeffrey"]
  date: 2014
  publisher: "COMAP"
  url: "https://www.comap.com/membership/member-resources/item/mr-markov-tours-candy-land"
  note: ‡
rusin:
  type: web
  title: "Analysis of CandyLand"
  author: ["Rusin, Dave"]
  url: "http://www.math.niu.edu/~rusin/uses-math/games/candyland/"
  note: ‡
candy-land-solver:
  type: repository
  title: "candy-land-solver"
  author: [{name: NeilyWitches}]
  url: "https://github.com/NeilyWitches/candy-land-solver"
  note: ‡
hi-ho-cherry-o:
  type: web
  title: "Hi Ho! Cherry-O"
  publisher: "Wikipedia"
  url: "https://en.wikipedia.org/wiki/Hi_Ho!_Cherry-O"
  note: ‡
