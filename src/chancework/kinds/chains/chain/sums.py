"""Rows that do not sum to 1: what is likely meant by them, and which key says so."""

from collections.abc import Callable, Sequence
from functools import cached_property

from flint import fmpq

from chancework.exhibits.style import shown
from chancework.facts.grades import graded
from chancework.kinds.chains.chain.cells import is_near

NOISE = fmpq(1, 10**12)  # a sum this near to 1 comes from floating point
Line = Sequence[str]


def told(total: fmpq) -> str:
    """A sum that should be 1."""
    if abs(total - 1) < fmpq(1, 10**6):
        return f"1 {'+' if total > 1 else '-'} {shown(graded(abs(total - 1)), 2)}, not to 1"
    decimal = str(graded(total).decimal)
    return f"{decimal if len(decimal) < 12 else shown(graded(total), 8, fractions=True)}, not to 1"


class Sums:
    """The sums of the rows of a matrix, or of its columns. `lines` holds their cells as typed."""

    def __init__(self, lines: Sequence[Line], value_of: Callable[[str], fmpq]) -> None:
        self.lines, self.value_of = lines, value_of

    def total(self, line: int) -> fmpq:
        return sum(map(self.value_of, self.lines[line]), fmpq(0))

    def is_near(self, line: int, unit: int) -> bool:
        return is_near(self.total(line), unit, self.lines[line])

    @cached_property
    def filled(self) -> list[int]:
        return [line for line, cells in enumerate(self.lines) if any(map(self.value_of, cells))]

    @cached_property
    def unit(self) -> int | None:
        """1 or 100, if they all sum to that but for rounding."""
        return next((u for u in (1, 100) if all(self.is_near(n, u) for n in self.filled)), None)

    @property
    def are_exact(self) -> bool:
        return all(abs(self.total(line) - 1) <= NOISE for line in self.filled)

    def is_split(self, line: int) -> bool:
        """Whether the line has several entries, and is not a lone 1 that any table may have."""
        return sum(bool(self.value_of(cell)) for cell in self.lines[line]) > 1

    @property
    def are_telling(self) -> bool:
        """Whether they sum to 1 or to 100 in a way that weights hardly would."""
        return (
            self.unit is not None and len(self.filled) > 1 and any(map(self.is_split, self.filled))
        )

    def odd_ones(self, unit: int) -> list[int]:
        """The lines that miss this sum, if no more do than meet it."""
        odd: list[int] = []
        for line in self.filled:
            if not self.is_near(line, unit):
                odd.append(line)
                if 2 * len(odd) > len(self.filled):
                    return []
        return odd


def advice(rows: Sums, columns: Sums, row: int, is_transposed: bool) -> str:
    """What to do about a row that does not sum to 1, in a study without `normalize`."""
    if columns.unit and not rows.unit and (columns.are_exact or columns.are_telling):
        return transposing(columns, is_transposed, is_normalized=False)
    if not rows.total(row):
        return "for an absorbing state, leave its row out or give it 1 to itself"
    is_whole = all(rows.value_of(cell).q == 1 for cell in rows.lines[row])
    odd = rows.odd_ones(1)
    # Lone counts of 1 sum to 1 too, so a row of whole numbers is a slip only among true chances.
    are_chances = any(rows.is_split(line) for line in set(rows.filled) - set(odd))
    if rows.odd_ones(100) or odd and (are_chances or not is_whole):
        return "look for a mistyped chance"
    if rows.unit == 100:
        return "if they are percentages, add `normalize: true`"
    if rows.unit:
        return "if they are rounded, add `normalize: true` to divide each row by its sum"
    return "correct them, or add `normalize: true` to take each row as weights"


def transposing(columns: Sums, is_transposed: bool, is_normalized: bool) -> str:
    """The advice for a matrix that has the right sums the other way."""
    sums = f"sum to {'' if columns.are_exact else 'about '}{columns.unit}"
    also = "" if is_normalized or columns.are_exact else " and add `normalize: true`"
    if is_transposed:
        return f"the rows {sums}, so leave out `transpose`{also}"
    also = also.replace("add ", "")
    return f"the columns {sums}, so add `transpose: true`{also} if each holds one state's chances"
