// What can be said of who beats whom, in any contest.

#import "/lib.typ": *

/// The entrants in the order of their file; none where they are too many to be stored.
#let entrants(s) = indices(s, "equilibrium")

#let cycle(s) = if has(s, "cycle") { value(s, "cycle") } else { () }

/// Each name with the next, and the last with the first.
#let round-pairs(names) = names.zip(names.slice(1) + names.slice(0, 1))

#let odds(one, other) = "beats/" + one + "/" + other

#let beats(s, one, other) = has(s, "beaten_by/" + other) and one in value(s, "beaten_by/" + other)

#let goes-round(s, names) = names.len() > 2 and round-pairs(names).all(((one, other)) => beats(s, one, other))

/// A longest cycle, which follows the order of the file if that is one.
#let ring(s) = if goes-round(s, entrants(s)) { entrants(s) } else { cycle(s) }

/// Whether the graph is sure to have so few arrows that each carries its probability.
#let labels-all(s) = entrants(s).len() <= 4

/// The probabilities with which each of the names wins against the next, each probability once.
#let round-chances(s, names) = {
  let distinct = round-pairs(names).map(pair => odds(..pair)).dedup(key: name => raw-fact(s, name).decimal)
  listed(distinct.map(name => frac(s, name)), last: " or ")
}

/// A cycle as a chain of arrows that ends where it starts.
#let arrows(names) = (names + names.slice(0, 1)).map(name => [#name]).join[~→ ]

#let definition = [
  One choice _beats_ another when it wins against it more often than it loses, and a _cycle_ is a
  sequence of choices in which each beats the next and the last beats the first.
]

/// One sentence for the abstract.
#let verdict(s) = if has(s, "unbeaten") and entrants(s).len() > 1 {
  let best = value(s, "unbeaten")
  if best.len() == 0 [
    #s.title has no best choice#if cycle(s).len() > 0 [: each can be beaten, and the longest cycle of
    beating has length #num(s, "longest_cycle")].
  ] else if best.len() == entrants(s).len() [
    In #s.title, no choice has an edge over another.
  ] else [
    In #s.title, nothing beats #listed(best, most: 4, last: " or ").
  ]
}

#let _cycles(s) = {
  let names = cycle(s)
  if not has(s, "cycle") [
    The longest cycle is not given (#raw-fact(s, "cycle").reason).
  ] else if names.len() == 0 [There is no cycle.] else if names.len() > 16 [
    The longest cycle has length #num(s, "longest_cycle").
  ] else [
    The longest cycle has length #num(s, "longest_cycle"): #arrows(names).
  ]
}

#let _mix(s) = {
  let names = entrants(s)
  if names.len() == 0 or not has(s, "equilibrium/" + names.first()) { return }
  let used = names.filter(name => exactly(s, "equilibrium/" + name) != "0")
  let weights = used.map(name => exactly(s, "equilibrium/" + name))
  [Against an opponent who cannot see the choice, a random one is safe: nothing beats the mixed strategy that ]
  if weights.dedup().len() == 1 and none not in weights [
    takes #if used == names [every choice] else { listed(used, most: 8) } equally often.
  ] else if used.len() <= 6 [
    takes #listed(used.map(name => [#name with probability #frac(s, "equilibrium/" + name)])).
  ] else [
    #if names.len() <= 16 [#see-tab(s, "replies") gives] else [replies.csv gives], which uses
    #used.len() of the #names.len() choices.
  ]
}

/// The answer to "which should one choose?", with its figures and tables. `noun` names an entrant.
#let who-beats-whom(s, noun, first: true, table: true) = {
  let names = entrants(s)
  if names.len() == 1 { return [With only one #noun there is no contest.] }
  if first { definition }
  if has(s, "unbeaten") {
    let best = value(s, "unbeaten")
    if best.len() == 0 [
      Every #noun is beaten by another, so whoever chooses second has the edge. #_mix(s)
    ] else if best.len() == names.len() [No #noun beats another.] else [
      No #noun beats #listed(best, most: 8, last: " or ").
    ]
    if names.len() != 2 { _cycles(s) }
  } else [Who beats whom is #raw-fact(s, "unbeaten").reason.]
  let drawn = ("graph", "odds").filter(name => has-fig(s, name))
  if drawn.len() > 0 {
    [ ] + cited-fig(s, drawn)[who beats whom][
      #if "graph" in drawn { s.figures.graph.alt }
      In the heat map, blue favours the row and red the column.
    ]
  }
  if table and has-tab(s, "odds") and names.len() <= 8 { [ ] + cited-tab(s, "odds")[the probabilities] }
  if has-tab(s, "replies") and names.len() in range(7, 17) { [ ] + cited-tab(s, "replies")[the best replies] }
}
