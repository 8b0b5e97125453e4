// Shuffling a deck: perfectly, at random, and in between.

#import "/lib.typ": *
#import "/parts/shuffle.typ": *

#let title = "Shuffling cards"
#let needs = (out-faro: "shuffle", in-faro: "shuffle", riffle: "shuffle", sloppy-riffle: "shuffle")

#let opening(..) = [
  A shuffle is a step of a Markov chain on the orders of a deck. With 52 cards there are far
  too many orders to list, so each of the three shuffles in the notebook needs an
  argument of its own.
]

#let _perfect(outward, inward) = {
  let both = (outward, inward)
  let is-full = both.all(s => s.rules.cards == 52)
  [
    A perfect shuffle, or faro, cuts the deck into equal halves and weaves them card by card.
    The out-faro keeps the top card on top, and the in-faro makes it the second.
    #if is-full [The deck is restored by #faros(outward) or by #faros(inward)] else [
      A deck of #deck(outward) is restored by #faros(outward), and one of #deck(inward) by #faros(inward)]
    (#see-fig(outward, "paths")). Count the $n$ positions
    from 0, and an out-faro doubles each modulo $n - 1$; count from 1, and an in-faro doubles each
    modulo $n + 1$. The two numbers are the multiplicative orders of 2 @diaconis-graham-kantor.

    #fig(outward, ("paths", (inward, "paths")))[The #if both.all(s => s.rules.cards <= 120) [path of every card] else [paths of some cards], coloured by where
      #if both.all(s => s.rules.cards <= 120) [it] else [they] started, with the top card's in red. #if is-full [The out-faros end with the colours back in order. After
      as many in-faros the deck is still on its way.]]

    Cuts change everything. Golomb @golomb proved that cuts with either faro reach every order of an even
    deck#if both.all(s => equals(s, "cuts_reach_all", true)) [, and the order of the group that they generate bears him out:
      #if outward.rules.cards == inward.rules.cards [for both faros it is $#outward.rules.cards !$#if is-full [ ≈ #num(outward, "orders_with_cuts")]] else [
        it is $#outward.rules.cards !$ for the first deck and $#inward.rules.cards !$ for the second]].
    #if is-full [
      To see why, undo a faro, cut one
      card, make the faro again and cut two cards back. We compute that this exchanges two
      neighbouring cards and moves no other. Cuts bring any two neighbours to that place, and
      exchanges of neighbours sort any deck.
    ]
  ]
}

#let _bars = [By @history-bound the sloppy riffle's distance lies in each bar, above the red mark; a bar from 0 to 1 means that the bound says nothing.]
#let _beside-riffle(sloppy) = fig(sloppy, "distance", scale: 1.1)[The dashed curve is the exact distance of the riffle, and below the dotted line a deck is mixed. #_bars]

/// The figure is that of `drawn`: the riffle itself, or a sloppy riffle of the same deck.
#let _riffles(s, drawn) = [
  #distance #needed(s, "riffle")
  #if has(s, "distance/3", "distance/10") and value(s, "distance/3") > 0.99 and value(s, "distance/10") < 0.25 [
    It stays near 1 at first and then falls abruptly (#see-fig(drawn, "distance")), to #num(s, "distance/10", digits: 3) after 10.
  ] else if has-fig(drawn, "distance") [#see-fig(drawn, "distance") shows its course.]

  #riffle-model

  #if drawn.name != s.name { _beside-riffle(drawn) } else if has-fig(s, "distance") {
    fig(s, "distance")[The distance from uniform after each number of riffles. Below the dotted line a deck is mixed.]
  }
]

#let _mixes-less(sloppy, riffle) = has(riffle, "distance/5") and value(sloppy, "distance_at_least/5") > value(riffle, "distance/5")

