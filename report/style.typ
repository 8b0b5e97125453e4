// The look of a document, on paper and on the web.

#import "exhibits.typ": is-draft, on-web

#let _front(title, authors, abstract) = on-web(
  () => html.elem("header", {
    html.elem("h1", title)
    if authors.len() > 0 { html.elem("p", attrs: (class: "authors"), authors.join(", ")) }
    if abstract != none { html.elem("section", attrs: (class: "abstract"), [*Abstract.* #abstract]) }
  }),
  {
    align(center, {
      set par(justify: false)
      block(above: 2em, below: 1.2em, text(19pt, weight: "bold", hyphenate: false, title))
      if authors.len() > 0 { block(below: 1.5em, text(11.5pt, authors.join(", "))) }
    })
    if abstract != none { pad(x: 2em, y: 0.5em, text(9.8pt)[*Abstract.* #abstract]) }
  },
)

#let paper(title: "", authors: (), abstract: none, body) = {
  set document(title: title, author: authors)
  set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt, lang: "en")
  set heading(numbering: "1.1")
  set math.equation(numbering: "(1)")
  show figure.where(kind: table): set figure.caption(position: top)
  show figure.where(kind: "proposition"): it => {
    let statement = [*#it.supplement #context it.counter.display(it.numbering).* #emph(it.body)]
    on-web(() => html.div(class: "proposition", statement), block(breakable: false, width: 100%, align(start, statement)))
  }
  if is-draft() { return [#abstract#body] }
  context if target() == "html" {
    show math.equation.where(block: false): it => box(html.frame(it))
    show math.equation.where(block: true): it => html.elem("div", attrs: (class: "equation"), html.frame(it))
    html.elem("style", read("style.css"))
    _front(title, authors, abstract)
    body
  } else {
    set page(paper: "a4", margin: (x: 2.49cm, y: 2.3cm), numbering: "1")
    set par(justify: true, leading: 0.6em, spacing: 1.1em)
    show heading: set block(above: 1.5em, below: 0.8em)
    show heading.where(level: 1): set text(14pt)
    show heading.where(level: 2): set text(11.5pt)
    show figure: set block(spacing: 1.3em)
    show figure.where(kind: table): set block(breakable: true)
    show figure.caption: it => block(sticky: it.position == top, width: 94%, text(9.2pt, align(center, box(align(start)[
      *#it.supplement #context it.counter.display(it.numbering).* #it.body
    ]))))
    show math.equation.where(block: false): it => context if measure(it).width < 9em.to-absolute() { box(it) } else { it } // a short formula stays on one line
    show raw: set text(8.6pt)
    show bibliography: set text(9pt)
    show bibliography: set par(justify: false, spacing: 0.65em)
    set place(clearance: 1.6em)
    _front(title, authors, abstract)
    body
  }
}

/// Figures and tables move to the top or the foot of a page, so that none leaves a gap behind it.
#let floating(body) = on-web(() => body, { set figure(placement: auto); body })
