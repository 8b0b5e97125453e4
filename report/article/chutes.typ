// Chutes and Ladders: its length, what each jump is worth, and its variants.

#import "/lib.typ": *
#import "/parts/board.typ"
#import "/parts/race.typ"
#import "/parts/worth.typ"

#let _ours() = study-of("chutes-and-ladders", "board")
#let _variants() = ("chute-at-47", "overshoot", "bounce", "family-rules").map(name => study-of(name, "board")).filter(s => s != none)

/// A project of someone else's may well have a board of this name, but not these companions.
#let is-present() = _ours() != none and _variants().len() >= 3

#let _is-as-listed(s) = s.edited_keys.all(key => key not in ("squares", "jumps"))
#let _cheteyans-mean = 25.81
#let _turns = (1, 2, 3, 5, 7, 8, 9, 10, 15, 20, 25, 30, 40, 50, 75, 100)

/// `after-others` says that the printed lengths have just been given, and ours among them unless it is edited.
#let summary(after-others) = {
  let s = _ours()
  let game = if is-as-published(s) [the game] else [our edited game]
  if after-others and is-as-published(s) { return }
  if race.ends(s) [One player needs #amount(s, "expected_turns", "turn", digits: 6) on average for #game. ] else [
    One player finishes #game with probability #pct(s, "finish_chance") only, so its mean length is infinite. ]
}

#let prior-work = [
  Daykin, Jeacocke and Neal @daykin brought Markov chains to Snakes and Ladders, as the game is called in Britain, in 1967.
  In 1993 Althoen, King and Schilling @althoen found the exact mean length for a board that is attributed to Milton Bradley, and
  Gadbois @gadbois gave an analysis of his own. Cheteyan, Hengeveld and Jones @cheteyan asked which spinner would
  end it soonest. Later computations have appeared on the web, among them an unsigned note with a program in
  Maple @maple-note and a notebook by VanderPlas @vanderplas.
]

#let opening() = {
  let s = _ours()
  let origin = if _is-as-listed(s) [is the one that is listed in the Maple note @maple-note, on data from David L. Morgan and Todd Neller] else [
    differs from the one that is listed in the Maple note @maple-note]
  [
    = Chutes and Ladders <chutes>

    Our board#if has-fig(s, "board") [ (#see-fig(s, "board"))] #origin.
    #if _is-as-listed(s) and not is-as-published(s) [We have changed its rules.]
    #board.rules(s) We call ladders and chutes alike _jumps_, and write $i$→$j$ for one that leads from square $i$ to square $j$.
    #for (word, sign) in (("ladder", 1), ("chute", -1)) {
      let jumps = s.rules.jumps.pairs().filter(((start, end)) => sign * (end - int(start)) > 0).sorted(key: jump => int(jump.first()))
      if jumps.len() > 0 [ The #plural(jumps.len(), word + " is", many: word + "s are") #listed(jumps.map(((start, end)) => box[#start→#end]), most: 20).]
    }

    #if has-fig(s, "board") {
      fig(s, "board", scale: 0.72)[Our board of Chutes and Ladders. #if s.rules.jumps.len() > 0 [Each jump starts at its dot: ladders lead up and chutes down.]]
    }
  ]
}

#let _mean(s) = if race.ends(s) and has(s, "median_turns", "mode_turns", "percentile_turns/99") [
  #together[By @mean-length, the mean number of turns for one player is #long-fraction(s, "expected_turns")]

  #if has(s, "simulated_turns") [A simulation of #grouped(raw-fact(s, "simulated_turns").samples) games gives #num(s, "simulated_turns").]
  The standard deviation is #num(s, "deviation_turns", digits: 3). The shortest possible game takes
  #amount(s, "fewest_turns", "turn"), the likeliest length is #num(s, "mode_turns"), and the median is
  #num(s, "median_turns"). It takes #amount(s, "percentile_turns/99", "turn") before 99% of all games are over.
] else { race.length(s) }

#let _distribution(s) = {
  let is-tabled = has(s, "finish_on_turn/100", "finish_by_turn/100", "average_position/100")
  if has-fig(s, "finish") [ #see-fig(s, "finish") shows the distribution.]
  if is-tabled [
    @finish-table gives the probability of finishing on some turns, together with the
    player's average position#if has-fig(s, "position") [ (#see-fig(s, "position"))], for which a player who has finished counts as standing on square #grouped(s.rules.squares).
  ]
  parbreak()
  if has-fig(s, "finish") {
    fig(s, "finish")[The distribution of the length of Chutes and Ladders#if has(s, "tail_coefficient") [, on a linear and a logarithmic scale.
      The dashed line is the geometric tail $a lambda^n$.] else [, and beside it the probability of finishing by each turn.]]
  }
  if is-tabled [
    #ruled(
      ([$n$], [$P(N = n)$], [$P(N <= n)$], [Position]),
      _turns.map(str).map(n => (n, fixed(s, "finish_on_turn/" + n, 6), fixed(s, "finish_by_turn/" + n, 6), fixed(s, "average_position/" + n, 3))),
      left: (false,) * 4, fold: 2,
    )[The probability of finishing Chutes and Ladders on turn $n$ and by turn $n$, and the average position after $n$ turns.] <finish-table>

    #if has-fig(s, "position") { fig(s, "position")[The average position in Chutes and Ladders, turn by turn.] }
  ]
}