/// `riffle` is the ordinary riffle of the same deck, if a section has told of it. `after` says which terms earlier sections have defined.
#let _sloppy(s, riffle, after) = {
  let (five, six) = ("5", "6").map(count => "distance_at_least/" + count)
  [
    A sloppy riffle is a #if after.faro [faro] else [perfect shuffle] with mistakes. #sloppy-model(s)
    The notebook#if not is-as-published(s) [, which has 52 cards and a slop of 0.3,] says that a few such shuffles mix the deck, and shows five. It names no measure, and ours is a strict one.
    #if not after.distance { distance }
    No formula like that of the #if not after.distance [ordinary] riffle is known to us, and a simulation
    cannot measure a distance among so many orders. But a lower bound is within reach. Call the record of which packet each card fell from, in each of the
    shuffles, a _history_. It fixes the final order.

    #proposition[
      For any set $H$ of histories of a deck of $n$ cards, the distance from uniform is at least $P(H) - abs(H) slash n!$.
    ] <history-bound>

    #proof[
      Let $A$ be the set of orders that the histories in $H$ give. The shuffled deck is in $A$ with probability at least $P(H)$, and a uniform one with
      probability $abs(A) slash n! <= abs(H) slash n!$. The distance is at least the difference.
    ]

    The best $H$ holds the histories that are likelier than $1 slash n!$, and we come near it by computation. Give a cut or a clump of probability $p$ a score, the
    integer nearest to a fixed multiple of $-log p$, and let a history score the sum. Let $F(i, j)$ be the polynomial in $x$ whose coefficient of $x^s$ is the probability of
    finishing a shuffle with score $s$, from packets of $i$ and $j$ cards of which the first is to drop. If it drops $m$ cards with probability $p_m$ and score $s_m$, then
    $ F(i, j) = sum_(m = 1)^i p_m x^(s_m) F(j, i - m), quad F(j, 0) = 1, $
    where $p_i$ takes in all larger clumps. The same recurrence without $p_m$ counts the histories. Summing over the cuts gives two polynomials for one shuffle, and
    their fifth powers serve for five. We take for $H$ the histories of each score at which the probability exceeds the count over $n!$. Only positive
    numbers are added and multiplied, so the relative rounding error is easily bounded.

    #if value(s, five) == 0 [For five shuffles of #deck(s) the bound is 0, and says nothing.] else [
      The result #if not is-as-published(s) [for #deck(s)] is a distance of at least #num(s, five).
      #if riffle != none and _mixes-less(s, riffle) [So five sloppy riffles leave the deck further from uniform than five ordinary ones, whose distance is #num(riffle, "distance/5").]
      #if value(s, five) > 0.9 [By this measure the shuffle is too
        neat: nearly all its probability lies on a small share of the orders, however jumbled each of them may look.]
      After six shuffles the bound is #if value(s, six) < calc.min(0.5, value(s, five)) [only] #num(s, six), and how many are enough we leave open.
    ]
    #if riffle == none [#see-fig(s, "distance") shows the bound for each number of shuffles. #_beside-riffle(s)]
  ]
}

#let sections(outward, inward, riffle, sloppy) = {
  let after = (faro: (outward.rules.method, inward.rules.method) == ("out_faro", "in_faro"), distance: riffle.rules.method == "riffle")
  let is-bounded = sloppy.rules.method == "sloppy" and has(sloppy, "distance_at_least/5", "distance_at_least/6") and has-fig(sloppy, "distance")
  let are-paired = after.distance and is-bounded and riffle.rules.cards == sloppy.rules.cards
  (
    section("Perfect shuffles", about: (outward, inward), () => _perfect(outward, inward),
      given: ("one deck gets out-faros and the other in-faros": () => after.faro)),
    section("The riffles that mix a deck", about: (riffle,), () => _riffles(riffle, if are-paired { sloppy } else { riffle }),
      given: ("the deck is riffled in the ordinary way": () => after.distance),
      finding: () => if has(riffle, "shuffles_needed") [
        A deck of #deck(riffle) is mixed by #amount(riffle, "shuffles_needed", "riffle")#if are-paired and value(sloppy, "distance_at_least/5") >= 0.5 [, but after five
        sloppy ones its distance from uniform is provably at least #num(sloppy, "distance_at_least/5")].
      ]),
    section("A bound for sloppy riffles", about: (sloppy,), () => _sloppy(sloppy, if are-paired { riffle }, after), given: (
      "the deck gets sloppy riffles": () => sloppy.rules.method == "sloppy",
      "the deck is too large for its distance from uniform to be found, and small enough for a bound": () => is-bounded,
    )),
  )
}
