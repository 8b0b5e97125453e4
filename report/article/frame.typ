// The article: how long the race games last, and why the printed answers differ.
// `lead` has the sections of each of its parts. A part whose studies or audits are absent has none.

#import "/lib.typ": *
#import "candy-land.typ" as candy
#import "chutes.typ"
#import "method.typ"
#import "players.typ"
#import "printed.typ"

#let sections() = if chutes.is-present() {
  (chutes: chutes.sections(), printed: printed.sections(), candy: candy.sections(), players: players.sections())
} else { (:) }

/// Whether a part has this section, and it stands.
#let _has(part, place) = part.len() > place and stands(part.at(place))

#let abstract(lead, has-others) = {
  let (answers, recovery) = (0, 1).map(_has.with(lead.printed))
  [How many turns does a game of Chutes and Ladders take? ]
  if answers { printed.lengths() }
  [We solve the game as an absorbing Markov chain, in exact arithmetic]
  if answers { printed.account() } else [. ]
  if recovery { printed.recovery }
  chutes.summary(answers)
  if lead.candy.len() > 0 { candy.summary() }
  players.summary()
  if has-others [ A supplement treats other games.]
}

#let _introduction(lead, has-others) = [
  = Introduction

  Anyone who has played Chutes and Ladders with a child has wondered when it would end. The question is a
  good one for a first course in probability. The players make no decisions and do not affect each other, and what happens next
  depends only on the present position. So the game is a _Markov chain_, and its mean length is the solution of a system of linear equations. The
  method is in every textbook @kemeny-snell, and it leaves no room for disagreement.
  #if _has(lead.printed, 0) { printed.puzzle(_has(lead.printed, 1)) }

  #chutes.prior-work
  #if lead.candy.len() > 0 { candy.prior-work }
  #players.prior-work()

  We add nothing to the theory. Wherever we can, we compute exactly or with a proved bound, so that
  a disagreement with a printed value cannot be blamed on our rounding. #if lead.printed.any(stands) [We then treat the disagreement as an
  inverse problem: of all the games that differ little from the stated one, which gives the printed digits?]
  @method sets out the method, and @chutes applies it to Chutes and Ladders#if _has(lead.printed, 1) [, ending with our
  main result, the recovery of a lost board from its tables].
  #if lead.candy.len() > 0 [@candy-land turns to Candy Land.]
  @players asks what changes with more than one player.
  #if has-others [The supplement, which the article does not need, applies the same methods to other games and processes.]
]

#let _conclusion(lead) = {
  let open = (
    if lead.printed.any(stands) { printed.open },
    if _has(lead.candy, 1) { candy.open },
    if _has(lead.chutes, 1) [We have changed a board by one jump at a time, and do not know which layout of a given number of
      ladders and chutes makes the longest game.],
  ).filter(one => one != none)
  [
    = Conclusion

    #chutes.moral() #if lead.candy.len() > 0 { candy.moral() } #players.moral()

    #if _has(lead.printed, 0) and _has(lead.printed, 1) { printed.moral }

    #if open.len() > 1 [Some questions remain.] #open.join[ ]
  ]
}

#let body(lead, told, has-others) = {
  let all(part) = part.map(one => typeset(one, told)).join()
  _introduction(lead, has-others)
  method.body
  chutes.opening() + all(lead.chutes) + all(lead.printed)
  on-web(() => none, place.flush())
  if lead.candy.len() > 0 { candy.opening() + all(lead.candy) }
  [= More than one player <players>] + all(lead.players)
  _conclusion(lead)
}

/// The article's longer tables, which open the supplement.
#let appendix(lead) = {
  [= More on the race games]
  chutes.appendix()
  if _has(lead.printed, 1) { printed.appendix() }
  if _has(lead.candy, 0) { candy.appendix() }
}
