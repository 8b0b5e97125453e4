"""What the cells of a table are worth, and what its rows and columns sum to."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from flint import fmpq

from chancework.common.errors import InputError, quoted
from chancework.reading.expressions import NAME, parse_expression
from chancework.reading.names import retyped
from chancework.reading.numbers import is_number, may_mark_thousands
from chancework.reading.tables.transitions import Lines, Transitions
from chancework.reading.text import place_of

MISSING = frozenset({"NA", "NaN", "nan"})
NOTHING = MISSING | {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "\N{MINUS SIGN}"}
# A spreadsheet makes a date of 1/2, and an error of a broken formula.
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?([/.])\d\d?\1\d{2,4}|\d\d?[-. ]+[^\W\d]{3}|[^\W\d]{3}-\d\d?"
)
_NO_VALUE = re.compile(
    r"#.+[!?A]|n/?a|null|inf|true|false|\?+|[<>~]\s*[\d.]+|[\d:]+", re.IGNORECASE
)
_DECIMALS = re.compile(r"[.,](\d+)\s*(%?)$")
_LEAST_SLACK, _MOST_SLACK = fmpq(1, 1000), fmpq(1, 50)
_SAMPLE = 50  # different cells from which a column is judged


class Sums:
    """The sums of the rows of a matrix, or of its columns. `lines` holds their cells as typed."""

    def __init__(self, lines: Sequence[Collection[str]], value_of: Callable[[str], fmpq]) -> None:
        self.lines, self.value_of = lines, value_of

    def total(self, line: int) -> fmpq:
        return sum(map(self.value_of, self.lines[line]), fmpq(0))

    def is_near(self, line: int, unit: int) -> bool:
        """Whether the line sums to 1, or to 100, but for the rounding of its cells."""
        if (gap := abs(self.total(line) - unit)) <= unit * _LEAST_SLACK:
            return True
        cells = self.lines[line]
        return gap <= unit * _MOST_SLACK and gap <= (rounding(cells) or fmpq(len(cells), 2))

    def is_split(self, line: int) -> bool:
        """Whether the line has several entries, and is not a lone 1 that any table may have."""
        return sum(bool(self.value_of(cell)) for cell in self.lines[line]) > 1

    @cached_property
    def filled(self) -> list[int]:
        return [line for line, cells in enumerate(self.lines) if any(map(self.value_of, cells))]

    @cached_property
    def unit(self) -> int | None:
        """1 or 100, if they all sum to that but for rounding."""
        units = (1, 100) if self.filled else ()
        return next((u for u in units if all(self.is_near(n, u) for n in self.filled)), None)

    @property
    def are_telling(self) -> bool:
        """Whether they sum to 1 or to 100 in a way that weights hardly would."""
        return bool(self.unit) and len(self.filled) > 1 and any(map(self.is_split, self.filled))

    def odd_ones(self, unit: int) -> list[int]:
        """The lines that miss this sum, if no more do than meet it."""
        most = len(self.filled) // 2
        odd = list(islice((n for n in self.filled if not self.is_near(n, unit)), most + 1))
        return odd if len(odd) <= most else []


@dataclass
class Reading:
    """The keys of a study that bear on its table. `mentioned` are `start` and `targets`."""

    parameters: Mapping[str, fmpq] = field(default_factory=dict)
    states: Sequence[str] = ()
    layout: str | None = None
    transpose: bool | None = None
    normalize: bool = False
    mentioned: Collection[str] = ()
    _values: dict[str, fmpq] = field(default_factory=dict)

    @cached_property
    def known(self) -> set[str]:
        """The names that other keys of the study show to be states."""
        return {*self.states, *self.mentioned}

    def is_number(self, cell: str) -> bool:
        """Whether the cell is meant as a number or as arithmetic, be it faulty or not."""
        if is_number(cell):
            return True
        is_arithmetic = any(map(str.isalnum, cell)) and not _DATE.fullmatch(cell)
        return is_arithmetic and set(NAME.findall(cell)) <= self.parameters.keys()

    def are_numbers(self, cells: Iterable[str]) -> bool:
        return all(map(self.is_number, set(cells) - NOTHING))

    def is_words(self, column: Iterable[str]) -> bool:
        """Whether a column holds mostly remarks, or nothing."""
        cells = [cell for cell in dict.fromkeys(column) if cell not in NOTHING][:_SAMPLE]
        if self.parameters and any(len(cell) < 3 for cell in cells):
            return False  # a short word may be a mistyped parameter
        return not cells or 2 * sum(map(self.is_number, cells)) < len(cells)

    def may_be_number(self, cell: str) -> bool:
        """Whether the cell holds a number, or stands where one was lost."""
        is_lost = cell not in NOTHING and (_DATE.fullmatch(cell) or _NO_VALUE.fullmatch(cell))
        return bool(is_lost) or self.is_number(cell)

    def value(self, cell: str) -> fmpq:
        """The value of a cell. One with a fault counts as 0 until its row is checked."""
        if cell not in self._values:
            try:
                self._values[cell] = parse_expression(cell, self.parameters).at(self.parameters)
            except InputError:
                self._values[cell] = fmpq(0)
        return self._values[cell]

    def total(self, cells: Iterable[str]) -> fmpq:
        return sum(map(self.value, cells), fmpq(0))

    def sums(self, lines: Lines) -> Sums:
        return Sums([line.values() for line in lines.values()], self.value)


def rounding(cells: Collection[str]) -> fmpq:
    """How far the sum of these numbers may be off, if they were rounded as they are written."""
    found = filter(None, map(_DECIMALS.search, cells))
    places = max((len(match[1]) + 2 * len(match[2]) for match in found), default=0)
    places = places or 2 * any(cell.endswith("%") for cell in cells)
    return fmpq(len(cells), 2 * 10 ** min(places, 12)) if places else fmpq(0)


def settle_numbers(table: Transitions, reading: Reading, is_text: bool) -> None:
    """Spell each cell so that it has one meaning, or refuse it."""
    cells = dict.fromkeys(cell for row in table.values() for cell in row.values())
    if date := next(filter(_DATE.fullmatch, cells), None):
        cause = f"{quoted(date)} is a date, which a spreadsheet may have made of a fraction"
        raise InputError(f"{cause}; write the number as a decimal", place_of(date))
    if not MISSING.isdisjoint(cells):
        table.left_out = [*table.left_out, "the cells marked as missing"]
    new = {cell: "0" for cell in NOTHING if cell in cells}
    new |= _decimal_marks(cells, table, reading) if is_text else {}
    for row in table.values() if new else ():
        row |= {to: retyped(new[cell], cell) for to, cell in row.items() if cell in new}


def _decimal_marks(cells: Collection[str], table: Lines, reading: Reading) -> dict[str, str]:
    """In 1.200 and 1,000 the mark may part decimals or thousands. The other cells may tell."""
    if not (unclear := [cell for cell in cells if may_mark_thousands(cell)]):
        return {}
    plain = [cell for cell in cells if not may_mark_thousands(cell)]
    marks = {mark for cell in plain for mark in re.findall(r"^\d*([.,])\d+%?$", cell)}
    if marks == {","} and all("," in cell for cell in unclear):
        return {cell: cell.replace(",", ".") for cell in unclear}
    dotted = next((cell for cell in unclear if "." in cell), None)
    is_unsettled = dotted and "." not in marks and any(map(reading.value, plain))
    if dotted and is_unsettled and reading.sums(table).unit != 1:
        whole, decimal = dotted.replace(".", ""), f"{dotted}0"
        cause = f"among whole numbers, the point in {quoted(dotted)} may mark thousands"
        raise InputError(f"{cause}; write {whole}, or {decimal} for the decimal", place_of(dotted))
    return {}
