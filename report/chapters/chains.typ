// Markov chains given outright: letters, magic solids, a digraph, a parameter, and family lines.

#import "/lib.typ": *
#import "/parts/chain.typ"
#import "/parts/magic.typ"
#import "/parts/branching.typ"

#let title = "Markov chains: letters, solids and family lines"
#let needs = (
  alice-letters: "text", alice-punctuation: "text", magic-octahedron: "magic_graph", magic-heptahedron: "magic_graph",
  weighted-digraph: "chain", absorbing-chain: "chain", family-line: "branching", critical-line: "branching",
)

#let opening(..) = [
  Let $P_(i j)$ be the probability that a Markov chain steps from state $i$ to state $j$. If every state can reach every other, the long-run shares of time $pi$ are the one solution of
  $ pi P = pi, quad sum_i pi_i = 1. $
  The vector $pi$ is the _stationary distribution_. The _total variation distance_ between two distributions is the most by which they differ on any event.
]

#let _is-alice(s) = is-as-published(s, but: ("start",))

/// Why the chain of _Alice_ misses the frequencies. `three` has punctuation as a class, or is none.
#let _gaps(two, three) = {
  let classes = ("C", "V") + if three != none { ("P",) }
  let row(label, s, fact) = (label, ..classes.map(c => if has(s, fact + c) { num(s, fact + c, digits: 6) } else [–]))
  [
    Yet #num(two, "frequency/C", digits: 6) of the letters are consonants. The notebook remarks on the difference,
    and its cause is in the counting. Spaces and punctuation are not deleted; rather, every pair that holds one is
    dropped, and with it the step from one word to the next. Those #num(two, "gap_pairs") steps are not like the others:
    #pct(two, "gap_share/C/C", digits: 2) of them join two consonants, against
    #pct(two, "pair_share/C/C", digits: 2) within words. With them put
    back, the difference all but vanishes#if three != none [. It also vanishes when spaces and punctuation are a third class, P]
    (#ref(<tab:letter-shares>)). In an unbroken sequence every character but the two at the ends is entered once and
    left once, so the frequencies themselves very nearly balance the flows.

    #ruled(("Share", ..classes), (
      row([Long run, pairs within words], two, "stationary/"),
      row([Long run, pairs between words too], two, "joined_stationary/"),
      row([Frequency among letters], two, "frequency/"),
      ..if three != none { (row([Long run, three classes], three, "stationary/"), row([Frequency among all characters], three, "frequency/")) },
    ))[The shares of #if three != none [consonants, vowels and other characters] else [consonants and vowels] in _Alice_.
      Only the first chain, which drops pairs, misses the frequencies.] <tab:letter-shares>
  ]
}

#let _letters(two, three) = {
  let second = value(two, "eigenvalue/2")
  let is-drawn = has-fig(two, "approach")
  [
    Markov @markov-onegin sorted the letters of _Eugene Onegin_ into vowels and consonants, and counted which followed which.
    Pegg @pegg repeats the experiment on an abridged _Alice's Adventures in Wonderland_ @gutenberg-alice, with
    _y_ as a vowel. #if _is-alice(two) [Of its] else [Our counts are edited from his. Of our] #num(two, "pairs") pairs of neighbouring letters, a consonant (C) is followed by a vowel
    (V) #num(two, "count/C/V") times and by a consonant #num(two, "count/C/C") times; a vowel is followed by a
    consonant #num(two, "count/V/C") times and by a vowel #num(two, "count/V/V") times. So the chain leaves C
    with probability $a$ = #frac(two, "step_chance/1/C/V") and V with probability $b$ = #frac(two, "step_chance/1/V/C"). In
    the long run the two flows balance, and consonants have the share
    $b slash (a + b)$ = #frac(two, "stationary/C") ≈ #num(two, "stationary/C", digits: 6).
    The second eigenvalue, $1 - a - b$ ≈ #num(two, "eigenvalue/2", digits: 3),
    #if second == -1 [makes the two classes alternate for ever] else if second < 0 [is negative, so the probabilities swing
      about their limit as they settle] else if second > 0 [is positive, so the probabilities settle without a swing] else [lets the
      probabilities settle in one step]#if is-drawn [ (#see-fig(two, "approach"))].

    #if is-drawn {
      fig(two, "approach", if is-as-published(two) [The letter chain forgets its start. Left: the probabilities alternate about the dotted long-run
        shares. Right: their distance from those shares, in total variation, falls by the same factor at each step.] else [
        The letter chain, step by step. Left: the probabilities, with the long-run shares dotted. Right: their distance from those shares, in total variation.])
    }

    #if _is-alice(two) { _gaps(two, three) } else if has(two, "frequency/C") [Among the letters themselves, consonants have the share #num(two, "frequency/C", digits: 6).]
  ]
}

