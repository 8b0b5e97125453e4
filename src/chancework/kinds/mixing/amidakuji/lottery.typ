// The sheets of `chancework draw`: the ladder with its results hidden, and then the results.

#let lot = json(bytes(sys.inputs.lottery))
#let lines = lot.names.len()
#let (small, large) = (a4: ("a4", "a3"), letter: ("us-letter", "us-tabloid")).at(lot.paper)
#let quiet = text.with(8.5pt, luma(90))

#set document(title: lot.title, date: none)
#set text(font: "DejaVu Sans", size: 10pt, hyphenate: false)
#set page(paper: if lines > 48 { large } else { small }, flipped: lines > 20, margin: 14mm)

/// A long word may break anywhere.
#let breakable(label) = label.replace(regex("\S{24,}"), long => long.text.clusters().join(sym.zws))

/// The label in the largest type, up to `size`, at which it fits its room.
#let fitted(label, width, height, size) = {
  let label = breakable(label)
  let words = label.split(regex("[ \u{200b}]"))
  let sized(size) = text(size, par(leading: 0.4em, label))
  let widest = calc.max(..words.map(word => measure(text(10pt, word)).width / 10pt))
  size = calc.min(size, width / calc.max(widest, 1) * 0.99)
  while measure(sized(size), width: width).height > height { size *= 0.94 }
  sized(size)
}

/// Whether all the labels can stand level beside their lines.
#let level(labels, pitch) = labels.all(label => {
  let widths = label.split().map(word => measure(word).width)
  calc.max(..widths) < pitch * 0.98 and widths.sum() < pitch * 2.4
})

/// One label for each line, set against the ladder's `top` or `bottom` edge.
#let labels(texts, pitch, edge) = {
  let against = edge.inv()
  let (room, size) = (pitch * 0.88, calc.min(11pt, pitch * 0.7))
  if level(texts, pitch) {
    grid(columns: (pitch,) * lines, rows: 14mm, align: center + against,
      ..texts.map(label => box(width: room, fitted(label, room, 14mm, size))))
  } else {
    let length = calc.min(36mm, 1mm + calc.max(..texts.map(label => measure(text(size, label)).width)))
    let side = if edge == top { left } else { right }
    grid(columns: (pitch,) * lines, rows: length, align: center + against, ..texts.map(label => rotate(
      -90deg, reflow: true, box(width: length, align(side, fitted(label, length, room, size))),
    )))
  }
}

/// The names, the ladder and its foot. With `traced`, the paths are coloured and the prizes shown.
#let ladder(traced) = layout(space => {
  let pitch = calc.min(space.width / lines, 45mm)
  let head = labels(lot.names, pitch, top)
  let foot = if traced { labels(lot.prizes, pitch, bottom) } else {
    let cover = box(width: pitch * 0.8, height: 9mm, radius: 1mm, fill: luma(225),
      align(center + horizon, text(calc.min(12pt, pitch * 0.7))[?]))
    grid(columns: (pitch,) * lines, align: center, ..(cover,) * lines)
  }
  let height = space.height - measure(head).height - measure(foot).height - 4mm
  let at(line, depth) = ((line - 0.5) * pitch, depth * height)
  let pen = calc.min(1.2pt, pitch / 20)
  let drawn = block(width: lines * pitch, height: height, {
    set align(left)
    if traced {
      // Two paths share each rung, so each keeps to its own side of it.
      for (number, corners) in lot.paths.enumerate() {
        let points = corners.map(corner => at(..corner))
        for i in range(1, points.len() - 1, step: 2) {
          let shift = (corners.at(i).first() - corners.at(i + 1).first()) * pen * 0.75
          points.at(i).at(1) += shift
          points.at(i + 1).at(1) += shift
        }
        let colour = rgb(lot.colours.at(calc.rem(number, lot.colours.len())))
        place(curve(stroke: 1.5 * pen + colour, curve.move(points.first()), ..points.slice(1).map(curve.line)))
      }
    } else {
      for number in range(1, lines + 1) { place(line(start: at(number, 0), end: at(number, 1), stroke: pen)) }
      for (rung, depth) in lot.rungs { place(line(start: at(rung, depth), end: at(rung + 1, depth), stroke: pen)) }
    }
  })
  align(center, stack(spacing: 2mm, head, drawn, foot))
})

#let titled(title, note) = block(below: 5mm, {
  layout(space => fitted(title, space.width, 14mm, 17pt))
  v(-1mm)
  quiet(note)
})

#titled(lot.title)[
  Follow your line down, and cross every rung that you meet. The results are on the next sheet.
  #if lot.seed != none [This draw was made from a seed, and whoever knows the seed can foresee it.]
]
#block(width: 100%, height: 1fr, ladder(false))

#pagebreak()
#titled(lot.title + ": results")[
  Keep this sheet hidden until the ladder is fixed.
  #if lot.seed == none [Drawn with the system's randomness.] else [Drawn from the seed #lot.seed.]
  Every way to share out the prizes had the same chance.
]
#let rows = lot.names.zip(lot.won).map(pair => pair.map(breakable))
#let list(rows) = table(
  columns: (1fr, 1fr), stroke: (x, y) => (bottom: 0.4pt + luma(if y == 0 { 0 } else { 190 })),
  table.header(quiet[Name], quiet[Prize]), ..rows.flatten(),
)
#let lists = if lines <= 6 { list(rows) } else {
  let parts = rows.chunks(calc.ceil(lines / if lines > 48 { 3 } else { 2 }))
  grid(columns: (1fr,) * parts.len(), gutter: 8mm, ..parts.map(list))
}
#block(width: 100%, height: 1fr, ladder(true))
#context if lines > 20 or measure(lists, width: 180mm).height > 90mm { pagebreak() }
#lists
