// Your own paper, in Typst. `chancework run` builds it as results/paper.pdf and results/paper.html.
// Facts, tables and figures are called by study and name, so they follow every edit of the board.

#import "/chancework.typ": *

#show: paper.with(title: "How long does my game last?", authors: ())

#changes-box()

= The board

#figure-of("my-board", "board", caption: [The board.], scale: 0.6)

= The answer

One player needs #fact("my-board", "expected_turns", digits: 5) turns on average, or exactly
#fraction("my-board", "expected_turns")

The shortest game takes #fact("my-board", "fewest_turns") turns, and
#percent("my-board", "finish_by_turn/10") of all games end within ten.
#if number("my-board", "median_turns") < number("my-board", "expected_turns") [
  The typical game is shorter than the average one.
]

#figure-of("my-board", "finish", caption: [The chance of finishing on each turn.])
#table-of("my-board", "finish")
