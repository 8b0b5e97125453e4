// What the search found for the failed groups of one audit, `a`.

#import "/lib.typ": *

#let _names(names) = listed(names.map(emph))
#let _condition(one) = listed(one.edits, last: ", and ")
#let _tried(group) = grouped(group.search.tried)

/// Families of candidates in words. One that is only another under a further rule is not named twice.
#let _kinds(families) = {
  let names = families.map(family => family.what)
  let plain = names.filter(what => what == what.split(", under ").first() or what.split(", under ").first() not in names)
  plain.join("; ") + if plain != names { "; and some of these under another rule" }
}

#let _own-study(one) = if "study" in one [ (compare #emph(if one.study in data.studies { study(one.study).title } else { one.study }))]

/// Facts of an audit, dressed as a study for `num`.
#let _as-study(facts) = (name: "a variant", facts: facts)

#let _contrast(a, variant) = {
  let (stated, found) = (variant.study_facts, variant.facts).map(_as-study)
  let names = variant.headings.keys().filter(name => has(stated, name) and has(found, name))
  let row(title, side) = (title, ..names.map(name => num(side, name, digits: 10)))
  if names.len() > 0 {
    let rows = (row([As stated], stated), row([As explained], found))
    let name = "contrast " + variant.groups.first()
    [ #see-own-tab(a, name) compares the two games.]
    own-tab(a, name, ruled(([], ..names.map(name => variant.headings.at(name))), rows)[The stated game beside the one
      behind #_names(variant.groups).])
  }
}

#let _corrected-entry(a, name) = a.tables.at("corrected-" + str(a.audit.groups.keys().position(other => other == name)), default: none)

/// A group's printed table beside the right one, folded into as many blocks as fit. `see-own-tab` finds it by the group.
/// With `in-full`, the printed decimals keep all their digits.
#let corrected(a, name, caption, headings: auto, in-full: false) = {
  let entry = _corrected-entry(a, name)
  if in-full {
    let decimals = a.audit.groups.at(name).claims.filter(claim => "/" not in claim.printed).map(claim => (claim.fact.split("/").last(), claim.printed)).to-dict()
    entry.rows = entry.rows.map(((n, short, ..rest)) => (n, decimals.at(n, default: short).trim(".", at: end), ..rest))
  }
  let width = entry.columns.len()
  let columns = if headings == auto { ([$n$], ..entry.columns.slice(1)) } else { headings }
  own-tab(a, name, ruled(columns, entry.rows, caption, left: (false,) * width, fold: calc.max(1, calc.quo(9, width))))
}

#let _correction(a, name) = {
  let entry = _corrected-entry(a, name)
  if entry == none { return }
  [ #see-own-tab(a, name) corrects #emph(name).]
  corrected(a, name)[#entry.caption in #emph(a.audit.groups.at(name).study_title), as printed and as corrected, to six digits.
    #if entry.columns.len() > 3 [Each column makes one further change.]
    #if entry.rows.len() < entry.all_rows [The audit's folder has all #grouped(entry.all_rows) rows.]]
}

#let _established(a, number, variant) = {
  let count = variant.claims
  let opening = if "misprint" in variant.at("slip", default: (:)) [
    Under #_names(variant.groups), *#_condition(variant)*. The other figures hold, and so do the last
    digits of this one, which another computation would have changed.
  ] else [
    #if count == 1 [The figure] else if count == 2 [Both figures] else [All #grouped(count) figures] under #_names(variant.groups)
    #plural(count, "fits", many: "fit") if *#_condition(variant)*#_own-study(variant). This is conclusive:
    we tried #_tried(a.audit.groups.at(variant.groups.first())) changes, and every other that is as simple fails.
  ]
  opening
  for (name, group) in a.audit.groups {
    if group.explanations.any(one => one.at("shown_by", default: none) in variant.groups) {
      [ That explains #emph(name) as well.]
    }
  }
  for near in variant.approximated [
    No change that we tried gives #emph(near.group) to its last digit, but it approximates that game, to a relative
    error of #significant(near.error, digits: 1), and is at least ten times further from the stated one.
  ]
}

#let _open(name, group) = {
  let search = group.search
  if search.searched.len() == 0 [
    No cause was sought for #emph(name).
  ] else if group.explanations.len() == 0 [
    Nothing that was tried explains #emph(name): #_tried(group) changes, namely #_kinds(search.searched).
  ] else {
    let first = group.explanations.first()
    let own = group.explanations.find(one => "study" in one)
    let best = if own == none { first } else { own }
    let fits = search.all_fits
    [What is printed under #emph(name) fits if #_condition(best)#_own-study(best). This is not conclusive, as ]
    if best.edits.len() > first.edits.len() [
      #if fits > 1 [at least #grouped(fits) simpler changes fit] else [a simpler change fits] too, for instance if #_condition(first).
    ] else if fits > 1 [at least #counted(search.other_fits, "other change") just as simple #plural(search.other_fits, "fits", many: "fit") too.
    ] else if "accident" in first [so few digits could fit by accident.] else [the search was not complete.]
  }
  for why in search.not_searched.map(family => family.why).dedup() {
    let untried = search.not_searched.filter(family => family.why == why)
    [ As #why, these were not searched in full: #_kinds(untried).]
  }
}

#let explanations(a) = {
  let variants = a.audit.variants
  let told = variants.map(variant => variant.groups + variant.approximated.map(near => near.group)).flatten()
  for (number, variant) in variants.enumerate() {
    _established(a, number, variant)
    let (edit, fit) = ("edit-", "fit-").map(stem => stem + str(number))
    let drawn = (edit, fit).filter(name => has-fig(a, name))
    if drawn.len() > 0 {
      [ ] + cited-fig(a, drawn, scale: if drawn.len() == 1 { 0.62 } else { 0.95 })[the explanation][
        #if edit in drawn [The explanation on the board: what it adds is green, and what it takes away is dashed.]
        #if fit in drawn [The printed figures lie on the curve of the explanation, and off that of the stated game. Below are the differences.]
      ]
    }
    if fit in drawn or variant.approximated.len() > 0 { _contrast(a, variant) }
    parbreak()
  }
  for (name, group) in a.audit.groups {
    let borrowed = group.explanations.any(one => "shown_by" in one)
    if "search" in group and name not in told and not borrowed { _open(name, group); [ ] }
  }
  for (name, group) in a.audit.groups { if "search" in group { _correction(a, name) } }
}