#let _tail(s) = if race.ends(s) and has(s, "tail_coefficient", "eigenvalue/1") {
  let known = indices(s, "eigenvalue").map(rank => "eigenvalue/" + rank).filter(name => has(s, name))
  let upper = known.filter(name => not raw-fact(s, name).decimal.contains(regex("\\d-[\\d.e-]+j")))
  let upper = upper.slice(0, calc.min(6, upper.len()))
  let last = str(s.rules.squares - 1)
  let waits-for-a-one = (s.rules.die == range(1, 7) and s.rules.finish == "exact" and s.rules.roll_again == () and last not in s.rules.lose_turns
    and has(s, "visits/" + last) and value(s, "visits/" + last) > 0 and last not in s.rules.jumps)
  [
    The tail in @tail has $lambda$ = #race.leading(s, digits: 7) and $a$ = #num(s, "tail_coefficient", digits: 6).
    Late in a game, then, the past hardly matters: however long one has played, the next turn is the last with probability
    close to $1 - lambda$.
  ]
  if upper.len() > 1 [
    The other eigenvalues of $T$ (@eigenvalue-table) decide how soon that stage is reached.
    #if waits-for-a-one and exactly(s, "eigenvalue/2") == "5/6" [The second is exactly 5/6. It belongs to square #last, where a player waits for a 1.]

    #ruled(([Eigenvalue],), upper.map(name => (num(s, name, digits: 6),)), left: (true,), fold: 2)[The eigenvalues
      of $T$ that are largest in modulus, read down the columns.
      #if upper.any(name => raw-fact(s, name).decimal.ends-with("j")) [The conjugates of the complex ones are eigenvalues too.]] <eigenvalue-table>
  ]
}

#let _spinner(s) = {
  let moved = study-of("chute-at-47", "board")
  [
    An impatient parent might change the die instead. A spinner numbered 1 to $k$ is faster on the way as $k$
    grows#if s.rules.finish != "overshoot" [, but passes the goal more often]. Cheteyan, Hengeveld and Jones @cheteyan found that $k = 15$ is best for their game. Among all $k$ up to
    #indices(s, "turns_with_spinner").last(), the best for ours is #if equals(s, "best_spinner", 15) [also] #num(s, "best_spinner"), and it then takes
    #amount(s, "turns_with_spinner/" + exactly(s, "best_spinner"), "turn") (#see-fig(s, "worth"), right).
    #if moved != none and is-as-published(moved) and calc.abs(value(moved, "turns_with_spinner/15") - _cheteyans-mean) < 0.005 [
      They report #num(moved, "turns_with_spinner/15"), which is what we find on the published board with a chute from 47, to which we now turn.
    ]
  ]
}

#let _jumps(s) = {
  let chute = if has(s, "best_addition/chute") { value(s, "best_addition/chute").map(int) }
  let regained = if chute != none and value(s, "turns_with_jump/" + chute.map(str).join("/")) < value(s, "expected_turns") {
    s.rules.jumps.pairs().find(((start, end)) => end == s.rules.squares and chute.last() < int(start) and int(start) < chute.first())
  }
  [
    #worth.jumps(s)

    #if has(s, "best_addition/ladder") [
      Althoen, King and Schilling @althoen noticed that an added ladder can lengthen the game. We tried every ladder and chute
      that could be added. #worth.additions(s)
      #if regained != none [That chute gives a player who has passed square #regained.first() another try at the ladder that leads from there to the goal.]
    ]

    #fig(s, "worth")[#if has(s, "best_spinner") [Left: how] else [How] much longer the game becomes when one jump is taken out, so that a bar above the line is a
      jump that helps. #if has(s, "best_spinner") [Right: the mean length when the die is replaced by a spinner, with the least marked.]]

    #if has(s, "best_spinner") { _spinner(s) }
  ]
}