#let _is-solid(s) = is-as-published(s, but: ("one_way",))

/// Each graph with its name.
#let _solids(octa, hepta) = ((octa, "octahedron", "first graph"), (hepta, "heptahedron", "second graph")).map(((s, solid, graph)) => (
  s: s, name: if _is-solid(s) { solid } else { graph }))

#let _magic(octa, hepta) = {
  let (one, other) = _solids(octa, hepta).map(solid => solid.name)
  let replaced(s, solid, name) = [
    In place of the #solid, our #name has #amount(s, "states", "vertex", many: "vertices"), #counted(s.rules.edges.len(), "edge") and the sum
    #grouped(s.rules.sum)#if has(s, "labellings") [, and a complete search finds #amount(s, "labellings", "labelling")].
  ]
  let share(s) = frac(s, "stationary/" + magic.directed(s).first())
  [
    A labelling of a graph's edges with different positive integers is _magic_ if they add up to the same sum at every
    vertex. The notebook shows an octahedron with sum 26 and an asymmetric heptahedron with
    sum 24. We search for such labellings (#see-fig(octa, "labelling")).
    #if _is-solid(octa) [
      The octahedron's labels must be 1 to 12, and a complete search finds #num(octa, "labellings") labellings, or
      #num(octa, "distinct_labellings") apart from its #num(octa, "symmetries") symmetries.
    ] else { replaced(octa, "octahedron", one) }
    #if _is-solid(hepta) [
      For the heptahedron we take a solid with seven vertices and no symmetry at all. Its labels cannot be 1 to 12,
      which add up to 78 where 84 is needed, but there are #num(hepta, "labellings") labellings with larger ones.
    ] else { replaced(hepta, "heptahedron", other) }

    #fig(octa, ("labelling", (hepta, "labelling")), scale: 0.9)[The edges of the #one and of #if _is-solid(hepta) [a] else [the] #other. The labels
      add up to #octa.rules.sum and to #hepta.rules.sum at every vertex. The red edge is the one that is made one-way.]

    #magic.uniform Whatever the labelling, then, each vertex gets #share(octa) of the time on the
    #one and #share(hepta) on the #other.
  ]
}

#let _one-way(octa, hepta) = {
  let (first, second) = _solids(octa, hepta)
  let tallied = (first, second).filter(solid => magic.is-tallied(solid.s))
  let how-many(..facts) = {
    let shares = tallied.map(((s,)) => facts.pos().map(fact => value(s, fact) / value(s, "labellings"))).flatten().dedup()
    if shares == (1,) { "all" } else if shares == (0,) { "none" } else { "some" }
  }
  let rows((s, name)) = magic.tally-rows(s).map(row => (upper(name.first()) + name.slice(1), row.first(), num(s, "labellings"), ..row.slice(1)))
  let readings = ("renormalize", "hold", "double")
  let sink = magic.directed(octa).last()
  let shares = readings.map(reading => "one_way_stationary/" + reading + "/" + sink)
  [
    #magic.readings(octa)
    #if magic.directed(hepta) != magic.directed(octa) [On the #second.name the source is #magic.directed(hepta).first() and the sink #magic.directed(hepta).last().]
    The notebook finds that the source becomes the least visited vertex and the sink the most.
    #if tallied != () [
      We solve the walk exactly for every labelling #if tallied.len() == 1 [of the #tallied.first().name] under each reading (#ref(<tab:one-way-tally>)). For this edge the first half
      #if how-many(..readings.map(reading => "source_least/" + reading)) == "all" [holds in every labelling] else [does not always hold]. The second
      holds in #how-many("sink_most/hold") #if how-many(..readings.map(reading => "source_least/" + reading)) != "all" [of the labellings] if the walker stays put,
      in #how-many("sink_most/double") if the weight is doubled, and in #how-many("sink_most/renormalize") if it is dropped.
    ]
    #if has(octa, ..shares) [
      On our #first.name the sink's share goes from #num(octa, "stationary/" + sink) to #listed(shares.map(num.with(octa))) in the three cases.
    ]

    #if tallied != () [
      #ruled((if (octa, hepta).all(_is-solid) { "Solid" } else { "Graph" }, "Claim", "Labellings", ..magic.tally-columns), tallied.map(rows).join(),
        left: (true, true, false, false, false, false))[The number of labellings for which each claim holds.
        #if tallied.any(((s,)) => readings.map(reading => value(s, "sink_most/" + reading)).dedup().len() > 1) [Whether the
        sink is visited most depends on what becomes of its lost weight.]] <tab:one-way-tally>
    ]
  ]
}

