#import "/lib.typ": *
#import "/kinds/annealing.typ"
#import "/kinds/greenberg_hastings.typ" as excitable
#import "/kinds/voter.typ"

#let title = "Local rules: cooling, waves and opinions"
#let needs = (annealing: "annealing", greenberg-hastings: "greenberg_hastings", voter-small: "voter", voter-large: "voter")
#let opening(..) = none

#let _cooling(s) = {
  let success = "success_chance/" + str(s.rules.steps)
  let is-his = is-as-published(s, but: s.rules.keys().filter(key => key not in ("a", "b")))
  [
    Simulated annealing @kirkpatrick seeks the least value of a function by a random walk that is ever less willing to climb.
    #if has(s, success) and value(s, success) < 0.99 [Within a fixed number of steps it does not always find it.]
    We #if is-his [take] else [vary] the test function of Binous @binous-annealing, whose first term is garbled in our copy and is read here as a square.
    #annealing.account(s)
  ]
}

#let _makes-spirals(s) = (s.rules.start == "broken_front" and s.rules.threshold == 1
  and (..s.rules.size, s.rules.steps).all(extent => extent > 4 * s.rules.states) and equals(s, "period", s.rules.states))

#let _waves(s) = [
  The Greenberg–Hastings model @greenberg-hastings @baetens-excitable is an excitable medium that uses no chance at all.
  #excitable.rule(s)
  #if _makes-spirals(s) [
    A wave cannot turn back into the cells that recover behind it. So a
    lone spark sends out one ring, which dies where it meets itself. But start from a straight front half as long as the grid is wide, with its recovering rows behind it, and each free
    end curls round its own wake into a spiral (#see-fig(s, "run")). #excitable.outcome(s)

    #fig(s, "run")[The ring from a lone spark, and then a broken front that winds into two spirals. #excitable.colours
      Below, the excited cells of the broken front are counted.]
  ] else { excitable.run(s) }
]

#let _forms-clusters(s) = (s.rules.grid == none and s.rules.size.all(side => side >= 20)
  and has(s, "disagreement/10") and value(s, "disagreement/10") < value(s, "disagreement/0"))

#let _opinions(few, many) = {
  let rows = few.rules.grid
  [
    The voter model is due to Clifford and Sudbury @clifford-sudbury and to Holley and Liggett @holley-liggett. #voter.rule

    #if rows != none and rows.len() <= 6 and rows.first().len() <= 6 {
      let gap = if rows.flatten().any(name => name.clusters().len() > 1) { " " } else { "" }
      [Take a small grid first, with the rows #listed(rows.map(row => row.join(gap))).]
    }
    #voter.consensus(few)

    #if _forms-clusters(many) [
      On a #voter.torus(many) with #indices(many, "win_chance").len() opinions, scattered once at random, clusters form long before all agree (#see-fig(many, "run")). #voter.clusters(many)

      #fig(many, "run")[One run of the large grid. The clusters grow, but their borders stay ragged,
        so the share of neighbours that differ falls ever more slowly.]
    ] else [Now take another grid. #voter.consensus(many) #voter.clusters(many) #voter.run(many)]
  ]
}

#let sections(search, medium, few, many) = (
  section("Simulated annealing", about: (search,), () => _cooling(search),
    finding: () => annealing.finding(search), ours: [the parameters and the cooling of the annealing]),
  section("Waves in an excitable medium", about: (medium,), () => _waves(medium)),
  section("The voter model", about: (few, many), () => _opinions(few, many),
    ours: [the grids, starts and order of updates of the excitable medium and the voter model]),
)
