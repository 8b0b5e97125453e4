// Two more games with a cycle: bingo cards, and rock, paper, scissors.

#import "/lib.typ": *
#import "/parts/bingo.typ"
#import "/parts/contest.typ": *

#let title = "Bingo, and rock, paper, scissors"
#let needs = (bingo: "bingo", "throws-3": "throws", "throws-5": "throws", "throws-7": "throws")
#let opening(..) = none

#let _are-equally-quick(s) = entrants(s).map(card => value(s, "wait/" + card)).dedup().len() == 1

#let _bingo(s) = {
  let (cards, round) = (entrants(s), ring(s))
  let (one, other) = cards.slice(0, 2)
  let is-even = _are-equally-quick(s)
  [
    Balls numbered from 1 to #s.rules.balls are drawn without replacement, and the first card with a
    full row wins. Alone, #if is-even [each card of #see-fig(s, "cards") needs #frac(s, "wait/" + one)] else [the cards of
    #see-fig(s, "cards") need #listed(cards.map(card => frac(s, "wait/" + card)), most: cards.len())] balls on average.
    #if round != () [
      #if is-even [But they] else [They] wait for the same balls, and head to head
      #if round.len() == cards.len() [they] else [some of them] form the cycle #arrows(round).
    ] else if has(s, "cycle") [Head to head they form no cycle.]
    Card #one wins against #other with probability #frac(s, odds(one, other)), ties with probability
    #frac(s, "ties/" + one + "/" + other), and loses with probability #frac(s, odds(other, one)).

    #fig(s, ("cards", "graph").filter(name => has-fig(s, name)), scale: 0.9, if not has-fig(s, "graph") [The cards.] else if labels-all(s) [
      The cards, and the probability with which each wins outright against one that it beats.] else [The cards. #s.figures.graph.alt])

    #bingo.method
  ]
}

#let _is-balanced(s) = has-fig(s, "graph") and cycle(s).len() == entrants(s).len() and entrants(s).all(throw =>
  2 * value(s, "beaten_by/" + throw).len() + 1 == entrants(s).len())

#let _throws(games) = {
  let size(s) = if entrants(s).len() < 10 { spelled(entrants(s).len()) } else { str(entrants(s).len()) }
  let source(s) = if is-as-published(s) { ("throws-5": [ @kass-bryla], "throws-7": [ @lovelace]).at(s.name, default: none) }
  let sizes = games.map(size).join(", ", last: " and ")
  [
    When every choice can be beaten, one should play at random, with the right weights. Let $M$ hold in row $i$ and column $j$ the probability that choice
    $i$ wins against $j$, less the probability that it loses. A _mixed strategy_ is a vector $x$ of probabilities for the choices. It is an _equilibrium_ if no
    entry of $M x$ is positive, and by the minimax theorem there always is one.

    Rock, paper, scissors is the bare case, with all chance removed from the game itself. Two players show a throw at the same moment, and a fixed table says which wins. In the
    #plural(games.len(), "form") with #listed(games.map(s => [#size(s)#source(s)])) throws (#see-fig(games.first(), "graph")), each throw beats just half
    of the others and one cycle passes through them all. The equilibrium gives every throw the
    same weight: #listed(games.map(s => frac(s, "equilibrium/" + entrants(s).first()))).

    #fig(games.first(), games.map(s => (s, "graph")))[#upper(sizes.first())#sizes.slice(1) throws. An arrow leads from the winner to the loser.]
  ]
}

#let sections(cards, ..throws) = {
  let balanced = throws.pos().filter(_is-balanced)
  (
    section("Bingo cards head to head", about: (cards,), () => _bingo(cards),
      given: ("there are several cards, few enough to draw": () => entrants(cards).len() > 1 and has-fig(cards, "cards")
        and has(cards, odds(..entrants(cards).slice(0, 2)), ..entrants(cards).map(card => "wait/" + card))),
      finding: () => if _are-equally-quick(cards) and ring(cards) != () [Even bingo cards that are equally quick on their own can beat each other in a cycle.],
      ours: [the choice of the bingo cards#if is-as-published(cards) [, which are from the literature on intransitivity, though we could not trace their source]]),
    section("Mixed strategies in rock, paper, scissors", about: if balanced == () { throws.pos() } else { balanced }, () => _throws(balanced),
      given: ("each throw beats just half of the others": () => balanced != ())),
  )
}
