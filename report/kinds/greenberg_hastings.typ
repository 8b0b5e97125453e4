#import "/lib.typ": *
#import "/parts/process.typ" as process: torus

#let finding(s) = none

#let rule(s) = [
  Each cell of a #torus(s), a grid whose opposite edges are joined, is at rest, excited, or recovering, and all change together. A resting cell
  fires if at least #s.rules.threshold of its #if s.rules.neighbourhood == "moore" [eight] else [four] neighbours
  #plural(s.rules.threshold, "is", many: "are") excited. It is excited for one step, recovers for #(s.rules.states - 2), and then rests again.
]

#let outcome(s) = if not has(s, "period") [
  No state of the grid was found to repeat in the steps that were searched.
] else if value(s, "dies_out") [
  Every cell is at rest for good after #amount(s, "transient", "step").
] else [
  The activity never dies: from step #num(s, "transient") on, the whole grid repeats every #num(s, "period") steps.
]

#let colours = [Excited cells are red, recovering ones fade through blue, and resting ones are white.]

#let run(s) = [
  The start is #if s.rules.start == none [a given grid] else {
    (spark: [one excited cell], broken_front: [a wave front with two free ends], random: [drawn at random, with seed #s.rules.seed]).at(s.rules.start)
  }. #outcome(s)
  #cited-fig(s, "run")[the run][The grid as it runs, and the number of excited cells. #colours]
]

#let section(s, first) = process.section(s, [#rule(s) #run(s)])
