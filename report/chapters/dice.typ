// Dice that beat each other in a cycle, dice that are perfectly fair, and dice in disguise.

#import "/lib.typ": *
#import "/parts/contest.typ": *

#let title = "Dice: cycles, reversals and perfect fairness"
#let needs = (
  "lo-shu-dice", "efron-dice", "miwin-dice", "grime-dice", "grime-doubled",
  "go-first-3", "go-first-4", "go-first-5", "sicherman-dice",
).map(name => (name, "dice")).to-dict()

#let _is-plain(s) = s.rules.copies == 1
#let _is-doubled(single, doubled) = _is-plain(single) and doubled.rules.copies == 2 and doubled.rules.dice == single.rules.dice

#let opening(lo-shu, efron, miwin, grime, doubled, ..) = {
  let credits = (
    if is-as-published(miwin) [Miwin's three are due to Michael Winkelmann @miwin],
    if is-as-published(lo-shu) [#if is-as-published(miwin) [the] else [The] Lo Shu dice carry the rows of the magic square of order three],
    if is-as-published(grime) [#if (miwin, lo-shu).any(is-as-published) [the] else [The] set of five below is James Grime's @grime],
  ).filter(clause => clause != none)
  [
    Two players each roll a die, and the higher number wins. One die beats another if it wins more
    often than it loses. This relation need not be transitive. Gardner @gardner-efron made that widely known with four
    dice of Bradley Efron. #if credits != () [#listed(credits, last: ", and ").]
  ]
}

#let _is-cycle(s) = _is-plain(s) and has-fig(s, "graph") and ring(s).len() == entrants(s).len()

#let _cycles(sets) = {
  let published(name) = sets.find(s => s.name == name and is-as-published(s))
  let (efron, miwin) = ("efron-dice", "miwin-dice").map(published)
  let faces(s) = ring(s).map(name => {
    let faces = s.rules.dice.at(name)
    [*#name*~#faces.join(if faces.len() <= 12 { sym.space.nobreak } else { " " })]
  })
  let is-one = sets.len() == 1
  [
    In #if is-one [the] else [each] set of @dice-cycles, every die beats the next and the last beats the first
    (#see-fig(sets.first(), "graph")), so it pays to let the opponent choose first.
    #if efron != none [Efron's four dice win round their cycle with probability #round-chances(efron, ring(efron)).]
    #if miwin != none [
      Miwin's #if efron == none [dice] show why beating has
      to mean winning more often than losing: A wins against B with probability only
      #frac(miwin, "beats/A/B"), less than a half, but #frac(miwin, "ties/A/B") of the rolls tie and
      only #frac(miwin, "beats/B/A") lose.
    ]

    #ruled(
      ([Set], [Faces], [Wins against the next]),
      sets.map(s => (s.title + if not is-as-published(s) { ", edited" }, faces(s).join(h(0.9em)), round-chances(s, ring(s)))),
      left: (true, true, false),
    )[#("A set", "Two sets", "Three sets").at(sets.len() - 1) of intransitive dice.] <dice-cycles>

    #fig(sets.first(), sets.map(s => (s, "graph")), scale: 0.92)[The same #if is-one [set] else [sets, from left
      to right]. An arrow leads from a die to one that it beats#if sets.all(labels-all) [, and carries its probability of winning].]
  ]
}

#let _reverses(single, doubled) = goes-round(doubled, ring(single).rev())

#let _grime(single, doubled) = {
  let (names, round, is-his) = (entrants(single), ring(single), is-as-published(single))
  let (one, other) = (round + names).slice(0, 2)
  let kept = names.map(a => names.filter(b => beats(single, a, b) and beats(doubled, a, b))).flatten()
  let all = names.map(name => value(single, "beaten_by/" + name)).flatten()
  let is-upset = beats(single, one, other) and beats(doubled, other, one) and value(doubled, odds(one, other)) < value(single, odds(one, other))
  [
    #if kept.len() < all.len() [The better die need not stay better when it is rolled twice.]
    #if is-his [Grime's dice] else [Our dice, which are edited from Grime's @grime,] are
    #listed(single.rules.dice.pairs().map(((name, faces)) => [#name (#faces.map(str).join(", "))]), most: names.len()).
    #if round != () [Among them, #arrows(round) is a cycle.]
    #if _reverses(single, doubled) [
      When each player rolls two of their #if is-his [colour] else [kind] and adds them, every arrow of this cycle turns round
    ] else [Now let each player roll two of their kind and add them]
    (#see-fig(single, "graph")). One #one die wins against one #other with probability #frac(single, odds(one, other)),
    #if is-upset [but two against two only] else [and two against two] with probability #frac(doubled, odds(one, other)).
    #if all.len() > 1 [Of all #all.len() arrows among the dice, #kept.len() #plural(kept.len(), "keeps its", many: "keep their") direction.]

    #fig(single, ("graph", (doubled, "graph")))[Who beats whom among #if is-his [Grime's] else [these] dice, with one die each (left) and with two (right).
      #if _reverses(single, doubled) and round == names and cycle(single) == names [The outer cycle reverses.]]
  ]
}

#let _goes-first(s) = {
  let faces = s.rules.dice.values().flatten()
  _is-plain(s) and entrants(s).len() > 1 and equals(s, "order_fair", true) and faces.dedup() == faces
}

