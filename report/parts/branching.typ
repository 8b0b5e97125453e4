// Galton and Watson's family lines.

#import "/lib.typ": *

#let method = [
  Let $p_k$ be the probability of $k$ heirs, and $f(s) = sum_k p_k s^k$. A line is extinct by generation $n$ when
  the line of each of the founder's heirs is extinct within $n - 1$, and those lines are independent. So the
  probabilities $q_n$ obey
  $ q_0 = 0, quad q_n = f(q_(n-1)), $
  and they rise to the least solution of $f(q) = q$. If anyone can be childless, that is 1 exactly when the
  mean number of heirs, $f'(1)$, is 1 or less.
]

#let heirs(s) = listed(s.rules.offspring.pairs().map(((heirs, probability)) => [#heirs #plural(int(heirs), "heir") with probability
  #if probability.len() < 20 { probability } else [as given]]), most: 8)

#let is-certain(s) = exactly(s, "extinction_chance") == "1"
#let is-critical(s) = exactly(s, "mean_heirs") == "1"
#let is-immortal(s) = exactly(s, "extinction_chance") == "0"
