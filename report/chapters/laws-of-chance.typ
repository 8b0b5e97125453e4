#import "/lib.typ": *
#import "/kinds/inequalities.typ"
#import "/kinds/large_numbers.typ"
#import "/kinds/bertrand.typ"

#let title = "Bounds, a limit and a paradox"
#let needs = (
  die-inequalities: "inequalities", chutes-inequalities: "inequalities", borel: "large_numbers", bertrand: "bertrand",
)
#let opening(..) = none

/// What completes "Let X".
#let _quantity(s) = if s.rules.length_of != none {
  let board = study-of("chutes-and-ladders", s.rules.length_of.kind)
  if board != none and s.rules.length_of.rules == board.rules [be the number of turns in #board.title] else [be the length of a game]
} else if s.rules.distribution == range(1, 7).map(face => (str(face), "1/6")).to-dict() [be the roll of a fair die] else {
  inequalities.listed-law(s)
}

#let _bounds(die, race) = {
  let is-length = race.rules.length_of != none and is-finite(race, "mean")
  let is-exact = is-length and indices(race, "moment").all(order => has(race, "moment/" + order) and raw-fact(race, "moment/" + order).grade == "exact")
  let has-tail = is-length and indices(race, "tail").any(at => has(race, "tail/" + at)) and indices(race, "tail").all(at => not equals(race, "tail/" + at, 0))
  [
    #inequalities.statements

    First let $X$ #_quantity(die). #inequalities.account(die)

    Now let $X$ #_quantity(race)#if is-exact [, whose
    moments come exactly from the powers of its fundamental matrix]. #inequalities.account(race)
    #if has-tail and inequalities.draws(race, "bounds") and inequalities.draws(race, "norms") [
      The bounds fall as powers of $a$ and the tail of a finite chain falls geometrically, so they lose ever more ground (#see-fig(race, "bounds")).

      #fig(race, "bounds")[The tails of the game's length under their bounds, and the rising norms $(E X^k)^(1 \/ k)$.]
    ] else { inequalities.picture-of(race) }
  ]
}

#let sections(die, race, coin, chords) = (
  section("What a mean and a variance say", about: (die, race), () => _bounds(die, race)),
  section("The strong law of large numbers", about: (coin,), finding: () => large_numbers.finding(coin), () => [
    The share of heads in a long run of tosses settles, by the strong law of large numbers, which Borel @borel proved for coins, and which follows
    from a bound of Hoeffding @hoeffding. #large_numbers.account(coin, true)
  ]),
  section("Bertrand's random chords", about: (chords,), () => [
    The length of a random chord depends on how it is drawn @bertrand. #bertrand.account(chords)
  ]),
)
