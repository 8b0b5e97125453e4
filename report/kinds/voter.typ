#import "/lib.typ": *
#import "/parts/process.typ" as process: samples, torus

#let finding(s) = if has(s, "expected_steps") [
  Voters on a #torus(s) agree after #num(s, "expected_steps") steps on average.
]

#let rule = [
  The voters are the cells of a grid whose opposite edges are joined, so that each has four
  neighbours: above, below, left and right. Each holds an opinion. At each step one random cell copies a random
  neighbour, and a _sweep_ is as many steps as there are cells. Across any border, either side is as
  likely to copy the other, so the expected number who hold an opinion never changes. In the end all
  agree, and so each opinion wins with probability equal to its share at the start.
]

#let consensus(s) = {
  let names = indices(s, "win_chance")
  let wins = names.slice(0, calc.min(6, names.len())).map(name => [#frac(s, "win_chance/" + name) for #name])
  if s.rules.grid == none [The opinions are scattered at random, with seed #s.rules.seed. ]
  [On this #torus(s) the probability of winning is #listed(wins)#if names.len() > 6 [, among others].]
  if not has(s, "expected_steps") { return }
  if raw-fact(s, "expected_steps").grade == "simulated" [
    The grid is too large to solve exactly, and in #samples(s, "expected_steps") simulated runs all agree after #num(s, "expected_steps") steps on average.
  ] else if value(s, "expected_steps") == 0 [ All agree from the start.] else [
    Given that an opinion wins, its territory is a Markov chain, however many opinions there are, and the symmetries of the torus keep that chain small.
    Solving it shows that all agree after #num(s, "expected_steps", digits: 6) steps on average#if has(s, "simulated_steps") [, and
    #samples(s, "simulated_steps") simulated runs give #num(s, "simulated_steps")].
  ]
}

#let clusters(s) = {
  let last = indices(s, "disagreement").filter(n => has(s, "disagreement/" + n)).map(int).sorted().at(-1, default: 0)
  if last > 0 [
    Traced back in time, the opinions of two neighbours make random walks that merge when they meet,
    so the probability that they differ needs no simulation. It is #pct(s, "disagreement/0") at
    the start and about #pct(s, "disagreement/" + str(last)) after #counted(last, "sweep").
  ]
}

#let run(s) = cited-fig(s, "run")[one run][One run, and the share of neighbours that differ in it, beside the expected share.]

#let section(s, first) = process.section(s, [
  #if first { rule }

  #consensus(s)
  #clusters(s)
  #run(s)
], "comparison")
