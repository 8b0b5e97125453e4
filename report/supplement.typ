// The supplement: its title, its opening, and numbers that start again behind an S.

#import "lib.typ": *

#let supplement(has-others, body) = {
  on-web(() => none, { place.flush(); pagebreak() })
  [#heading(numbering: none, on-web(() => [Supplement], text(17pt)[Supplement])) <supplement>]
  let counted = (heading, math.equation, ..(image, table, "proposition").map(kind => figure.where(kind: kind)))
  for one in counted { counter(one).update(0) }
  set heading(numbering: (..place) => "S" + numbering("1.1", ..place))
  set figure(numbering: number => "S" + str(number))
  set math.equation(numbering: number => "(S" + str(number) + ")")
  [
    This supplement holds the longer tables of the article#if has-others [, and then other games and random processes, each with
    its rules and its result]. Numbers are marked as in @grades.

  ]
  body
}
