#import "/lib.typ": *
#import "/kinds/random_walk.typ"
#import "/kinds/brownian.typ"

#let title = "Random walks and diffusion"
#let needs = (random-walk: "random_walk", brownian: "brownian", fractional-brownian: "brownian")

#let opening(..) = [
  The notebook goes from games to the processes on which probability theory grew up: the random walk, the Brownian motion of
  Einstein @einstein, and the fractional Brownian motion of Mandelbrot and Van Ness @mandelbrot-van-ness.
]

#let sections(walk, one, other) = {
  let motion(s) = if brownian.is-ordinary(s) { "Brownian motion" } else { "Fractional Brownian motion" }
  let is-new = motion(one) != motion(other)
  (
    section("The distance that a random walk covers", about: (walk,), () => random_walk.account(walk, true),
      finding: () => random_walk.finding(walk), ours: [the lattice of the random walk]),
    section(motion(one), about: (one,), () => brownian.account(one), ours: [the parameters of the Brownian motions]),
    section(motion(other) + if not is-new { ", a second example" }, about: (other,), () => brownian.account(other, first: is-new)),
  )
}
