"""Rows that do not sum to 1: what is likely meant by them, and which key says so."""

from math import isqrt

from flint import fmpq

from chancework.exhibits.style import shown
from chancework.facts.grades import graded
from chancework.reading.tables.numbers import Sums

NOISE = fmpq(1, 10**12)  # a sum this near to 1 comes from floating point
NO_RATES = "in place of rates in continuous time, give the probabilities of one step"


def told(total: fmpq) -> str:
    """A sum that should be 1."""
    if abs(total - 1) < fmpq(1, 10**6):
        return f"1 {'+' if total > 1 else '-'} {shown(graded(abs(total - 1)), 2)}, not to 1"
    decimal = str(graded(total).decimal)
    return f"{decimal if len(decimal) < 12 else shown(graded(total), 8, fractions=True)}, not to 1"


def advice(rows: Sums, columns: Sums, row: int, is_transposed: bool, may_be_rates: bool) -> str:
    """What to do about a row that does not sum to 1, in a study without `normalize`."""
    if may_be_rates and rows.unit != 1:
        return f"one is mistyped, or they are rates; {NO_RATES}"
    if columns.unit and not rows.unit and (_are_exact(columns) or columns.are_telling):
        return transposing(columns, is_transposed, is_normalized=False)
    if not rows.total(row):
        return "for an absorbing state, leave its row out or give it 1 to itself"
    if rows.unit:
        what = "percentages" if rows.unit == 100 else "rounded"
        return f"if they are {what}, add `normalize: true` to divide each row by its sum"
    return _likely_cause(rows, row)


def _likely_cause(rows: Sums, row: int) -> str:
    """Why sums are far from 1. `normalize` would hide each cause but the last."""
    size, totals = len(rows.lines[row]), list(map(rows.total, rows.filled))
    if len(totals) == 1 and size > 1 and isqrt(size) ** 2 == size:
        return "if this is a whole matrix on one row, give each of its rows a line of its own"
    are_whole = all(rows.value_of(cell).q == 1 for line in rows.lines for cell in line)
    if rows.odd_ones(100) or not are_whole and rows.odd_ones(1):
        return "look for a chance that is mistyped, empty or missing"
    is_joint = len(totals) > 1 and 50 * abs(sum(totals) - 1) < 1  # shares of all the moves
    if not are_whole and max(totals) < 1 and not is_joint:
        return f"add the missing state or the chance to stay; {NO_RATES}"
    what = "counts" if are_whole else "weights"
    return f"if they are {what}, add `normalize: true` to divide each row by its sum; {NO_RATES}"


def transposing(columns: Sums, is_transposed: bool, is_normalized: bool) -> str:
    """The advice for a matrix that has the right sums the other way."""
    sums = f"sum to {'' if _are_exact(columns) else 'about '}{columns.unit}"
    also = "" if is_normalized or _are_exact(columns) else " and add `normalize: true`"
    if is_transposed:
        return f"the rows {sums}, so leave out `transpose`{also}"
    also = also.replace("add ", "")
    return f"the columns {sums}, so add `transpose: true`{also} if each holds one state's chances"


def _are_exact(sums: Sums) -> bool:
    return all(abs(sums.total(line) - 1) <= NOISE for line in sums.filled)