#let _go-first(sets) = {
  let published(name) = sets.find(s => s.name == name and is-as-published(s))
  let (ford, meyer) = ("go-first-4", "go-first-5").map(published)
  let sides(s) = s.rules.dice.values().map(array.len)
  let rolls(s) = grouped(sides(s).product())
  let ranking(s) = {
    let name = "ranking_chance/" + entrants(s).join("/")
    if has(s, name) { frac(s, name) } else { box(ask("fraction", "1/" + str(calc.fact(entrants(s).len())))) }
  }
  let row(s) = (
    entrants(s).len(), listed(sides(s).dedup()), rolls(s), frac(s, odds(..entrants(s).slice(0, 2))),
    frac(s, "highest/" + entrants(s).first()), ranking(s),
  )
  [
    Go First dice choose an order of play with no ties and no favour. No number appears twice in a set, and the notebook says that any two of its
    dice are evenly matched. More is true: every ranking of the whole set, and of every subset, is
    equally likely (@go-first).
    #if ford != none [
      The four dice are due to Robert Ford and Eric Harshbarger @go-first-dice#if meyer != none [, and the five to Paul Meyer (#see-fig(meyer, "faces"))].
    ] else if meyer != none [The five dice are due to Paul Meyer @go-first-dice (#see-fig(meyer, "faces")).]

    #for s in sets.filter(s => s != meyer) [The set of #spelled(entrants(s).len()) is #s.rules.dice.values().map(faces => "(" + faces.map(str).join(", ") + ")").join(", ", last: " and "). ]

    The proof does not list the #rolls(sets.last()) rolls of #spelled(entrants(sets.last()).len()) dice. For dice $D_1, …, D_k$, let
    $w_j (v)$ count the rolls of the first $j$ that rise strictly and end on the face $v$ of $D_j$.
    Then $w_j (v) = sum_(u < v) w_(j - 1) (u)$, so one pass over the faces counts the rolls that give
    a ranking. For each ranking of each subset of $k$ dice, they are exactly $1 slash k!$ of all rolls.

    #ruled(
      ([Players], [Sides], [Rolls], [Wins a pair], [Goes first], [Any one ranking]),
      sets.map(row), left: (false,) * 6,
    )[The probabilities of the Go First dice, which are the same for every die of a set.] <go-first>

    #if meyer != none { fig(meyer, "faces")[Meyer's five dice. Each number is on just one die, which its colour shows.] }
  ]
}

#let _SICHERMAN = ("1, 2, 2, 3, 3, 4", "1, 3, 4, 5, 6, 8")

/// The names of Sicherman's two dice, the lower first, if the study has just those.
#let _pair(s) = if _is-plain(s) and s.rules.dice.len() == 2 {
  let names = _SICHERMAN.map(faces => s.rules.dice.keys().find(name => s.rules.dice.at(name).map(str).sorted().join(", ") == faces))
  if none not in names { names }
}

#let _sicherman(s) = {
  let sizes = indices(s, "sicherman_pairs").filter(n => has(s, "sicherman_pairs/" + n))
  [
    With six positive whole faces each, just one other pair of dice has the sums of an ordinary pair. Write a die as the polynomial with
    a term $x^f$ for each face $f$; adding dice then multiplies their polynomials. An ordinary die is
    $ x + x^2 + dots.c + x^6 = x (x + 1) (x^2 + x + 1) (x^2 - x + 1), $
    and a pair with the same sums must share out the same factors, each taken twice. Both dice need
    an $x$, to have positive faces, and one each of the next two factors, to have six. That leaves
    the last factor, and giving both copies to one die yields the pair of George Sicherman @gardner-sicherman: #listed(_SICHERMAN).
    #if _pair(s) != none [Head to head they are far from even: the second wins with probability #frac(s, odds(.._pair(s).rev())).]
    For $n$ sides the factors are the cyclotomic polynomials of the divisors
    of $n$ @gallian-rusin @broline#if sizes != () [, and the same search gives @sicherman-counts].

    #if sizes != () [
      #ruled(
        ([Sides], ..sizes), (([Other pairs], ..sizes.map(n => num(s, "sicherman_pairs/" + n))),),
      )[How many pairs of dice, beside the ordinary one, have the ordinary sums.] <sicherman-counts>
    ]
  ]
}

#let sections(lo-shu, efron, miwin, grime, doubled, three, four, five, sicherman) = {
  let (cycles, fair) = ((lo-shu, efron, miwin).filter(_is-cycle), (three, four, five).filter(_goes-first))
  let chosen(s, words) = if is-as-published(s) [the choice of #words, for a set that it shows without a name]
  (
    section("Dice that beat each other in a cycle", about: if cycles == () { (lo-shu, efron, miwin) } else { cycles }, () => _cycles(cycles),
      given: ("the dice of a set beat each other in one cycle": () => cycles != ()),
      ours: if not is-as-published(grime) { chosen(lo-shu)[the Lo Shu dice] } else if is-as-published(lo-shu) [the choice of the Lo Shu dice and of Grime's dice,
        for sets that it shows without a name]),
    section("Dice rolled singly and in pairs", about: (grime, doubled), () => _grime(grime, doubled),
      given: (
        "the same dice are rolled singly and in pairs": () => _is-doubled(grime, doubled),
        "there are three dice or more, and few enough to draw": () => has-fig(grime, "graph") and has-fig(doubled, "graph"),
      ),
      finding: () => if is-as-published(grime) [A cycle of Grime's dice reverses when each is rolled twice.],
      ours: if not is-as-published(lo-shu) { chosen(grime)[Grime's dice] }),
    section("Go First dice", about: if fair == () { (three, four, five) } else { fair }, () => _go-first(fair),
      given: ("a set of dice with no number twice makes every order of play equally likely": () => fair != ()),
      finding: () => [The Go First dice for #entrants(fair.last()).len() players make every order of play equally likely.]),
    section("Sicherman's dice", about: if _pair(sicherman) != none { (sicherman,) } else { () }, () => _sicherman(sicherman)),
  )
}
