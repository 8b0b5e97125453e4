// Why the printed lengths of Chutes and Ladders differ, and the board behind the Maple note's tables.
// All of it comes from the audits, and so from the games as their authors had them.

#import "/lib.typ": *
#import "/parts/explanations.typ": corrected, corrections

#let _sources = ("maple-note", "althoen", "vanderplas", "wikipedia")

#let _group(source, name) = audit-of(source).audit.groups.at(name, default: (verdict: none, study: none, claims: (), explanations: ()))
#let _printed(source, name, place) = _group(source, name).claims.at(place).printed
#let _facts(source, name) = _group(source, name).claims.map(claim => claim.fact)
#let _rules(source, name) = audit-of(source).audit.games.at(_group(source, name).study)

/// The computed side of a group, dressed as a study for `num`.
#let _computed(source, name) = (name: source, facts: _group(source, name).claims.map(claim => (claim.fact, claim.computed)).to-dict())

/// Whether the group has this verdict, on a board with that chute to square 26 and that finish.
#let _is(source, name, verdict, chute, finish) = (_group(source, name).verdict == verdict
  and _rules(source, name).kind == "board" and _rules(source, name).finish == finish and _rules(source, name).jumps.at(chute, default: none) == 26)

#let _old() = audit-of("maple-note").audit.variants.at(0, default: (:))
#let _cut() = _group("vanderplas", "mean").explanations.at(0, default: (:))
#let _lengths() = (
  classic: _printed("maple-note", "expected length", -1), overshoot: _printed("maple-note", "length when overshooting wins", 0),
  moved: _printed("althoen", "rounded length", 0), cut: _printed("vanderplas", "mean", 0),
)
#let _short(name) = significant(_lengths().at(name), digits: 3)
#let _is-edited() = not is-as-published(study("chutes-and-ladders"))

#let _of-answers = (
  "we have the figures of the Maple note, of Althoen, King and Schilling, of VanderPlas and of Wikipedia": () => _sources.all(name => audit-of(name) != none),
  "the lengths of the Maple note hold for the game that it is given, one of them as a fraction": () => _is("maple-note", "expected length", "holds", "48", "exact")
    and _facts("maple-note", "expected length") == ("expected_turns",) * 2 and _is("maple-note", "length when overshooting wins", "holds", "48", "overshoot"),
  "the lengths of Althoen, King and Schilling and of Wikipedia hold with the chute from 47": () =>
    (("althoen", "exact length"), ("althoen", "rounded length"), ("wikipedia", "one player")).all(group => _is(..group, "holds", "47", "exact")),
  "VanderPlas’s median and mode hold, and his mean is a sum cut short": () => _is("vanderplas", "shape", "holds", "47", "exact")
    and "sum_cut_at" in _cut().at("slip", default: (:)) and "patch" not in _cut() and _cut().conclusive,
  "Wikipedia’s figures for two fit the Maple note’s game, and some single changes too": () => _is("wikipedia", "two players", "fails", "47", "exact")
    and _facts("wikipedia", "two players") == ("expected_moves/2", "win_chance/2/1") and _group("wikipedia", "two players").search.all_fits > 1
    and _group("wikipedia", "two players").explanations.any(one => one.at("patch", default: none) == (finish: "overshoot", jumps: ("47": none, "48": 26))),
)

#let _of-recovery = (
  "we have the figures of the Maple note": () => audit-of("maple-note") != none,
  "the Maple note’s tables fit a ladder 1→23, and nothing else": () => _old().at("patch", default: none) == (jumps: ("1": 23))
    and _old().groups == ("finish table", "average positions") and has-fig(audit-of("maple-note"), "edit-0", "fit-0")
    and _is("maple-note", "finish table", "fails", "48", "overshoot") and _rules("maple-note", "finish table").jumps.at("1", default: none) == 38,
  "its first figures are 1/972 on turn 5 and a position of 53/6": () => _printed("maple-note", "average positions", 0).starts-with("8.83333")
    and _group("maple-note", "average positions").claims.first().computed.value == "34/3"
    and _group("maple-note", "finish table").claims.any(claim => (claim.fact, claim.printed) == ("finish_on_turn/5", "1/972")),
  "its dip and its fitted tail belong to that board": () => _group("maple-note", "dip").explanations.any(one => one.edits == _old().edits)
    and (_old().study_facts, _old().facts).map(facts => facts.peaks.value.len()) == (1, 2)
    and _facts("maple-note", "fitted tail") == ("tail_coefficient", "eigenvalue/1") and {
      let (stated, found) = (_old().study_facts, _old().facts).map(facts => calc.abs(float(facts.tail_coefficient.decimal) - float(_printed("maple-note", "fitted tail", 0))))
      10 * found < stated
    },
  "its tables can be corrected for either finish": () => ("finish table", "average positions").all(name => corrections(audit-of("maple-note"), name) == 3),
  "both boards have its leading eigenvalue, and so has its fit": () => _old().facts.at("eigenvalue/1") == _old().study_facts.at("eigenvalue/1")
    and (("eigenvalues", 0), ("fitted tail", 1)).all(place => _facts("maple-note", place.first()).at(place.last(), default: none) == "eigenvalue/1"
      and _printed("maple-note", ..place).starts-with(_old().facts.at("eigenvalue/1").decimal.slice(1, 9))),
)

