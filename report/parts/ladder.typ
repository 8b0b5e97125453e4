// What the ladder lottery's standard section and its chapter both say.

#import "/lib.typ": *

#let rungs(count) = [#grouped(int(count)) #plural(count, "rung")]
#let lines(s) = [#counted(s.rules.lines, "line")]
#let is-random(s) = not has(s, "fewest_rungs")

#let how-it-works = [
  In Amidakuji, the ladder lottery, each player follows a vertical line down to a prize and crosses
  every rung on the way. A rung exchanges two neighbours, so a ladder is a permutation, and no two
  players collide.
]

#let landings(s) = {
  let ends = range(1, s.rules.lines + 1).map(line => num(s, "lands/" + str(line)))
  let fewest = value(s, "fewest_rungs")
  let given = if s.rules.rungs != none { s.rules.rungs.flatten().len() }
  [
    #if ends.len() == 1 [The only line leads straight down.] else if ends.len() <= 12 [
      From the left, the #lines(s) lead to #listed(ends).
    ] else [Of the #lines(s), the first leads to #ends.first() and the last to #ends.last().]
    Each pair of paths that change sides must share a rung, and sorting by exchanges of neighbours
    uses just one for each pair. So the shortest ladder with this outcome has #rungs(fewest)#if given == fewest [, as this one has] else if given != none [, where this one has #grouped(given)].
  ]
}

#let fixed-figure(s) = if has-fig(s, "ladder") {
  cited-fig(s, "ladder")[the paths][The path from each line in a colour. Two paths change sides at every rung.]
} else { cited-fig(s, "landings")[all the landings][Where each line lands.] }

#let one-path(s, first) = if has(s, "rungs_needed") [
  On #lines(s) it takes #rungs(value(s, "rungs_needed")) to bring every line's landing within 0.01
  of uniform in total variation. #if first [Each rung falls in one of the $n - 1$ gaps at random, so one path
  is a random walk that steps to each side with probability $1 \/ (n - 1)$. Its distance from uniform shrinks
  in the end, with each rung, by the second eigenvalue
  $ 1 - 4 / (n - 1) sin^2 pi / (2 n) approx 1 - pi^2 / n^3, $
  so the rungs needed grow as the cube of the lines.]
] else [
  On two lines every rung exchanges the two players, so the number of rungs alone decides the
  outcome, and no number is fair.
]

#let parity = [
  Each rung changes the parity of the permutation, so a fixed number of rungs rules out half of all
  ways to give out the prizes, and the distance of the whole permutation from uniform never falls
  below 1/2. A coin toss that decides whether to add one more rung repairs this.
]

#let tossed(s) = if has(s, "tossed_rungs_needed") {
  let needed = value(s, "tossed_rungs_needed")
  [On #lines(s), a toss between #grouped(int(needed)) and #grouped(int(needed) + 1) #plural(needed + 1, "rung") brings the
    whole permutation within 0.01 of uniform.]
}

#let fairness-figure(s) = fig(s, "fairness")[
  Left: where the first line lands; the dotted line is a fair share.
  #if s.rules.lines > 8 [Higher probabilities are cut off.]
  Right: the distance from uniform.
  #if has(s, "tossed_rungs_needed") [Without the toss, that of the whole permutation stops at 1/2.]
]
