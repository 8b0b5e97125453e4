// Candy Land: the questions of "Mr. Markov Tours Candy Land", and the deck that it sets aside.

#import "/lib.typ": *
#import "/parts/card_board.typ" as cards
#import "/parts/race.typ"
#import "/style.typ": floating

#let _ours() = study-of("candy-land", "card_board")
#let _is-as-sold(s) = s.edited_keys.all(key => key not in ("spaces", "deck", "shortcuts", "sticky"))
#let _left(space) = "expected_turns_from/" + str(space)
#let _has-spaces(s) = has(s, "worst_space", ..range(s.rules.spaces.len()).map(_left))
#let _is-dealt(s) = race.ends(s) and has(s, "dealt_change/1") and is-finite(s, "dealt_expected_moves/1")
#let _dealing(s) = side-of(s, "dealt_expected_moves/1", "expected_turns")
#let _change(s) = [about #magnitude(s, "dealt_change/1", digits: 1, shift: 2)% #if _dealing(s) < 0 [fewer] else [more]]
#let _named(s) = if is-as-published(s) [Candy Land] else [Our version of Candy Land]

#let summary() = {
  let s = _ours()
  if not race.ends(s) { return [ #_named(s) may never end.] }
  [ #_named(s) takes #amount(s, "expected_turns", "turn") if each card is put back#if _is-dealt(s) and _dealing(s) != 0 [; simulation shows #_change(s)
    if the deck is dealt and reshuffled].]
}

#let prior-work = [Candy Land has been analysed in the same way by Rusin @rusin, and by six students of Gadbois @candy-land-paper.]

/// How many of a pile's cards each colour has.
#let _pile(rules, pile) = {
  let counts = rules.deck.at(pile).pairs().filter(((_, count)) => count > 0).to-dict()
  let colours(count) = counts.keys().filter(colour => counts.at(colour) == count)
  let (sizes, is-for-all) = (counts.values().dedup(), rules.spaces.all(name => name in counts or name in rules.deck.pictures))
  if sizes.len() == 0 { return [no #(pile)s] }
  listed(last: ", and ", sizes.map(count => [#spelled(count) #plural(count, pile) #if sizes.len() == 1 and is-for-all [of every colour] else [
    #if colours(count).len() > 1 [each] of #listed(colours(count))]]))
}

#let opening() = {
  let s = _ours()
  [
    = Candy Land <candy-land>

    Candy Land replaces the die by a deck of cards, and the numbered squares by coloured spaces. We take #if is-as-published(s) [the edition of 1984] else [
    our own version of the edition of 1984]#if has-fig(s, "track") [ (#see-fig(s, "track"))]. #cards.rules(s)

    The deck has #_pile(s.rules, "single")\; it has #_pile(s.rules, "double"). #if _is-as-sold(s) [The deck, the shortcuts and the sticky spaces are those of
    @candy-land-paper, and the colours come from @rusin and @candy-land-solver.]
    #if s.rules.sticky.len() > 0 [We take it that a single or a double of the right colour frees a stuck player#if cards.cards(s, "pictures") > 0 [, and that a
    picture does not]. Other readings would give other lengths, and we have not seen the rule sheet of that edition.]

    #if has-fig(s, "track") { fig(s, "track")[The track of Candy Land, which starts at the lower left. Each space has its number and a short form of its colour or picture.] }
  ]
}

/// Rusin's game is that of his audit. Our study of it has further facts, as long as it is the same game.
#let _rusins() = { let s = study-of("candy-land-66", "card_board"); if s != none and is-as-published(s) and audit-of("rusin") != none { s } }

#let _rusin(s, his) = {
  let said(group) = audit-of("rusin").audit.groups.at(group, default: (verdict: none))
  let (length, mode) = ("exact length", "the mode is 17").map(said)
  let on(turn) = pct(his, "finish_on_turn/" + turn)
  [
    Here too the sources do not describe quite the same game. Rusin @rusin has #cards.cards(his) cards, with #_pile(his.rules, "single"), and for his game
    the mean is #num(his, "expected_turns", digits: 6).
    #if length.verdict == "holds" [He prints it as a fraction with #raw-fact(his, "expected_turns").denominator_digits digits below the line, and we find
      the same, so #if s.rules + (deck: none) == his.rules + (deck: none) [our track and our reading of the sticky spaces are his] else [we have read his rules as he meant them].]
    #if mode.verdict == "fails" and mode.claims.first().printed in value(his, "peaks") {
      let turn = mode.claims.first().printed
      [He gives #turn as the mode. That turn is indeed a peak, of #on(turn), but turn #num(his, "mode_turns") is likelier,
        with #on(exactly(his, "mode_turns")).]
    }
  ]
}

