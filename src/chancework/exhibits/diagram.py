"""The state diagram of a chain."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

import numpy as np
from flint import fmpq

from chancework.exhibits import drawing, style
from chancework.exhibits.diagram_layout import ENTRY, Boxes, Layout, Move, clearest
from chancework.facts.grades import graded
from chancework.markov.chain import Chain

DIAGRAM_STATES, _DIAGRAM_MOVES = 20, 64
_SMALL_STATES, _SMALL_MOVES = 10, 24
_NAME, _LABEL = 8, 7.2  # font sizes
_NAME_WIDTH, _NAME_LINES = 52, 3
_TARGET = "#BFE5D3"


def is_small(chain: Chain) -> bool:
    """Whether the chain gets a diagram however tangled it is."""
    return len(chain) <= _SMALL_STATES and len(chain.indices) <= _SMALL_MOVES


def state_diagram(
    chain: Chain,
    start: int | None = None,
    targets: Collection[int] = (),
    stressed: Collection[Move] = (),
    typed: Mapping[Move, str] | None = None,
) -> "drawing.Figure | None":
    """None for a chain that is too large or too tangled to follow.

    An arrow marks the start, and a second outline a target, which needs no loop if it absorbs.
    The `typed` labels stand in place of probabilities.
    """
    if len(chain) > DIAGRAM_STATES or len(chain.indices) > _DIAGRAM_MOVES:
        return None
    labels = chance_labels(chain) | {m: drawing.short(t, 14) for m, t in (typed or {}).items()}
    for state in targets:
        if chain.row(state).keys() == {state}:
            del labels[state, state]
    if start is not None:
        labels[ENTRY, start] = "start"
    measure = partial(drawing.text_width, size=_NAME)
    names = [style.wrapped(name, _NAME_WIDTH, measure, _NAME_LINES) for name in chain.names()]
    boxes: dict[int | Move, complex] = {
        state: complex(max(19, max(map(measure, lines)) + 9), 9.5 * len(lines) + 9.5)
        for state, lines in enumerate(names)
    }
    for move, text in labels.items():
        boxes[move] = drawing.text_width(text, _LABEL) + 2 + 8.5j
    layout = clearest(boxes)
    if not (layout.is_readable or is_small(chain)):
        return None
    return _drawn(layout, boxes, names, labels, targets, stressed)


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


def _drawn(
    layout: Layout,
    boxes: Boxes,
    names: list[list[str]],
    labels: Mapping[Move, str],
    targets: Collection[int],
    stressed: Collection[Move],
) -> drawing.Figure:
    from matplotlib.patches import FancyBboxPatch

    scale = layout.scale
    figure, axes = drawing.sheet(layout.extent.real, layout.extent.imag, scale)
    text: dict[str, Any] = {"ha": "center", "va": "center_baseline", "zorder": 4}

    def xy(place: Any) -> tuple[Any, Any]:
        return (place - layout.corner).real, (place - layout.corner).imag

    for move, (*first, last) in layout.lines.items():
        colour = drawing.GREY if stressed and move not in stressed else drawing.BLUE
        colour = drawing.INK if move[0] == ENTRY else colour
        tip = last[-1]
        shaft = last[: np.flatnonzero(abs(last - tip) >= min(4, abs(last[0] - tip)))[-1] + 1]
        back = tip + 5 * (shaft[-1] - tip) / abs(shaft[-1] - tip)
        for curve in (*first, np.append(shaft, back)):
            axes.plot(*xy(curve), c=colour, lw=scale * (1.3 if move in stressed else 0.7))
        side = 0.38j * (tip - back)
        axes.fill(*xy(np.array([tip, back + side, back - side])), c=colour, lw=0, zorder=2)
        axes.text(*xy(layout.places[move]), labels[move], size=_LABEL * scale, **text)
    for state, lines in enumerate(names):
        place, fill = layout.places[state], _TARGET if state in targets else "white"
        for inset in (0, 3 + 3j) if state in targets else (0,):
            size = boxes[state] - inset
            shape = f"round,pad=0,rounding_size={min(size.imag / 2, 10)}"
            outline = FancyBboxPatch(
                xy(place - size / 2), size.real, size.imag, shape,
                fc=fill, ec=drawing.INK, lw=0.7 * scale, zorder=3,
            )  # fmt: skip
            axes.add_artist(outline)
        for row, line in enumerate(lines):
            rise = 9.5j * ((len(lines) - 1) / 2 - row)
            axes.text(*xy(place + rise), line, size=_NAME * scale, **text)
    return figure
