"""The states and moves of a chain in words and numbers, and their drawing."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from flint import fmpq

from chancework.exhibits import drawing, style
from chancework.facts.grades import graded
from chancework.kinds.chains.diagram.placement import Move
from chancework.kinds.chains.diagram.routing import ENTRY, Diagram, clearest, corner_radius
from chancework.markov.chain import Chain

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NAME, _LABEL = 8, 7  # font sizes
_NAME_WIDTH, _NAME_LINES = 52, 3
_TARGET = "#BFE5D3"


def chance_labels(chain: Chain) -> dict[Move, str]:
    """All as fractions if those are short and look like no decimals, and else all as decimals."""
    rows = map(chain.row, range(len(chain)))
    chances = {(state, to): p for state, row in enumerate(rows) for to, p in row.items()}
    bottoms = {int(p.q) for p in chances.values()}
    are_decimal = all(10**6 % q == 0 for q in bottoms) and any(q % 5 == 0 for q in bottoms)
    # Counts give each row an odd denominator of its own, which a reader cannot compare.
    are_simple = max(bottoms) < 100 or max(bottoms) < 10**4 and all(6**9 % q == 0 for q in bottoms)
    if are_simple and not are_decimal:
        return {move: str(p) for move, p in chances.items()}
    if are_decimal:
        return {move: style.plain(str(p)) for move, p in chances.items()}
    least = min(chances.values())
    places = next((n for n in (3, 4, 5) if least * 10**n >= 1), None)
    return {move: _decimal(p, places) for move, p in chances.items()}


def _decimal(chance: fmpq, places: int | None) -> str:
    """Without `places`, to three significant digits, of the complement where that is tiny."""
    if chance == 1:
        return "1"
    if places:
        return f"{float(chance):.{places}f}"
    if 1 - chance < fmpq(1, 2000):
        return f"1 {style.MINUS} {_decimal(1 - chance, None)}"
    return style.significant(str(graded(chance).decimal), 3)


class StateDiagram:
    """`labels` has the moves to draw. An arrow marks the start, and a second outline a target."""

    def __init__(self, names: Sequence[str], labels: Mapping[Move, str], start: int | None) -> None:
        measure = partial(drawing.text_width, size=_NAME)
        self.names = [style.wrapped(name, _NAME_WIDTH, measure, _NAME_LINES) for name in names]
        self.labels = {**labels} | ({} if start is None else {(ENTRY, start): "start"})
        heights = [9.5 * len(lines) + 9.5 for lines in self.names]
        widths = [max(19, max(map(measure, lines)) + 9) for lines in self.names]
        sizes = {m: drawing.text_width(text, _LABEL) + 2 + 8.5j for m, text in self.labels.items()}
        self.layout: Diagram = clearest(np.array(widths) + 1j * np.array(heights), sizes)

    def figure(self, targets: Collection[int], stressed: Collection[Move]) -> "Figure":
        from matplotlib.patches import FancyBboxPatch, Rectangle

        layout, scale = self.layout, self.layout.scale
        figure, axes = drawing.sheet(layout.extent.real, layout.extent.imag, scale)
        text: dict[str, Any] = {"ha": "center", "va": "center_baseline", "zorder": 4}

        def xy(place: Any) -> tuple[Any, Any]:
            return (place - layout.corner).real, (place - layout.corner).imag

        for move, curve in layout.curves.items():
            colour = drawing.GREY if stressed and move not in stressed else drawing.BLUE
            colour = drawing.INK if move[0] == ENTRY else colour
            back = curve[
                np.argmin(abs(abs(curve[len(curve) // 2 :] - curve[-1]) - 5)) + len(curve) // 2
            ]
            side = 0.38j * (curve[-1] - back)
            axes.plot(*xy(curve[:-1]), c=colour, lw=scale * (1.3 if move in stressed else 0.7))
            axes.fill(
                *xy(np.array([curve[-1], back + side, back - side])), c=colour, lw=0, zorder=2
            )
            spot, size = layout.spots[move], layout.labels[move]
            axes.add_artist(
                Rectangle(xy(spot - size / 2), size.real, size.imag, fc="white", zorder=3)
            )
            axes.text(*xy(spot), self.labels[move], size=_LABEL * scale, **text)
        for state, lines in enumerate(self.names):
            place, fill = layout.places[state], _TARGET if state in targets else "white"
            for inset in (0, 3 + 3j) if state in targets else (0,):
                size = layout.sizes[state] - inset
                shape = f"round,pad=0,rounding_size={corner_radius(size)}"
                outline = FancyBboxPatch(
                    xy(place - size / 2), size.real, size.imag, shape,
                    fc=fill, ec=drawing.INK, lw=0.7 * scale, zorder=3,
                )  # fmt: skip
                axes.add_artist(outline)
            for row, line in enumerate(lines):
                rise = 9.5j * ((len(lines) - 1) / 2 - row)
                axes.text(*xy(place + rise), line, size=_NAME * scale, **text)
        return figure
