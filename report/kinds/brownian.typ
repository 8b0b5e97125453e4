#import "/lib.typ": *
#import "/parts/process.typ" as process: given, samples

#let finding(s) = none

#let _growth(s) = {
  let last = str(s.rules.steps)
  [With $D$ = #given(s.rules.diffusion) #if s.rules.dimensions > 1 [in #grouped(s.rules.dimensions) dimensions] else [on a line], the mean squared distance at
    $t$ = #grouped(last) is #num(s, "mean_square/" + last), and #samples(s, "simulated_square/" + last) simulated
    paths give #num(s, "simulated_square/" + last) (#see-fig(s, "paths")).]
}

#let _ordinary(s, first) = [
  #if first [A particle in Brownian motion is moved by independent normal kicks. Their variances add, so along
  each axis its mean squared displacement grows as $2 D t$, where $D$ is the diffusion constant.
  That is Einstein's law.] #_growth(s)

  #fig(s, "paths")[A few paths along one axis, with a band of $plus.minus sqrt(2 D t)$, and the
    mean square, which rises with slope 1 on log scales.]
]

#let _fractional(s, first) = [
  #if first [Fractional Brownian motion keeps the kicks normal and gives up their independence. With a Hurst
  exponent $H$ between 0 and 1, the positions at two times have the covariance
  $ D (s^(2H) + t^(2H) - abs(t - s)^(2H)), $
  so the mean square grows as $2 D t^(2H)$ along each axis, and successive steps have the correlation
  #box($2^(2H - 1) - 1$).] Here $H$ = #given(s.rules.hurst), and #if first [that correlation] else [the correlation of successive steps] is #num(s, "correlation/1"):
  a path tends to #if value(s, "correlation/1") > 0 [keep its direction] else [turn back].
  The simulation finds #num(s, "simulated_correlation/1"). #_growth(s)
  #if first [The paths have exactly this covariance: that of their steps is set in a circulant matrix, whose
  square root is taken by the Fourier transform.]

  #fig(s, "paths")[The same noise at three Hurst exponents, each path divided by its final standard
    deviation: the higher $H$, the smoother the path. The mean square rises with slope $2H$.]
]

#let is-ordinary(s) = s.rules.hurst == "1/2"
#let account(s, first: true) = if is-ordinary(s) { _ordinary(s, first) } else { _fractional(s, first) }

#let section(s, first) = process.section(s, account(s), "comparison")
