// A section of the article or of a chapter, and what stands in its place when it cannot.

#import "numbers.typ": *

/// `about` has the studies that it speaks of. `given` has all that its prose takes for granted, as statements
/// in words, each with its test. They are tried in order, so a test may rely on those before it.
/// `body` and `finding` are functions, which are called only if all hold. `sweeps` names the studies whose
/// sweeps it prints, `explains` the audits that it explains, and `ours` says what we supplied for a source.
#let section(title, body, about: (), given: (:), finding: () => none, sweeps: (), explains: (), ours: none) = (
  title: title, body: body, about: about.map(s => s.name), finding: finding, sweeps: sweeps, explains: explains, ours: ours,
  unmet: given.keys().find(statement => not given.at(statement)()),
)

#let stands(section) = section.unmet == none

#let left-out(what, title, case) = {
  emph[This #what is left out. It was written for the case that #case, which no longer holds.]
  ask("warning", "the " + what + " “" + title + "” is left out, as it is written for the case that " + case)
}

/// The section under its heading, or the reason for its absence. `told` names the studies that other sections speak of.
#let typeset(section, told) = {
  heading(level: 2, section.title)
  if stands(section) { (section.body)() } else {
    let untold = section.about.filter(name => name not in told).map(name => study(name).title)
    left-out("section", section.title, section.unmet)
    if untold.len() > 0 [ #emph[The results for #listed(untold) are given further on.]]
  }
  parbreak()
}
