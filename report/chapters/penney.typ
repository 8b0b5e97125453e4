// Penney's game, with a coin and with a four-sided die.

#import "/lib.typ": *
#import "/parts/contest.typ": *
#import "/parts/patterns.typ"

#let title = "Penney’s game"
#let needs = (
  "penney-3": "patterns", "penney-4": "patterns", "penney-5": "patterns",
  "penney-pair": "patterns", "four-sided-die": "patterns", "four-sided-race": "patterns",
)

#let _is-fair(s) = s.rules.letters == (H: "1/2", T: "1/2")
#let _is-example(pair) = _is-fair(pair) and entrants(pair).sorted() == ("HH", "TH")
#let _tosses(s) = spelled(s.rules.length)

#let opening(three, four, five, pair, ..) = [
  Two players each name a word of heads and tails, and a fair coin is tossed until one of the
  words appears. Penney's game @penney looks even, since all words of one length are equally likely
  at any one place. It is not. HH can come before TH only on the first two tosses, so TH
  #if _is-example(pair) [wins with probability #frac(pair, "beats/TH/HH")] else [usually wins]. With longer words there is no best choice at all. #definition
]

// From here on, a game that is no longer the one that the prose knows is passed as none.

#let _replies(three, longer) = {
  let across(heading, cell) = (heading, ..entrants(three).map(cell))
  let reply(word) = value(three, "best_reply/" + word).first()
  [
    Whichever word of three tosses the first player names, the second can beat it
    (@penney-odds and @penney-replies), with a probability of at least #frac(three, "reply_guarantee").
    #if longer != () [
      Longer words help the first player only a little. The second is still sure of #frac(longer.first(), "reply_guarantee") with
      #_tosses(longer.first()) tosses#for s in longer.slice(1) [, and of #frac(s, "reply_guarantee") with #_tosses(s)].
    ]

    #ruled(
      across([], word => word),
      entrants(three).map(row => across(row, column => if row == column { "" } else { frac(three, odds(row, column)) })),
    )[Penney's game with three tosses: the probability that the word of the row appears before the word of the column.] <penney-odds>

    #ruled(
      across([First player], word => word),
      (
        across([Best reply], reply),
        across([Probability that it wins], word => frac(three, odds(reply(word), word))),
        across([Mean wait for the first word], word => num(three, "wait/" + word)),
      ),
    )[The best reply to each word of three tosses, and the tosses that the word needs on average
      when it has no rival.] <penney-replies>
  ]
}

#let _overlaps(three, four, five) = {
  let (games, drawn) = ((three, four, five), (four, five)).map(some => some.filter(s => s != none))
  [
    The odds come from the ways in which words overlap. #patterns.conway Conway's formula was reported by Gardner @gardner-penney, and
    Guibas and Odlyzko @guibas-odlyzko give a general theory. The odds here come from the formula#if games != () and games.all(is-checked) [, and
    a sample of the races, solved as chains, gave the same].
    #if four != none [For example, THHT comes before HTHT with probability #frac(four, "beats/THHT/HTHT").]
    #if drawn != () [
      #see-fig(drawn.first(), "odds") shows the overlaps at work.

      #fig(drawn.first(), drawn.map(s => (s, "odds")))[Penney's game with #_tosses(drawn.first()) tosses#for s in drawn.slice(1) [ and with #_tosses(s)]. Blue favours the row, and every column has a blue cell, so
        every word can be beaten. The strong slanting bands are the pairs in which one word, less its first toss, begins the other.]
    ]

    #if four != none {
      let (winner, loser) = value(four, "slow_winner")
      [The quicker word need not win. #patterns.paradox(four, (winner, loser), "tosses")]
      if loser.starts-with(winner.slice(1)) [ Whenever it
        does, #loser is one toss from finishing, and a mean wait takes no account of how narrowly a race
        is lost.]
    }
  ]
}

#let _cycles(three, four, five, die) = {
  let drawn = (four, die).filter(s => s != none)
  let side(words) = if drawn.len() == 2 [#words: ] else [It shows ]
  [
    #if three != none [
      With three tosses the longest cycle has #num(three, "longest_cycle") words, #arrows(cycle(three)),
      so the notebook is right that there is none of six.
    ]
    #if four != none [
      With four tosses, one cycle passes through all #num(four, "longest_cycle") words other than HHHH and TTTT (#see-fig(four, "graph"))#if five != none [, and
      with five through all #num(five, "longest_cycle") that hold both a head and a tail].
    ] else if five != none [With five tosses, one cycle passes through all #num(five, "longest_cycle") words that hold both a head and a tail.]

    #if die != none [
      #if (four, five) != (none, none) [A die behaves differently. Roll one] else [Roll a die] with four sides, and let the words be two different faces.
      Then $a b$ beats $b c$, with probability #frac(die, "beats/12/23"), whenever $a$, $b$ and $c$ differ,
      and all other pairs are even. The arrows are the edges of a cuboctahedron#if four == none [ (#see-fig(die, "graph"))], provided that the
      doubles 11 to 44 are left out, which the notebook leaves unsaid. An exhaustive search confirms
      that no cycle passes through all twelve words: the longest has #num(die, "longest_cycle").
    ]

    #if drawn != () {
      fig(drawn.first(), drawn.map(s => (s, "graph")))[Each arrow leads from a word to one that it beats, and a
        longest cycle is in blue. #if four != none [#side[Left]four tosses of a coin, with the other best replies in grey.]
        #if die != none [#side[Right]two rolls of a four-sided die, with the whole cuboctahedron laid flat.]]
    }
  ]
}

#let _three-at-once(s, die) = [
  When three words race at once, the odds of the pairs mislead. Let 12, 23 and 34 race on #if die != none [the same] else [a four-sided] die. Head to head, 23 beats 34, with probability
  #frac(s, "beats/23/34"). But 12 often arrives one roll ahead of 23, which comes last in the race
  of all three. The probabilities are #listed(entrants(s).map(word => [#frac(s, "win_chance/" + word) for #word])),
  after #frac(s, "expected_turns") rolls on average.
]

#let sections(..studies, pair, rolls, race) = {
  let (three, four, five) = studies.pos().zip((3, 4, 5)).map(((s, length)) => if _is-fair(s) and s.rules.length == length { s })
  let die = if is-as-published(rolls) { rolls }
  let some(..games) = games.pos().filter(s => s != none)
  let with-cycles = some(three, four, five, die)
  (
    section("The best reply to each word", about: some(studies.pos().first(), four, five, if _is-example(pair) { pair }), () => _replies(three, some(four, five)),
      given: ("the players choose among all words of three tosses of a fair coin": () => three != none),
      finding: () => [In Penney's game with three tosses, the second player can always win with probability #frac(three, "reply_guarantee") or more.]),
    section("Conway's formula for the odds", about: some(four, five), () => _overlaps(three, four, five)),
    section("The longest cycles", about: if with-cycles == () { (..studies.pos(), rolls) } else { with-cycles }, () => _cycles(three, four, five, die),
      given: ("the words are all those of three, four or five tosses of a fair coin, or of two different faces of a four-sided die": () => with-cycles != ())),
    section("A race of three words", about: (race,), () => _three-at-once(race, die), ours: [the three words that race on a four-sided die], given: (
      "a fair die with four sides is rolled": () => race.rules.letters == ("1": "1/4", "2": "1/4", "3": "1/4", "4": "1/4"),
      "the words in the race are 12, 23 and 34": () => entrants(race).sorted() == ("12", "23", "34"),
    )),
  )
}
