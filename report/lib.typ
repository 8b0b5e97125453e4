// All that the prose of a kind or a chapter needs.

#import "exhibits.typ": *
#import "sections.typ": left-out, section, stands, typeset

/// The study, if the project has one of that name and kind.
#let study-of(name, kind) = if name in data.studies and study(name).kind == kind { study(name) }

/// Whether the study is the game of its name that ships under config/sources, which is the one that prose can describe
/// from memory or credit to its author. The keys `but` may differ; a game in Python has `code`, `parameters` and `aim`.
#let is-as-published(s, but: ()) = s.edited_keys != none and s.edited_keys.all(key => key in but)

/// Whether a second method confirmed the study's answers, with no check skipped.
#let is-checked(s) = s.checked.len() > 0 and s.skipped_checks == ()

/// The study's credit as a sentence, if it has one.
#let credit(s) = if s.credit != none {
  let words = s.credit.trim().trim(".", at: end)
  if s.is_edited [It is edited from a game with this credit: “#words.”] else [#words.]
} else if s.is_edited [It has been edited since publication.]

/// "Table 1 gives …" with the table, if the study has it.
#let cited-tab(s, name, what, ..caption) = if has-tab(s, name) [#see-tab(s, name) gives #what. #tab(s, name, ..caption)]

/// "Figure 1 shows …" with those of the figures that the study has.
#let cited-fig(s, names, what, caption, scale: 1) = {
  let drawn = (names,).flatten().filter(name => has-fig(s, name))
  if drawn.len() > 0 [#see-fig(s, drawn.first()) shows #what. #fig(s, drawn, caption, scale: scale)]
}

/// The 95% interval of an estimate lies wholly below the value (-1), above it (1), or holds it (0).
#let side-of(s, estimate, exact) = {
  let (low, high) = raw-fact(s, estimate).ci95.map(float)
  if high < value(s, exact) { -1 } else if low > value(s, exact) { 1 } else { 0 }
}

#let proposition(statement) = figure(statement, kind: "proposition", supplement: [Proposition], placement: none)
#let proof(body) = [_Proof._ #body #h(1fr) □]