#let _digraph(s) = {
  let states = indices(s, "incoming")
  let extreme(fact, pick) = {
    let most = pick(..states.map(state => value(s, fact + state)))
    states.filter(state => value(s, fact + state) == most)
  }
  let vertices(names) = [#plural(names.len(), "vertex", many: "vertices") #listed(names)]
  let is-right(pick) = extreme("incoming/", pick) == extreme("stationary/", pick)
  let puts(pick, place) = [#if is-right(pick) [rightly] puts #vertices(extreme("incoming/", pick))
    #place#if not is-right(pick) [, where the truth is #vertices(extreme("stationary/", pick))]]
  let is-even = extreme("stationary/", calc.max) == states
  let has-cycle = chain.shows-round-trip(s) and value(s, "hamiltonian_cycle") != ()
  [
    #if not is-even [Without magic the shares are uneven.] The notebook poses a weighted digraph, asks for a Hamiltonian cycle, and guesses
    the most and least visited vertices from the weights that enter them. In
    #see-fig(s, "graph") the weights that leave each vertex are the probabilities of a walk's next step#if has-cycle [, and the cycle, which meets every vertex once, runs through #listed(value(s, "hamiltonian_cycle"), most: states.len() + 1)].

    #fig(s, "graph", scale: 0.92)[A weighted digraph#if has-cycle [, with its Hamiltonian cycle in blue]. The heaviest incoming
      weights are at #vertices(extreme("incoming/", calc.max)).]

    The guess is the distribution one step after a uniform start, so it treats all vertices as equally busy. In our digraph
    #if is-even [they are, and the guess is right] else [it #puts(calc.min)[last], #if is-right(calc.min) == is-right(calc.max) [and] else [but] it #puts(calc.max)[first]]
    (#ref(<tab:guess>)). What counts is the weight of each incoming edge times the share of the vertex that it comes from.

    #ruled(("Vertex", ..states), (
      ("Guess", ..states.map(state => fixed(s, "incoming/" + state, 4))),
      ("Long run", ..states.map(state => fixed(s, "stationary/" + state, 4))),
    ))[The share of time at each vertex of the digraph: the guess from incoming weights, and the truth.] <tab:guess>
  ]
}

/// The denominator of a formula, if it holds the parameter.
#let _denominator(text) = { let found = text.match(regex("/\\(([^()]*p[^()]*)\\)$")); if found != none { found.captures.first() } }

#let _parameter(s) = {
  let (start, targets) = (s.rules.start.keys().first(), s.rules.targets)
  let (ending, steps) = ("absorb_chance/" + targets.first(), state => "expected_steps_from/" + state)
  let text(name) = raw-fact(s, name).formula
  let is-his = s.rules.transitions.at("2", default: none) == ("1": "p", "3": "1 - p")
  let denominators = value(s, "transient_states").map(state => text(steps(state))).filter(formula => "p" in formula).map(_denominator)
  [
    An interactive program by Benulis @benulis has an absorbing chain in which state 2 leads to state 1 with a probability $p$, set
    by a slider, and otherwise to state 3. #see-fig(s, "graph") shows #if is-his [such a chain] else [another chain with a parameter $p$]. Its
    fundamental matrix $(I - T)^(-1)$, where $T$ holds the moves among the states that do not absorb, can be
    found with $p$ left as a letter, which gives every position of the slider at once. From state
    #start the chain ends in state #targets.first() with probability #formula(s, ending), after
    #formula(s, "expected_steps") #if text("expected_steps") == "1" [step] else [steps] on average. At $p$ = #s.rules.parameters.p these are
    #frac(s, ending) and #frac(s, "expected_steps").

    #fig(s, "graph", scale: 0.92)[An absorbing chain. The walk ends #listed(targets.map(end => [in state #end]), last: " or "), and meets only the states that its start can reach.]

    #ref(<tab:slider>) gives the time from every state#if has-fig(s, "parameter-1") [, and #see-fig(s, "parameter-1") shows the whole range of $p$].
    #if denominators.len() > 1 and denominators.dedup().len() == 1 and none not in denominators [All the
      formulas that depend on $p$ share one denominator, which comes from the determinant of $I - T$.]

    #ruled(("From state", "Mean steps", [At $p$ = #s.rules.parameters.p]), left: (true, true, false),
      value(s, "transient_states").map(state => (state, formula(s, steps(state)), frac(s, steps(state)))), fold: 2)[The mean steps to
      absorption, as formulas in $p$.] <tab:slider>

    #if has-fig(s, "parameter-1") {
      let is-known = is-his and targets.first() == "1" and (ending, "expected_steps").map(text) == ("3*p/(4*p + 1)", "3*(4*p + 7)/(4*p + 1)")
      fig(s, "parameter-1")[The answers from state #start. #if is-known [A wider exit at state 2 makes state 1
        likelier and the walk shorter.] The dotted line marks $p$ = #s.rules.parameters.p.]
    }
  ]
}