#let _spaces(s) = {
  let (worst, half) = (int(value(s, "worst_space")), calc.quo(s.rules.spaces.len(), 2))
  [@candy-table in the supplement lists the expected turns left from every space. ]
  if half > 0 and value(s, _left(half)) > 0.75 * value(s, _left(0)) [
    Early progress is worth little: from space #half, which is halfway, #num(s, _left(half), digits: 3) turns are still left.]
  if worst > 0 [ The worst place of all is not the start but #if worst in s.rules.sticky [the sticky] space #worst, with #num(s, _left(worst)) turns left.]
  let sticky = s.rules.sticky.sorted().at(-1, default: 0)
  if sticky > 1 [ The last sticky space, #sticky, has #num(s, _left(sticky)) turns left, against #num(s, _left(sticky - 1)) on the space before it.]
}

#let _put-back(s) = {
  let peaks = if has(s, "peaks") { value(s, "peaks") } else { () }
  let on(turn) = pct(s, "finish_on_turn/" + turn)
  [Like the earlier authors, we first put each card back after its draw, so that the cards already drawn are no part of the state. ]
  if not race.ends(s) { race.length(s) } else [
    One player then needs #amount(s, "expected_turns", "turn", digits: 6) on average, with a standard deviation of #num(s, "deviation_turns", digits: 3).
    #if has(s, "median_turns") [The median is #num(s, "median_turns"), and the shortest game takes #amount(s, "fewest_turns", "turn").]
    #if has(s, "tail_coefficient") [The tail has $lambda$ = #race.leading(s, digits: 6).]
    #if peaks.len() == 2 and has(s, ..peaks.map(turn => "finish_on_turn/" + turn)) [
      The distribution has two peaks, of #on(peaks.first()) on turn #peaks.first() and #on(peaks.last()) on turn #peaks.last().
    ]
  ]
  parbreak()
  if _rusins() != none { _rusin(s, _rusins()) + parbreak() }
  if race.ends(s) and _has-spaces(s) { _spaces(s) }
  [ ] + cards.turns-left-and-dealt(s)
}

#let _unshuffled(s) = {
  let is-sure(players) = value(s, "unshuffled_finish_chance/" + players) == 1
  [
    Another reading is to turn the used cards over and play them again in the same order. Nothing is then left to chance, and a
    game that comes back to the same position with the same cards to come goes round for ever.
    #if is-sure("1") and is-sure("2") [That happened in none of our games. They take] else [
      Only #pct(s, "unshuffled_finish_chance/1") of the games of one player end, and #pct(s, "unshuffled_finish_chance/2") of those of two. The games that do end take]
    #num(s, "unshuffled_expected_moves/1") moves on average with one player, and #num(s, "unshuffled_expected_moves/2") with two.
  ]
}

#let _dealt(s) = {
  let has-both = ("finish_chance", "expected_moves").all(name => has(s, "unshuffled_" + name + "/1", "unshuffled_" + name + "/2"))
  [
    At the table no card is put back. The cards that are left then belong to the state, and the chain is far too large to list, so we simulate.
    The authors of @candy-land-paper say that the cards are drawn “without reshuffling”, but the part of their paper that we read does not say what happens
    when the deck runs out. #if has(s, "first_deck_chance/1", "first_deck_chance/2") [The first deck is enough for #pct(s, "first_deck_chance/1") of the games of one player, and for
    #pct(s, "first_deck_chance/2") of those of two.]

    Our own assumption is that the players share one deck, and reshuffle it when it is empty. In
    #grouped(raw-fact(s, "dealt_expected_moves/1").samples) games one player then needs #num(s, "dealt_expected_moves/1") turns on average,
    #if _dealing(s) == 0 [which the simulation cannot tell from the mean] else [which is #_change(s) than] with each card put back.
    #if _dealing(s) < 0 and cards.cards(s, "pictures") > 0 [One possible reason is that a picture card, once drawn, cannot send anyone back again until the deck is reshuffled.]
    #if has(s, "dealt_expected_moves/2", "expected_moves/2") [Two players make #num(s, "dealt_expected_moves/2") moves in all, against #num(s, "expected_moves/2").]
    #if _dealing(s) != 0 [So the further digits of the exact value describe the model, and not the game at the table.]

    #if has-both { _unshuffled(s) }
  ]
}

#let sections() = {
  let s = _ours()
  if s == none { return () }
  (
    section("With each card put back", about: (s, _rusins()).filter(one => one != none), () => _put-back(s),
      explains: if _rusins() != none { ("rusin",) } else { () }),
    section("With the deck dealt out", () => _dealt(s), given: (
      "the game is sure to end": () => race.ends(s),
      "it is short enough to be dealt a million times, and ends whatever the deal": () => _is-dealt(s),
    )),
  )
}

#let moral() = {
  let s = _ours()
  if not race.ends(s) { return [#_named(s) ends with probability #pct(s, "finish_chance") only.] }
  [#_named(s) takes #amount(s, "expected_turns", "turn") in the usual model#if _is-dealt(s) and _dealing(s) != 0 [, and #_change(s) if the deck is dealt out and reshuffled].]
}

#let open = [We know of no way to find the length of Candy Land with a dealt deck other than by simulation.]

#let appendix() = {
  let s = _ours()
  if not (race.ends(s) and _has-spaces(s)) { return }
  let (spaces, shortcuts) = (s.rules.spaces, s.rules.shortcuts)
  let resting = range(spaces.len() + 1).filter(space => str(space) not in shortcuts)
  let row(space) = (
    str(space), if space in resting { str(resting.position(one => one == space)) } else { "–" },
    if space == 0 [start] else { box[#spaces.at(space - 1)#if space in s.rules.sticky [\*]#if space not in resting [ →#shortcuts.at(str(space))]] },
    fixed(s, _left(space), 3),
  )
  [
    == Candy Land space by space

    @candy-table gives the expected number of turns left from every space, with each card put back. The authors of
    “Mr. Markov Tours Candy Land” identify the start of each shortcut with its end. Counted so, our #spaces.len() spaces
    make #(resting.len() - 1) squares. The table has both numberings.

    #show: floating
    #ruled(([Space], [Sq.], [Colour], [Turns]), range(spaces.len() + 1).map(row), left: (false, false, true, false), fold: 3)[
      The expected turns left from each space of Candy Land, with its number as a square (Sq.) when the shortcuts are skipped.
      #if s.rules.sticky.len() > 0 [A star marks a sticky space.] #if shortcuts.len() > 0 [An arrow marks a shortcut.]] <candy-table>
  ]
}
