// Truels, the prisoner's dilemma and Button Men.

#import "/lib.typ": *
#import "/parts/contest.typ": odds, round-pairs
#import "/parts/truel.typ"
#import "/parts/dilemma.typ"
#import "/parts/button_men.typ"

#let title = "Truels, the prisoner’s dilemma and Button Men"
#let needs = (
  truel: "truel", truel-halves: "truel", dilemma: "dilemma",
  button-men-small: "button_men", button-men: "button_men",
)
#let opening(..) = none

/// Whether the players fire in the notebook's order, and the weakest still does better to shoot.
#let _is-exception(s) = equals(s, "shooting_pays", true) and equals(s, "by_strength", s.rules.hit.keys())

#let _wasted-shot(s) = {
  let hits = s.rules.hit
  let seats = ("1", "2", "3").map(seat => "favourite_share/100/" + seat)
  [
    Usually, but not always. #truel.rules The puzzle goes back to Kinnaird @kinnaird and Shubik @shubik, and Kilgour and Brams
    @kilgour-brams survey it. #truel.method(s)

    The notebook has the weakest fire first and the strongest last, and advises the
    weakest to miss until one opponent is left. That is often right, as a hit only turns the
    survivor's gun on the shooter. #if _is-exception(s) [But let #listed(hits.keys())] else [Let #listed(hits.keys()) fire in that order, and] hit with probabilities
    #listed(hits.values())#if truel.ends(s) [ (#see-tab(s, "choices")). #truel.choice(s)] else [. This truel need never end.]
    #if _is-exception(s) [The middle player is too poor a shot to be left to deal with the strongest.]
    #if has(s, "shooting_pays_share/100") [
      #if _is-exception(s) [Nor is this rare.] else [In the notebook's order, passing is not always right.] Let the players hit on
      $a < b < c$ of the sides of a hundred-sided die: shooting pays in
      #pct(s, "shooting_pays_share/100") of these truels.
      #if has(s, ..seats) [If the weakest passes in all of them, it is
        the favourite in #pct(s, seats.at(0)), the middle player in #pct(s, seats.at(1)) and the strongest in #pct(s, seats.at(2)).]
    ]
    #if truel.ends(s) [
      #see-fig(s, "map") shows #if is-as-published(s) [how intricately the regions meet] else [who is favoured in other truels].

      #tab(s, "choices")[#if equals(s, "shooting_pays", true) [A truel in which the weakest does better to shoot: each] else [Each] player's probability to
        hit, and to be the last one left. In the last column nobody passes.]
      #truel.map(s)
    ]
  ]
}

#let _hits-half(s) = s.rules.hit.values().all(hit => hit == "1/2")

#let _thirds(s, halves) = {
  let chances(play) = truel.players(halves).map(name => frac(halves, "win_chance_if/" + play + "/" + name))
  let truel-on(sides) = [#sides#if has(s, "thirds_hits/" + sides) [ (hitting on #num(s, "thirds_hits/" + sides))]]
  [
    Call a truel _fair_ if each player wins with probability 1/3. The notebook finds fair truels on dice of 84, 120 and 280 sides,
    and has trouble finding more. There are infinitely many, and they lie on one rational curve.

    #proposition[
      Let three players, who hit with probabilities $0 < a < b < c <= 1$, fire in that order. While all three live, let the weakest pass and
      the others aim at each other. The truel is fair if and only if
      $ a = 4 / (t + 3), quad b = (8 (t - 2)) / (t^2 - 1), quad c = (8 (t - 2)) / ((t - 1) (t - 5)) $
      for some real $t >= 7 + 2 sqrt(7)$. The three probabilities are rational just when $t$ is. In each of these truels the weakest does
      better to pass than to shoot.
    ] <fair-truels>

    #proof[
      Call the players A, B and C, and put $q = b + c - b c$ and $alpha = a slash (1 - a)$. B and C fire at each other until one hits, and
      that is B with probability $b slash q$ and C with probability $(1 - b) c slash q$. A then opens a duel, which an opponent who hits with probability $x$ wins
      with probability $x slash (alpha + x)$. So the truel is fair just when
      $ 3 b^2 = q (alpha + b) quad "and" quad 3 (1 - b) c^2 = q (alpha + c). $
      Subtracting leaves $2 (1 - b) c^2 - b^2 c - 2 b^2 = 0$, which has one positive root $c$ for each $b$ in $(0, 1)$, and the first equation
      then fixes $a$. So each $b$ belongs to at most one fair truel. As $t$ runs from 5 to $oo$, the stated $b$ falls from 1 to 0, and
      substitution shows that the stated $a$ and $c$ satisfy both equations, with $alpha = 4 slash (t - 1)$. For $t > 5$ we have $0 < a < b < c$, and
      $c <= 1$ just when $t^2 - 14 t + 21 >= 0$. The claim on rationality follows from $t = 4 slash a - 3$. Finally, a shot that misses leaves the same position as a pass, so shooting pays only if a hit is worth more. If A hits C, then B
      opens the duel, and A wins with probability $(1 - b) alpha slash (alpha + b) = (t - 3) (t - 5) slash (3 (t - 1)^2)$, which is less than 1/3. Hitting B is worse still, as C then opens with $c > b$.
    ]

    So every rational $t >= 13$ gives a fair truel on some die, and $t$ = 13, 17 and 29 give the notebook's three.
    #if has(s, "thirds_dice/600", "thirds_dice/5000") {
      let sizes = value(s, "thirds_dice/600")
      [A search of all dice with up to 5,000 sides, in lowest terms, finds #listed(sizes.map(truel-on)), and then #listed(value(s, "thirds_dice/5000").slice(sizes.len())).]
    }

    #if _hits-half(halves) [
      The notebook also says that if everyone hits half the time, everyone wins a third of the time.
      That needs a rule which it leaves unsaid. If nobody passes and targets are picked at random, the
      probabilities are indeed #listed(chances("random")). Under the rules above they are
      #listed(chances("pass")).
    ]
  ]
}

