// The box of what has changed, in the words of document/changes.py.

#import "exhibits.typ": on-web

#let _table(entry) = table(
  columns: entry.columns.len(), align: (x, _) => if entry.left.at(x) { start } else { end }, stroke: none, inset: (x: 0.6em, y: 0.25em),
  table.header(..entry.columns.map(strong), table.hline(stroke: 0.4pt)), ..entry.rows.flatten().map(cell => [#cell]),
)

/// Nothing, if every study is its published game and there is no baseline.
#let changes-box() = {
  let (title, parts) = json("/changes.json")
  if parts.len() == 0 { return }
  let body = parts.enumerate().map(((number, part)) => if type(part) == str { par[#if number == 0 [*#title.* ]#part] } else {
    on-web(() => html.div(class: "scroll", _table(part)), align(center, { set par(justify: false); _table(part) }))
  }).join()
  on-web(() => html.elem("aside", attrs: (class: "changes"), body), block(width: 100%, inset: 0.9em, stroke: 0.6pt, fill: luma(247), {
    set text(9pt)
    set par(spacing: 0.9em)
    body
  }))
}
