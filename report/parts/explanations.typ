// What the search found for the failed groups of one audit, `a`.

#import "/lib.typ": *

#let _names(names) = listed(names.map(emph))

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

/// The number of columns that stand beside a group's printed table.
#let corrections(a, name) = { let entry = _corrected-entry(a, name); if entry == none { 0 } else { entry.columns.len() - 2 } }

/// A group's printed table beside the right one, folded into as many blocks as fit. `see-own-tab` finds it by the group.
/// With `in-full`, the printed decimals and those of their explanation keep all their digits.
#let corrected(a, name, caption, headings: auto, in-full: false) = {
  let entry = _corrected-entry(a, name)
  if in-full {
    let explained = a.audit.variants.find(variant => name in variant.groups).figures.at(name)
    let decimals = a.audit.groups.at(name).claims.zip(explained).filter(((claim, _)) => "/" not in claim.printed)
    let decimals = decimals.map(((claim, found)) => (claim.fact.split("/").last(), (claim.printed.trim(".", at: end), found))).to-dict()
    entry.rows = entry.rows.map(((n, printed, found, ..rest)) => (n, ..decimals.at(n, default: (printed, found)), ..rest))
  }
  let width = entry.columns.len()
  let columns = if headings == auto { ([$n$], ..entry.columns.slice(1)) } else { headings }
  own-tab(a, name, ruled(columns, entry.rows, caption, left: (false,) * width, fold: if in-full { 1 } else { calc.max(1, calc.quo(9, width)) }))
}

#let _correction(a, name) = {
  let entry = _corrected-entry(a, name)
  if entry == none { return }
  [ #see-own-tab(a, name) corrects #emph(name).]
  corrected(a, name)[#entry.caption in #emph(a.audit.groups.at(name).study_title), as printed and as corrected, to six digits.
    #if entry.columns.len() > 4 [Each column makes one further change.]
    #if entry.rows.len() < entry.all_rows [The audit's folder has all #grouped(entry.all_rows) rows.]]
}

#let explanations(a) = {
  for (number, variant) in a.audit.variants.enumerate() {
    a.established.at(number)
    let (edit, fit) = ("edit-", "fit-").map(stem => stem + str(number))
    let drawn = (edit, fit).filter(name => has-fig(a, name))
    if drawn.len() > 0 {
      [ ] + cited-fig(a, drawn, scale: 0.95)[the explanation][
        #if edit in drawn [The explanation on the board: what it adds is bold and green, and what it takes away is crossed out.]
        #if fit in drawn [The printed figures lie on the curve of the explanation, and off that of the stated game. Below are the differences.]
      ]
    }
    if fit in drawn or variant.approximated.len() > 0 { _contrast(a, variant) }
    parbreak()
  }
  a.unsettled
  for (name, group) in a.audit.groups { if "search" in group { _correction(a, name) } }
}