#let lengths() = [The printed answers include #listed(("classic", "moved", "cut", "overshoot").map(_short)). ]

#let account() = [, and account for each. The first two belong to boards that differ in one chute, and the last to a more lenient
  finish; #_short("cut") is the sum for #_short("moved"), stopped too early. ]

#let recovery = [One source also prints two tables from a faulty board that it does not
  give. We recover that board: one ladder led from square 1 to 23 instead of 38. ]

#let puzzle(has-recovery) = [
  Yet the printed answers differ. One can read that a lone player needs #_short("moved") turns on average @althoen, or,
  by two rules for finishing, #_short("classic") or #_short("overshoot") @maple-note; and a published program prints #_short("cut") @vanderplas. Most of these
  are right, for games that differ in a detail. #if has-recovery [But one source also has tables that fit none of them.] This paper asks how long
  such games last, and whether a value that disagrees can tell us what game it came from.
]

#let _answers() = {
  let printed = _lengths()
  let last = grouped(_cut().slip.sum_cut_at)
  let exact(..group) = fixed(_computed(..group), "expected_turns", 8)
  let (two, moved) = (_group("wikipedia", "two players"), _computed("wikipedia", "two players"))
  [
    #if _is-edited() [Here we leave our own game aside, and take each board and its rules as they were published.]
    Three games account for all but one of the values with which we began (@printed-table). The
    Maple note prints #if _is-edited() [the exact fraction for its board] else [the very fraction that we found above], and gives its second value for the game in which passing the goal
    wins. Althoen, King and Schilling have the chute from 47, and the fraction that is quoted from them agrees with ours for that
    board in every digit. Each of these is correct, for a different game.

    #ruled(([Source], [Printed], [Chute from], [Finish], [True mean]), (
      ([Maple note @maple-note], printed.classic, "48", [exact], exact("maple-note", "expected length")),
      ([Althoen, King and Schilling @althoen], printed.moved, "47", [exact], exact("althoen", "rounded length")),
      ([VanderPlas @vanderplas], printed.cut, "47", [exact], exact("vanderplas", "mean")),
      ([Maple note @maple-note], printed.overshoot, "48", [passing wins], exact("maple-note", "length when overshooting wins")),
    ), left: (true, false, false, true, false))[Four printed lengths of Chutes and Ladders, each with the published game that it belongs to.] <printed-table>

    VanderPlas also has the chute from 47. His median and mode hold for that board, but the mean that his program prints is too small
    (his text claims only about 39). Of
    #grouped(_group("vanderplas", "mean").search.tried) changes to the game and to the method, just one gives his digits: stopping
    the sum $sum n thin P(N = n)$ at $n$ = #last. Few games last longer than that, but each of them counts for so many
    turns that leaving them out changes the first decimal place. His code, which is public, bears this out.

    A shorter value cannot always be traced. Wikipedia @wikipedia-snakes, in a revision that we know only from quotations, gives #_printed("wikipedia", "one player", 0) turns for one player, which belongs
    to the chute from 47. For two players it gives #_printed("wikipedia", "two players", 0) moves in all, with the first winning
    #_printed("wikipedia", "two players", 1) of the games. On the same board the true values are #num(moved, "expected_moves/2") and
    #pct(moved, "win_chance/2/1"). Both printed values hold for the Maple note's game, with the chute from 48 and with passing the goal allowed. But
    #spelled(two.search.all_fits) single changes to the first board fit them too, such as the one in which #two.explanations.first().edits.first().
    By the rule of @tracing we therefore accept no explanation.
  ]
}

