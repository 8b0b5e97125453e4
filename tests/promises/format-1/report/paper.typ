#import "/chancework.typ": *
#show: paper.with(title: "My garden", authors: (), abstract: [A short walk.])

Mean #fact("garden", "expected_turns", digits: 7); within three #percent("garden", "finish_by_turn/3", digits: 4);
doubled #(2 * number("garden", "fewest_turns")); simulated #fact("garden", "simulated_turns");
a turn of Pig #fact("pig", "expected_outcome", digits: 4).
#fraction("ruin", "expected_steps")
#figure-of("garden", "board", caption: [The board.], scale: 0.5)
#table-of("garden", "finish", caption: [The finish.])
