#import "/lib.typ": *
#import "/parts/process.typ" as process: given

#let finding(s) = none

#let statements = [
  Kolmogorov's axioms ask three things of a probability: it is never negative, it is 1 for the certain event, and it adds
  over countably many disjoint events. Three classical inequalities follow. For a quantity $X$ with mean $mu$ and
  variance $sigma^2$, any $a > 0$ and any $0 < j < k$,
  $ P(X >= a) <= mu / a, quad P(abs(X - mu) >= a) <= sigma^2 / a^2, quad
    (E abs(X)^j)^(1 \/ j) <= (E abs(X)^k)^(1 \/ k). $
  They are Markov's, Chebyshev's and Lyapunov's. Markov's needs $X$ never to be negative: a fair
  choice of $plus.minus 1$ has mean 0, yet reaches 1 half the time.
]

/// What completes "Let X" for a distribution that is given outright.
#let listed-law(s) = {
  let chances = s.rules.distribution.pairs().filter(((_, chance)) => chance != "0")
  if chances.len() > 8 [have a given distribution on #counted(chances.len(), "value")] else [
    be #listed(chances.map(((x, chance)) => [#given(x) with probability #given(chance)]))]
}

/// The furthest threshold at which the tail is known.
#let _furthest(s, tail, bound) = indices(s, tail).filter(at => has(s, tail + "/" + at) and is-stored(s, bound + "/" + at)).at(-1, default: none)

#let _endless(s) = {
  let level = _furthest(s, "tail", "markov_bound")
  [The game may never end, so $X$ can be infinite, and its mean and all its norms are infinite.]
  if level != none [ It is #given(level) or more with probability #frac(s, "tail/" + level, digits: 3).]
  [ Markov's inequality then says nothing, and Chebyshev's has no finite mean to measure from.]
}

/// The furthest tails that are stored, against their bounds, and the norms.
#let account(s) = {
  if not has(s, "mean") { return [The game is too large for its mean length to be found.] }
  if not is-finite(s, "mean") { return _endless(s) }
  let (level, away) = (_furthest(s, "tail", "markov_bound"), _furthest(s, "deviation_tail", "chebyshev_bound"))
  let top = indices(s, "norm").filter(order => has(s, "norm/" + order)).last()
  [$X$ has mean #frac(s, "mean")#if has(s, "variance") [ and variance #frac(s, "variance")].]
  if level != none [
    It is #given(level) or more with probability #frac(s, "tail/" + level, digits: 3)#if has(s, "markov_bound/" + level) [,
    where Markov allows #frac(s, "markov_bound/" + level, digits: 3).] else [, but it can be negative, so Markov's inequality does not apply.]
  ] else if s.rules.length_of != none [ The game is too long for its far tail to be computed.] else if value(s, "moment/1") > 0 [
    It can be negative, so Markov's inequality does not apply.]
  if away != none and has(s, "chebyshev_bound/" + away) [
    It is #given(away) or more from its mean with probability #frac(s, "deviation_tail/" + away, digits: 3), where
    Chebyshev allows #frac(s, "chebyshev_bound/" + away, digits: 3).
  ]
  if top == "1" { return }
  if value(s, "norm/1") == value(s, "norm/" + top) [ Lyapunov's norms stay at #num(s, "norm/1") up to order #top.] else [
    Lyapunov's norms rise from #num(s, "norm/1") at order 1 to #num(s, "norm/" + top) at order #top.
  ]
}

/// Whether the figure has its panels of "bounds" or of "norms", as its description tells.
#let draws(s, what) = has-fig(s, "bounds") and what in s.figures.bounds.alt

#let picture-of(s) = if has-fig(s, "bounds") {
  let (has-bounds, has-norms) = ("bounds", "norms").map(draws.with(s))
  let norms = [norms $(E abs(X)^k)^(1 \/ k)$]
  if has-bounds { cited-fig(s, "bounds")[how loose the bounds are][The true tails, under the bounds that apply#if has-norms [, and the #norms].] }
  else if has-norms { cited-fig(s, "bounds")[the norms][The #norms.] }
  else { cited-fig(s, "bounds")[the tail][The true tail, which no bound limits.] }
}

#let section(s, first) = process.section(s, [
  #if first { statements }

  #if s.rules.length_of == none [Let $X$ have the given distribution.] else [
    Let $X$ be the length of the game, in steps of its chain.]
  #account(s)
  #picture-of(s)
], "tails", "moments")
