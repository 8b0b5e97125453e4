// The audit chapter, for any claims files. An audit `a` is one entry of `searched` or `others` in audits.json.

#import "lib.typ": *
#import "parts/explanations.typ": explanations

#let _audits = json("/audits.json")
#let is-needed = _audits.searched.len() + _audits.others.len() > 0

#let _tally(counts) = {
  let words = (holds: ("holds", "hold"), close: ("is close", "are close"), fails: ("fails", "fail")).pairs()
  listed(words.filter(((verdict, _)) => verdict in counts.verdicts).map(((verdict, (one, many))) => counted(counts.verdicts.at(verdict), one, many: many)))
}

#let finding() = {
  let (all, explained) = _audits
  if all.groups == 1 [One group of printed figures is audited, and it #if "close" in all.verdicts [is close] else { all.verdicts.keys().first() }.] else [
    Of #grouped(all.groups) groups of printed figures and statements, #_tally(all).]
  if explained.len() > 0 [ A search finds the cause of #counted(explained.len(), "failure").
    #if explained.len() > 1 [In the largest, the] else [The] figures of #emph(explained.first().source) fit if #listed(explained.first().edits, last: ", and ").]
}

/// The groups of the audits in one table, each audit under its title if there are several.
#let verdicts(audits, caption: auto) = {
  let rows = ()
  for a in audits {
    if audits.len() > 1 { rows.push([#emph(a.audit.title)#if "via" in a.audit [, at second hand]]) }
    rows += a.tables.summary.rows.map(((..cells, verdict)) => (..cells, if verdict == "fails" { strong(verdict) } else { verdict }))
  }
  ruled(("Group", "Quantity", "Printed", "Computed", "Verdict"), rows, left: (true, true, false, false, true), compact: true, if caption != auto { caption } else [
    The verdict on each group of printed figures, with a sample of the group beside its computed value. The size of a group is in parentheses.])
}

#let _source(a) = {
  a.audit.source.trim().trim(".", at: end)
  if "via" in a.audit { ", known to us only through " + a.audit.via.trim().trim(".", at: end) }
}

/// Sources that describe a variant of a better known game, those of one variant together.
#let _departures(audits) = {
  let departing = audits.filter(a => a.audit.departure != none)
  for departure in departing.map(a => a.audit.departure).dedup() [
    The game of #listed(departing.filter(a => a.audit.departure == departure).map(a => emph(a.audit.title))) departs from #departure.original_title:
    #listed(departure.edits, most: 4, last: ", and ")#if departure.moved != none [ (#departure.moved)].
  ]
}

#let _definitions = [
  A figure _holds_ if it is the true value, rounded or cut off at the printed places. It is _close_ if
  it is off by at most 3 in the last of six or more digits, or by less than $10^(-12)$ of the value.
  A simulated figure is judged by its interval.
]

#let _search = [
  A figure that fails is often right for a slightly different game, so we search for the fewest
  changes that make its whole group fit. We try other rules and numbers, the errors that are typical of the
  game, and errors of method, such as a count that is off by one. Among so many changes a short figure fits something
  by luck. We call an explanation _conclusive_ only if no other with as few changes fits, and if near misses
  are so rare that we put the probability of an accident below 1 in 100.
]

/// `told` names the audits that the article explains. An article also defines the verdicts.
#let body(told, has-article) = {
  let (all, searched, others) = _audits
  let sorts = ((all.claims, "printed figure", "printed figures"), (all.statements, "statement in words", "statements in words"))
  let sorts = sorts.filter(sort => sort.first() > 0).map(((count, one, many)) => counted(count, one, many: many))
  let untold(audits) = audits.filter(a => a.name not in told)
  let sources = untold(searched + others).map(_source).dedup()
  let failed = (searched + others).filter(a => a.name in told or a in others).map(a => a.audit.groups.pairs().map(pair => (a.audit.title, ..pair))).join(default: ()).filter(one => one.last().verdict == "fails")
  [
    = The printed figures, checked

    We checked #listed(sorts) against the computed values#if has-article [, by the rules of @tracing].
    #if not has-article { _definitions }
    Figures that came from one computation form a group, which takes its worst verdict#if all.statements > 0 [. A statement is a
    group of its own, and our reading of it stands in square brackets]. @verdicts has the verdict on each group, and a sample of its figures. Of the groups, #_tally(all).
    #if failed.len() > 0 [#if untold(searched).len() > 0 [Beside the figures that are traced below, these fail:] else [These fail:]
      #list(..failed.map(((title, name, group)) => [#title: #emph(name)#if "where" in group [ (#group.where)].]))]

    #if sources.len() > 0 [#if told.len() > 0 [Beside those of the article, the] else [The] #plural(sources.len(), "source is", many: "sources are") #sources.join("; ", last: "; and ").]
    #if (searched + others).any(a => a.audit.groups.values().any(group => "within" in group)) [Where a source says only “about”, the verdict states how near we ask it to be.]
    #let departures = _departures(untold(searched + others))
    #if departures != none [Each source is judged against the game that we take it to describe. #departures]

    #if untold(searched).len() > 0 { _search }

    #verdicts(searched + others) <verdicts>
  ]
  for a in untold(searched) [
    == The figures of #a.audit.title
    We compare them with #listed(a.audit.groups.values().map(group => emph(group.study_title)).dedup(), most: 4). #explanations(a)
  ]
}