#let _recovered() = {
  let rules = _rules("maple-note", "finish table")
  let (a, old) = (audit-of("maple-note"), _old())
  let (stated, found) = (old.study_facts, old.facts).map(facts => (name: a.name, facts: facts))
  let (coefficient, ratio) = _group("maple-note", "fitted tail").claims.map(claim => claim.printed)
  let search = _group("maple-note", "finish table").search
  let landings = range(1, 7).map(square => rules.jumps.at(str(square), default: square))
  let terms = _group("maple-note", "finish table").claims.filter(claim => "/" in claim.printed and claim.fact in range(5, 11).map(n => "finish_on_turn/" + str(n)))
  let column(side) = (
    fixed(side, "expected_turns", 4), num(side, "fewest_turns"), num(side, "peaks"), fixed(side, "eigenvalue/1", 10), fixed(side, "tail_coefficient", 10),
  )
  [
    The Maple note has a history. It was first written from a wrong list of jumps, and corrected in 2006 after a reader
    compared the list with a picture of the board. Its author recomputed the mean, but left two long tables as they were, of the
    probability of finishing on each turn and of the average position, and warned that they are out of date. The note no longer holds the old list, and does not say what was wrong with it.
    The tables are all that is left of that board, and they are enough to find it again.

    They certainly do not belong to the corrected board. They give a game of five turns the probability 1/972, and no game on that board is shorter than
    #num(stated, "fewest_turns"). The first clue is the average position after one turn. The six rolls lead to squares
    #listed(landings), whose sum is #landings.sum(). The note prints 8.8333…, which is 53/6, so on its board the sum was
    #(landings.sum() - 53) less. If a single jump was wrong, it must be the ladder from square 1, as no other can lose so much, and it then ended on 23 instead of 38.
    #if rules.columns == 10 [That is an easy mistake, for 23 lies directly below 38 on the board.]

    The search of @tracing confirms it. We take the note's own rule, that passing the goal wins, and try #grouped(search.tried)
    single changes, #grouped(search.searched.map(family => family.tried).sorted().last()) of them to a jump. Exactly one of them gives the printed probabilities of finishing, and it is the *ladder 1→23*. With it, every
    entry of the two tables holds, the fractions exactly and the decimals, which run to #_printed("maple-note", "finish table", -1).trim(".", at: start).len() places, to their last digit
    (@first-terms and #see-fig(a, "edit-0")). We have not seen the old list, but agreement to so many digits leaves no reasonable doubt about it.

    #ruled(
      ([$n$], [Printed, and with 1→23], [With 1→38]), terms.map(claim => (claim.fact.split("/").last(), claim.printed, claim.computed.value)),
      left: (false,) * 3, fold: 2,
    )[The first probabilities of finishing on turn $n$ in the Maple note, where passing the goal wins. They are exactly those of the recovered board, and not those of the corrected one.] <first-terms>

    #fig(a, ("edit-0", "fit-0"), scale: 0.95)[Left: the recovered ladder, bold and green, and the true one, crossed out; the other ladders and chutes are faint. Right: the
      probabilities printed in the Maple note lie on the curve of the recovered board (the explanation), and off that of the corrected one (the stated game).
      Below are the differences.]

    The recovered board settles two remarks of the note as well (@old-board). Its author noticed that the
    probabilities of finishing rise and then fall, except for a slight dip around turn 20. The dip belongs to the wrong ladder. The old board has peaks at turns #num(found, "peaks"), and the corrected one has a single peak,
    at turn #num(stated, "peaks").

    The note also says that the tail of its table is about (#coefficient)(#ratio)#super(typographic: false)[_n_], and that ratio agrees to
    seven places with the leading eigenvalue that it gives for the corrected game. An agreement between two different boards looks
    like luck, but it is not. Square 1 can be reached only on the first turn, so its ladder affects only the row of the start, to which no move
    returns. The eigenvalues are thus the same on both boards. The error shows only in the constant $a$, and the fitted constant is very nearly that of the old board.

    #ruled(
      ([], [Corrected board, 1→38], [Recovered board, 1→23]),
      array.zip(([Mean length], [Shortest game], [Peaks of $P(N = n)$], [Leading eigenvalue $lambda$], [Constant $a$ of the tail]), column(stated), column(found)),
      left: (true, true, true),
    )[The two boards of the Maple note, when passing the goal wins.] <old-board>
  ]
}

#let sections() = if _sources.all(name => audit-of(name) == none) { () } else {
  (
    section("Why the printed answers differ", _answers, given: _of-answers, explains: _sources.slice(1)),
    section("A lost board, recovered", _recovered, given: _of-recovery, explains: _sources.slice(0, 1)),
  )
}

#let moral = [
  None of the differences that we traced came from a mistake in the theory. They came from the board, from the rule for finishing,
  and from a sum cut short. Our few cases suggest two habits. One is to print the board and the rule for finishing beside the answer. The other is to
  print more digits than anyone needs, for the long values could be traced to one cause, and the short ones could not always. A table of exact
  fractions is a fingerprint of the game that made it.
]

#let open = [Our search finds only the errors that it knows how to try, and it cannot tell apart boards that differ in nothing that was printed.]

#let appendix() = [
  == The tables of the Maple note, corrected

  #let a = audit-of("maple-note")
  #let headings = ([$n$], [Printed], [Recovered board, 1→23], [Corrected], [Corrected, exact finish])
  #see-own-tab(a, "average positions") and #see-own-tab(a, "finish table") give the two tables that the article traces to
  the ladder 1→23. Beside each printed decimal stands that of the recovered board, rounded to as many places. The last two columns replace them. They are for the note's corrected board, under its rule that passing the goal wins, and
  with an exact finish.
  #corrected(a, "average positions", headings: headings, in-full: true)[The average position after $n$ turns, as printed in the Maple note, on the recovered board, and as corrected.]
  #corrected(a, "finish table", headings: headings, in-full: true)[The probability of finishing on turn $n$, as printed in the Maple note, on the recovered board, and as corrected.]
]