#let _payoff(one, other) = "payoff/" + one + "/" + other

#let _strategies(s) = if is-as-published(s, but: ("generations", "payoffs")) [
  The notebook has nine strategies, from a
  program by Jiusi Li, and we take their probabilities from @axelrod-library. All-c and All-d always cooperate and always defect. Tit for tat (TFT) copies the
  opponent's last move, and generous tit for tat (GTFT) sometimes forgives. Spiteful never does, and Pavlov cooperates after both have
  acted alike. SET-2, EXTORT-2 and GEN-2 #if is-as-published(s, but: ("generations",)) [are] else [were made for other payoffs, as]
  _zero-determinant_ strategies @press-dyson @stewart-plotkin, which force a linear relation between the two
  players' payoffs.
] else [Our #spelled(s.rules.strategies.len()) strategies are edited from those that the notebook takes from a program by Jiusi Li.]

#let _evolution(s) = {
  let (names, leaders) = (s.rules.strategies.keys(), value(s, "leaders"))
  let share(name) = pct(s, dilemma.share(s, name))
  let is-rare(name) = value(s, dilemma.share(s, name)) < calc.min(0.01, 0.5 / names.len())
  let outscores(one, other) = value(s, _payoff(one, other)) > value(s, _payoff(other, one))
  let is-meek(name) = not names.any(outscores.with(name))
  let exploiters = names.filter(name => is-rare(name) and not is-meek(name) and not names.any(other => outscores(other, name)))
  let is-forgiving = leaders == ("GTFT",) and is-as-published(s, but: ("generations", "payoffs"))
  let is-set = "SET-2" in names and names.map(one => value(s, _payoff(one, "SET-2"))).dedup().len() == 1
  let survivors = names.filter(name => not is-rare(name))
  let cooperate = survivors.all(a => survivors.all(b => exactly(s, _payoff(a, b)) == s.rules.payoffs.reward))
  let (before, after) = ("0", dilemma.last(s)).map(generation => "mean_payoff/" + generation)
  [
    #if exploiters != () [Winning matches need not pay over the generations.] #dilemma.rules(s) #_strategies(s)

    #dilemma.method

    #if exploiters != () [
      No opponent outscores #listed(exploiters, last: " or ") in a match, yet after #counted(s.rules.generations, "generation")
      #plural(exploiters.len(), "it holds", many: "they hold") #listed(exploiters.map(share)) of the population. The
    ] else [After #counted(s.rules.generations, "generation") the]
    largest share, #share(leaders.first()), goes to #if is-forgiving [the forgiving] else if leaders.len() > 1 [each of]
    #listed(leaders)#if leaders.len() == 1 and is-meek(leaders.first()) [, which outscores nobody#if is-forgiving and is-meek("GEN-2") [, and the generous GEN-2,
    which does not either, holds #share("GEN-2")]]. The mean payoff
    #if value(s, after) == value(s, before) [stays at] else [#if value(s, after) > value(s, before) [rises] else [falls] from #num(s, before, digits: 3) to]
    #num(s, after, digits: 3) a round.
    #if is-set [#if exactly(s, _payoff("SET-2", "SET-2")) == "2" [As its name promises,] SET-2 lets every opponent earn exactly #frac(s, _payoff("SET-2", "SET-2")).]
    #dilemma.exhibits(s)[#if is-set [The column of SET-2 has one colour.] #if exploiters != () and survivors.len() > 1 and cooperate [Once the exploiters are gone, the rest
      cooperate with each other and their shares stop moving.]]
  ]
}

#let _fighter(s, name) = [#name (#s.rules.fighters.at(name).map(str).join(", "))]
#let _pairs(names) = names.map(one => names.filter(other => other != one).map(other => (one, other))).join()

/// How many dice each fighter has, if all have as many.
#let _dice-each(s) = { let counts = s.rules.fighters.values().map(array.len).dedup(); if counts.len() == 1 { counts.first() } }