#let _versions(s, variants) = {
  let game(one) = one.rules + (labels: none, columns: none, exact: none)
  let others = variants.filter(one => game(one) != game(s)).dedup(key: game)
  let row(words, one) = (words, ..(expected_turns: 4, deviation_turns: 2).pairs().map(((name, places)) => if has(one, name) { fixed(one, name, places) } else [–]),
    ..("median_turns", "mode_turns", "fewest_turns").map(name => if has(one, name) { num(one, name) } else [–]))
  [
    Two boards are in print. The chute that ends on square 26 starts on 48 on one of them, and on 47 on the other.
    #if _is-as-listed(s) [Ours is the first, which was checked against a picture of a board @maple-note; we do not know whether the second is another edition or a misreading.]
    Families also differ on the rules. Some ask for an exact roll at the goal, some let a roll that passes it win, and some make the player bounce back by the
    excess. Some leave square 0 only on a 1 or a 6, which is moved in full, and roll again after any 6, though a third 6 puts the player back where the turn began.
    #if others.len() > 0 [
      @variant-table shows what some changes do to the length of our game.

      #ruled(([Change to our game], [Mean], [Deviation], [Median], [Mode], [Shortest]),
        (row([none], s), ..others.map(one => row(ask("edits", s.kind, s.rules, one.rules), one))),
      )[The length in turns of #spelled(others.len() + 1) versions of Chutes and Ladders, with its standard deviation.] <variant-table>
    ]
  ]
}

#let sections() = {
  let s = _ours()
  (
    section("How long does it last?", about: (s,), () => _mean(s) + _distribution(s) + parbreak() + _tail(s)),
    section("What is a ladder worth?", () => _jumps(s), given: (
      "the game is sure to end": () => race.ends(s),
      "the board has a ladder or a chute": () => s.rules.jumps.len() > 0,
      "each turn is one roll, with none lost": () => s.rules.roll_again == () and s.rules.lose_turns.len() == 0 or worth.has-worth(s),
      "the board is small enough to be solved again without each jump": () => worth.has-worth(s) and has-fig(s, "worth"),
    )),
    section("Which game is meant?", about: _variants(), () => _versions(s, _variants())),
  )
}

#let moral() = {
  let s = _ours()
  let game = if is-as-published(s) [Chutes and Ladders] else [our version of Chutes and Ladders]
  if not race.ends(s) [One player finishes #game with probability #pct(s, "finish_chance") only.] else [
    One player needs #amount(s, "expected_turns", "turn", digits: 3) on average for #game#if has(s, "percentile_turns/99") [, and it takes
    #num(s, "percentile_turns/99") to end 99 games in a hundred].]
}

#let appendix() = {
  let s = _ours()
  let maps = ("turns-left", "visits").filter(name => has-fig(s, name))
  let spectra = ("matrix", "eigenvalues").filter(name => has-fig(s, name))
  [
    == Chutes and Ladders square by square

    #if race.ends(s) [The fundamental matrix answers for every square at once: its row sums are the turns left, and the row of the start holds the visits.]
    #if maps.len() > 0 [#see-fig(s, maps.first()) shows the turns left from each square#if "visits" in maps [, and the visits to it].]
    #race.busiest(s)
    #if spectra.len() > 0 [#see-fig(s, spectra.first()) shows the transition matrix#if "eigenvalues" in spectra [, and the eigenvalues of $T$].]

    #if race.ends(s) [
      The Maple note finds the mean without setting the goal aside. Let $P$ be the matrix of all states that can be reached, $u$ the
      column that is 1 at the goal, $J$ the matrix that sends every state to the goal, and $R = P - J$. Then
      $R J = J R = 0$, so $P^n = R^n + J$ for $n >= 1$, and the powers of $R$ tend to 0. Summing by parts gives
      $ E(N) = sum_(n >= 1) n thin v (P^n - P^(n-1)) u = 1 - v (I - R)^(-1) u. $
      This agrees with @mean-length, since $-v R^n u = 1 - v P^n u = S_n$ for $n >= 1$.
      #if has(s, "expected_turns_deflated") and ("expected_turns", "expected_turns_deflated").all(name => raw-fact(s, name).grade == "exact") {
        assert(raw-fact(s, "expected_turns_deflated") == raw-fact(s, "expected_turns"), message: "the two derivations disagree")
        [We solved both systems for our board, and they gave the same fraction.]
      }
    ]

    #if maps.len() > 0 {
      fig(s, maps)[The expected number of turns left from each square#if "visits" in maps [, and of turns that end on it. No turn ends on a white square].
        #if "visits" in maps and not race.ends(s) [On a grey one the value is infinite.]]
    }
    #if spectra.len() > 0 {
      fig(s, spectra, scale: 0.9)[The transition matrix of Chutes and Ladders. Marks above the diagonal are moves forward.
        #if "eigenvalues" in spectra [Beside it are the eigenvalues of $T$ in the unit disc.]]
    }
  ]
}
