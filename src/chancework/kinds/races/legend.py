"""The rules of a race in words, and the key to its marks, set under its drawing."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from chancework.exhibits import drawing
from chancework.kinds.races.lettering import Fitted, lines_of, stop_sign, write

_LINE, _INDENT = 1.45, 1.7  # in font sizes
_QUIET, _DOT = "#555555", " · "


class Rule(NamedTuple):
    """`brief` is for the figure, and empty if the drawing says it. `plain` is for the players."""

    brief: str
    plain: str


class Key(NamedTuple):
    """A mark and its meaning. `mark` holds a marker's style, or is None for the stop sign."""

    text: str
    mark: Mapping[str, Any] | None


class Legend:
    """Keys in columns, and under them lines of text. Its lengths are in points."""

    def __init__(
        self, keys: Sequence[Key], clauses: Sequence[str], width: float, size: float, listed: bool
    ) -> None:
        """The clauses are `listed` under bullets, or else run on in quiet, centred lines."""
        self.keys, self.width, self.size, self.listed = keys, width, size, listed
        self.columns = self._columns()
        self.key_rows = max((len(column) for column, _ in self.columns), default=0)
        if listed:
            self.paragraphs = [lines_of(one, size, width - _INDENT * size) for one in clauses]
        else:
            self.paragraphs = [self._run_on(clauses)]
        self._gap = 0.4 * bool(keys)
        self.height = (self.key_rows + self._gap + sum(map(len, self.paragraphs))) * _LINE * size

    def _columns(self) -> list[tuple[Sequence[Key], float]]:
        """The keys in the fewest rows that fit, with the width of each column."""
        widths = [drawing.text_width(key.text, self.size) + 3 * self.size for key in self.keys]
        columns = []
        for rows in sorted({math.ceil(len(widths) / n) for n in range(1, 13)} - {0}):
            cuts = [slice(first, first + rows) for first in range(0, len(widths), rows)]
            columns = [(self.keys[cut], max(widths[cut])) for cut in cuts]
            if sum(width for _, width in columns) <= self.width:
                break
        return columns

    def _run_on(self, clauses: Sequence[str]) -> list[str]:
        lines: list[str] = []
        for clause in clauses:
            if lines and drawing.text_width(lines[-1] + _DOT + clause, self.size) <= self.width:
                lines[-1] += _DOT + clause
            else:
                lines += lines_of(clause, self.size, self.width)
        return lines

    def draw(self, axes: drawing.Axes, left: float, top: float) -> None:
        size, pitch = self.size, _LINE * self.size

        def line(x: float, row: float, text: str, **style: Any) -> None:
            write(axes, x, top - (row + 0.5) * pitch, Fitted([text], size), 1, **style)

        ink = drawing.INK if self.listed else _QUIET
        spare = self.width - sum(width for _, width in self.columns) + 1.3 * size
        x = left if self.listed else left + spare / 2
        for keys, width in self.columns:
            for number, key in enumerate(keys):
                spot = x + 0.6 * size, top - (number + 0.5) * pitch
                if key.mark is None:
                    stop_sign(axes, *spot, "n", 1.25 * size, 1)
                else:
                    axes.plot(*spot, ms=size, **key.mark)
                line(x + _INDENT * size, number, key.text, ha="left", color=ink)
            x += width
        row = self.key_rows + self._gap
        for paragraph in self.paragraphs:
            if self.listed:
                line(left + 0.6 * size, row, "•")
            x, side = (
                (left + _INDENT * size, "left")
                if self.listed
                else (left + self.width / 2, "center")
            )
            for text in paragraph:
                line(x, row, text, ha=side, color=ink)
                row += 1
