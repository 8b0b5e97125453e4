"""What the cells of a table hold, and what a study's keys say about the table."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from flint import fmpq

from chancework.common.errors import InputError
from chancework.reading.expressions import NAME, parse_expression
from chancework.reading.numbers import is_number

MISSING = frozenset({"NA", "NaN", "nan"})
_NOTHING = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}", *MISSING}
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d\d?/\d\d?/\d{2,4}")
_DECIMALS = re.compile(r"[.,](\d+)\s*(%?)$")
_LEAST_SLACK, _MOST_SLACK = fmpq(1, 1000), fmpq(1, 50)
_SAMPLE = 50  # different cells from which a column is judged


@dataclass
class Reading:
    """The keys that bear on a table, and what there is to say of how it was read.

    `mentioned` holds the names under `start` and `targets`.
    """

    parameters: Mapping[str, fmpq] = field(default_factory=dict)
    states: Sequence[str] = ()
    layout: str | None = None
    transpose: bool | None = None
    mentioned: Collection[str] = ()
    _values: dict[str, fmpq | None] = field(default_factory=dict)

    def is_state(self, name: str) -> bool:
        """Whether another key of the study names it."""
        return name in self.states or name in self.mentioned

    def is_chance(self, cell: str) -> bool:
        """Whether the cell is meant as a number or as arithmetic, be it faulty or not."""
        if self._values.get(cell) is not None and "-" not in cell or is_number(cell):
            return True
        if is_nothing(cell) or _DATE.fullmatch(cell) or not any(map(str.isalnum, cell)):
            return False
        return set(NAME.findall(cell)) <= self.parameters.keys()

    def is_words(self, column: Iterable[str]) -> bool:
        """Whether a column holds mostly remarks, or nothing."""
        cells = [cell for cell in dict.fromkeys(column) if not is_nothing(cell)][:_SAMPLE]
        if self.parameters and any(len(cell) < 3 for cell in cells):
            return False  # a short word may be a mistyped parameter
        return not cells or 2 * sum(map(self.is_chance, cells)) < len(cells)

    def value(self, cell: str) -> fmpq:
        """The value of a cell. One with a fault counts as 0 until its row is checked."""
        if cell not in self._values:
            try:
                self._values[cell] = parse_expression(cell, self.parameters).at(self.parameters)
            except InputError:
                self._values[cell] = None
        return self._values[cell] or fmpq(0)

    def total(self, cells: Iterable[str]) -> fmpq:
        return sum(map(self.value, cells), fmpq(0))

    def is_split(self, cells: Iterable[str]) -> bool:
        """Whether several cells are not 0, so that their sum says more than a lone entry."""
        return sum(bool(self.value(cell)) for cell in cells) > 1

    def sum_to(self, unit: int, lines: Iterable[Collection[str]]) -> bool:
        """Whether each row or column that is not zero sums to this, but for rounding."""
        found = False
        for cells in lines:
            if any(values := list(map(self.value, cells))):
                if min(values) < -_LEAST_SLACK or not is_near(sum(values, fmpq(0)), unit, cells):
                    return False
                found = True
        return found

    def are_distributions(self, lines: Sequence[Collection[str]]) -> bool:
        """Whether they all sum to 1, or as percentages to 100."""
        return self.sum_to(1, lines) or self.sum_to(100, lines)


def is_nothing(cell: str) -> bool:
    """Whether the cell is empty, a dash, or the mark of a missing count."""
    return cell in _NOTHING


def rounding(cells: Collection[str]) -> fmpq:
    """How far the sum of these numbers may be off, if they were rounded as they are written."""
    found = filter(None, map(_DECIMALS.search, cells))
    places = max((len(match[1]) + 2 * len(match[2]) for match in found), default=0)
    places = places or 2 * any(cell.endswith("%") for cell in cells)
    return fmpq(len(cells), 2 * 10 ** min(places, 12)) if places else fmpq(0)


def is_near(total: fmpq, unit: int, cells: Collection[str]) -> bool:
    """Whether a sum of these cells is 1, or 100, but for their rounding."""
    if (gap := abs(total - unit)) <= unit * _LEAST_SLACK:
        return True
    return gap <= unit * _MOST_SLACK and gap <= (rounding(cells) or fmpq(len(cells), 2))