#let _small-matches(s) = {
  let (one, other) = _pairs(s.rules.fighters.keys()).find(pair => has(s, "best_play/" + pair.join("/")))
  let widens(pair) = {
    let (best, random) = ("best_play/", "random_play/").map(play => value(s, play + pair))
    best > random and random > 0.5 or best < random and random < 0.5
  }
  [
    The notebook samples the game, but small matches need no sampling. #button_men.method
    #if _dice-each(s) != none [With #spelled(_dice-each(s)) #plural(_dice-each(s), "die", many: "dice") a side,] #_fighter(s, one) wins against #_fighter(s, other)
    under random play with probability #num(s, odds(one, other), digits: 6).
    #if indices(s, "best_play").all(widens) [Best play on both sides widens the favourite's lead in each
      match of #see-tab(s, "solved"), so random play understates the difference between these
      fighters.] else [#see-tab(s, "solved") sets best play beside it.]
    #button_men.check(s)

    #button_men.solved(s)
  ]
}

/// Whether the first fighter beats the second beyond the doubt of a simulation.
#let _surely(s, pair) = {
  let end(pair, side) = { let fact = raw-fact(s, odds(..pair)); float(fact.at("ci95", default: (fact.decimal,) * 2).at(side)) }
  has(s, odds(..pair), odds(..pair.rev())) and end(pair, 0) > end(pair.rev(), 1)
}

#let _all-beaten(s) = { let names = s.rules.fighters.keys(); names.all(a => names.any(b => _surely(s, (b, a)))) }

#let _large-matches(s) = {
  let names = s.rules.fighters.keys()
  let wins = _pairs(names).filter(_surely.with(s))
  let triples = (("Hammer", "Avis", "Stark"),) + wins.map(pair => names.map(third => (..pair, third))).join(default: ())
  let cycle = triples.map(round-pairs).find(steps => steps.all(step => step in wins))
  let solved = indices(s, "best_play").len()
  let unsolved = calc.binom(names.len(), 2) - solved
  [
    The fighters of the published game have five dice.
    #if is-as-published(s, but: ("rounds",)) [
      Some of these are _swing dice_, whose size the owner chooses between 4 and 20 before a round.
      We give each swing die four sides, and take from the Buttonweavers database
    ] else [Ours are edited from some of them:]
    #listed(names.map(_fighter.with(s)), most: names.len()).
    #if unsolved > 0 [We simulate #grouped(s.rules.rounds) rounds a match#if solved > 0 [, where it is too large to solve].]
    #if cycle != none [
      #if _all-beaten(s) [Each fighter is beaten by another, and three] else [Three fighters] form a cycle (#see-fig(s, "odds")):
      #listed(cycle.map(step => [#step.first() wins #pct(s, odds(..step)) of its rounds against #step.last()]), last: ", and ").
    ] else [#see-fig(s, "odds") shows who beats whom.]

    #fig(s, ("odds", "graph"), scale: 0.92)[#if _dice-each(s) == 5 [Five-dice] else [The] fighters under random play#if solved == 0 [, simulated]. An arrow
      leads from the likelier winner#if unsolved > 0 [, and is left out where the 95% intervals overlap].]
  ]
}

#let _button-men(small, full) = [
  #if full != none and _all-beaten(full) [There is no best fighter among the #spelled(full.rules.fighters.len()) of #see-fig(full, "odds").]
  A _fighter_ is a set of dice of given sizes, and a whole fight is called a _round_. #button_men.rules The game is James Ernest's @button-men, and these details follow @button-men-rules.

  #if small != none { _small-matches(small) }

  #if full != none { _large-matches(full) }
]

#let sections(three, halves, dilemmas, few, many) = {
  let (small, full) = (if has-tab(few, "solved") { few }, if has-fig(many, "odds", "graph") { many })
  let fights = (small, full).filter(s => s != none)
  let names = dilemmas.rules.strategies.keys()
  (
    section("Should the weakest in a truel waste the shot?", about: (three,), () => _wasted-shot(three),
      ours: if _is-exception(three) [the truel in which shooting pays] else [the players of the first truel],
      finding: () => if has(three, "shooting_pays_share/100") [
        The weakest in a truel should not always waste the shot: shooting pays in
        #pct(three, "shooting_pays_share/100") of the truels on a hundred-sided die.
      ]),
    section("Fair truels", about: if _hits-half(halves) { (halves,) } else { () }, () => _thirds(three, halves)),
    section("Evolution in the prisoner's dilemma", about: (dilemmas,), () => _evolution(dilemmas),
      ours: [the payoffs and opening moves of the prisoner's dilemma], given: (
        "several strategies compete": () => names.len() > 1,
        "their shares of the population can be followed to the last generation": () =>
          has(dilemmas, "leaders", "mean_payoff/" + dilemma.last(dilemmas)) and names.all(one => has(dilemmas, dilemma.share(dilemmas, one), ..names.map(_payoff.with(one)))),
      )),
    section("Button Men", about: if fights == () { (few, many) } else { fights }, () => _button-men(small, full),
      given: ("some match is small enough to solve, or three fighters or more can be compared in a figure": () => fights != ()),
      ours: if full == none [the small fighters of Button Men] else if not is-as-published(full, but: ("rounds",)) [the fighters of Button Men]
        else [the #if small != none [small fighters and the] swing dice of Button Men]),
  )
}