#let _families(three, two) = {
  let has-three = three.rules.offspring == ("0": "1/8", "1": "3/8", "2": "3/8", "3": "1/8")
  let has-two = two.rules.offspring == ("0": "1/4", "1": "1/2", "2": "1/4")
  let other(s, which) = [
    In #which family, let each member have #branching.heirs(s). The mean is #frac(s, "mean_heirs"), and the line
    #if branching.is-certain(s) [dies out for certain] else if branching.is-immortal(s) [never dies out] else [dies out with probability #frac(s, "extinction_chance")]]
  [
    Galton asked in 1873 how often the family lines of the English peerage die out, and Watson took the question up @watson-galton. #branching.method

    #if has-three [
      Let each child carry on the name with probability 1/2. With three children to a family the mean number of
      heirs is #frac(three, "mean_heirs"), and the line dies out with probability $sqrt(5) - 2$ ≈
      #num(three, "extinction_chance", digits: 10). Most of that risk comes early: the probability is already
      #num(three, "extinct_by/3") by the third generation.
    ] else [#other(three)[one].]
    #if has-two [
      With two children#if not has-three [, of whom each carries on the name with probability 1/2,] the mean is #num(two, "mean_heirs"), the
      critical case. The expected size of the family never changes, and yet it dies out for certain, though slowly: with
      probability #pct(two, "extinct_by/10") by generation 10, and only #pct(two, "extinct_by/100") by generation 100
    ] else { other(two)[another] }
    (#see-fig(three, "staircase")).

    #fig(three, ("staircase", (two, "staircase")), scale: 0.9)[The staircase $q_n = f(q_(n-1))$ for #if has-three and has-two [three children and for two] else [the two families].
      #if has-three [On the left the curve crosses the diagonal, and the steps reach the crossing fast.]
      #if has-two [On the right #if has-three [it only touches] else [the curve only touches the diagonal], at 1.]]
  ]
}

#let sections(two, three, octa, hepta, digraph, slider, family, critical) = {
  let punctuated = if _is-alice(two) and _is-alice(three) { three }
  (
    section("Consonants and vowels", about: (two, punctuated).filter(s => s != none), () => _letters(two, punctuated),
      given: (
        "the letters are sorted into consonants and vowels": () => is-as-published(two, but: ("start", "counts", "characters", "across_gaps")),
        "a consonant can follow a vowel, and a vowel a consonant": () => ("C/V", "V/C").all(pair => has(two, "step_chance/1/" + pair) and value(two, "step_chance/1/" + pair) > 0),
      ),
      finding: () => if _is-alice(two) [Markov's chain of the letters in _Alice_ gives consonants #pct(two, "stationary/C") of the time, not their
        frequency of #pct(two, "frequency/C"), because it drops the pairs between words.]),
    section("A walk on a magic solid", about: (octa, hepta), () => _magic(octa, hepta),
      ours: if (octa, hepta).all(_is-solid) [the labels of the magic solids and the shape of the heptahedron] else [the magic graphs and their labels]),
    section("The effect of one directed edge", about: (octa, hepta), () => _one-way(octa, hepta)),
    section("Incoming weights and the long run", about: (digraph,), () => _digraph(digraph), ours: [the weighted digraph], given: (
      "the digraph is small enough to draw": () => has-fig(digraph, "graph"),
      "the long run of the walk does not depend on its start": () => equals(digraph, "closed_classes", 1),
      "the walk has no end, and a share of the time at each vertex": () => indices(digraph, "incoming").len() == value(digraph, "states")
        and indices(digraph, "incoming").all(state => has(digraph, "incoming/" + state, "stationary/" + state)),
    )),
    section("An absorbing chain with a parameter", about: (slider,), () => _parameter(slider), ours: [most of the absorbing chain with a slider], given: (
      "the chain has one parameter, p": () => slider.rules.parameters.keys() == ("p",),
      "the chain has one start": () => slider.rules.start != none and slider.rules.start.len() == 1,
      "the chain surely ends in one of the absorbing states that it names": () => slider.rules.targets != none and chain.is-absorbing(slider)
        and equals(slider, "closed_classes", slider.rules.targets.len()) and slider.rules.targets.all(end => end not in value(slider, "transient_states")),
      "the chain is small enough to draw, and its formulas to print": () => has-fig(slider, "graph") and ("absorb_chance/" + slider.rules.targets.first(), "expected_steps",
        ..value(slider, "transient_states").map(state => "expected_steps_from/" + state)).all(chain.has-formula.with(slider)),
    )),
    section("The extinction of family lines", about: (family, critical), () => _families(family, critical), ours: [the two family lines]),
  )
}
