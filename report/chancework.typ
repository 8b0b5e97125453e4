// What a user's own paper may call. These names are public; the other files here are not.

#import "lib.typ" as _lib
#import "audit.typ": verdicts as _verdicts
#import "changes.typ": changes-box
#import "style.typ": paper

#let _found() = json("/lookups.json")

/// Shows what document/paper_facts.py has found for the question. Until it has, a request stands in its place.
/// If the paper `computes` with the answer, the pass cannot go on without it.
#let _with(question, shown, computes: false, stand-in: it => it) = {
  let request = json.encode(question, pretty: false)
  if request in _found() { return shown(_found().at(request)) }
  assert(not computes and json("/pass.json") == "listing", message: "look up " + request)
  stand-in[#metadata(request)<chancework-request>]
}

#let _staged(study, name) = {
  assert(type(study) == str and type(name) == str, message: "the study and the name must be text in quotes")
  if study in _lib.data.studies { _lib.study(study) } else { (facts: (:), tables: (:), figures: (:)) }
}

/// The fact in a form of numbers.typ, which takes the study, or as much of one as holds this fact.
#let _as(form, study, name, computes: false) = {
  let s = _staged(study, name)
  if _lib.is-stored(s, name) { return form(s, name) }
  _with(("fact", study, name), found => form((name: study, facts: ((name): found)), name), computes: computes)
}

#let fact(study, name, digits: 4) = _as(_lib.num.with(digits: digits), study, name)
#let percent(study, name, digits: 3) = _as(_lib.pct.with(digits: digits), study, name)
#let number(study, name) = _as(_lib.value, study, name, computes: true)
#let formula(study, name) = _as(_lib.formula, study, name)
#let fraction(study, name, inline: false) = _as(if inline { _lib.inline-fraction } else { _lib.long-fraction }, study, name)

#let _rule(part, study, name) = {
  let _ = _staged(study, name)
  _with(("rule", study, name), found => found.at(part), computes: part == "value")
}
#let rule(study, name) = _rule("text", study, name)
#let rule-value(study, name) = _rule("value", study, name)

// The report's own labels are left off, so that a paper can add its own and show an exhibit twice.
#let figure-of(study, name, caption: auto, scale: 1) = {
  let s = _staged(study, name)
  if name not in s.figures { return figure(_with(("figure", study, name), it => it)) }
  figure(_lib.pictures((s, name), scale: scale), kind: image, caption: if caption == auto { s.figures.at(name).alt } else { caption })
}

#let table-of(study, name, caption: auto, digits: auto) = {
  assert(digits == auto or digits in range(1, 31), message: "digits must be a whole number from 1 to 30")
  let tables = _staged(study, name).tables
  let shown(entry) = _lib.entry-table(entry, name, caption)
  if digits == auto and name in tables { return shown(tables.at(name)) }
  _with(("table", study, name, if digits == auto { 1 } else { int(digits) }), shown, stand-in: figure.with(kind: table))
}

#let _audit(name) = {
  assert(type(name) == str, message: "the claims file must be named by text in quotes")
  let (searched, others) = json("/audits.json")
  _lib.named((searched + others).map(a => (a.name, a)).to-dict(), name, "claims file")
}
#let audit-table(claims, caption: auto) = _verdicts((_audit(claims),), caption: caption)
#let audit-explanation(claims) = _audit(claims).paragraphs.join(parbreak())
