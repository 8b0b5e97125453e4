"""Text that must stay within a box. Sizes are in points."""

import re
from functools import partial
from typing import Any, NamedTuple

from chancework.exhibits import drawing
from chancework.exhibits.style import wrapped

LEADING = 1.2  # from one line to the next, in font sizes
LEGIBLE = 5.0
STOP = "#7A2E6B"
_AFTER_SPACE = re.compile("(?<= )")


class Fitted(NamedTuple):
    lines: list[str]
    size: float


def lines_of(text: str, size: float, width: float) -> list[str]:
    """Lines that break at plain spaces, and within a word that is longer than a line."""
    measure = partial(drawing.text_width, size=size)
    return wrapped(text, width, measure, pieces=_AFTER_SPACE.split)


def fitted(text: str, width: float, height: float, largest: float) -> Fitted | None:
    """The largest legible setting within the box, with no word broken if there is such a one."""
    sizes = [size for step in range(40) if (size := largest * 0.95**step) > LEGIBLE] + [LEGIBLE]
    settings = (Fitted(lines_of(text, size, width), size) for size in sizes)
    broken = None
    for setting in settings:
        if len(setting.lines) * setting.size * LEADING <= height:
            if " ".join(setting.lines) == text:
                return setting
            broken = broken or setting
    return broken


def one_line(text: str, width: float, largest: float) -> Fitted:
    """Text that is never wrapped or left out, however small it gets."""
    return Fitted([text], min(largest, width / drawing.text_width(text, 1)))


def write(axes: drawing.Axes, x: float, y: float, text: Fitted, unit: float, **style: Any) -> None:
    """Lines centred on a point, in axes that have `unit` points to 1."""
    style = {"ha": "center", "color": drawing.INK, "zorder": 6, **style}
    for number, line in enumerate(text.lines):
        rise = ((len(text.lines) - 1) / 2 - number) * LEADING - 0.32
        axes.text(x, y + rise * text.size / unit, line, size=text.size, parse_math=False, **style)


def stop_sign(
    axes: drawing.Axes, x: float, y: float, text: str, across: float, unit: float
) -> None:
    """The mark of lost turns, `across` points wide."""
    axes.plot(x, y, "8", ms=across * 1.08, c=STOP, mec="white", mew=across / 20, zorder=6)
    write(axes, x, y, one_line(text, across * 0.8, across * 0.7), unit, color="white", zorder=7)
