"""The totals of a table of weights, as a pivot table or a crosstab has them."""

import re
from collections.abc import Iterator, Mapping, Sequence

from chancework.common.errors import InputError, InputWarning, quoted
from chancework.kinds.chains.chain.cells import Reading, rounding
from chancework.reading.text import place_of

Line = Sequence[str]
_TOTAL = re.compile(r"(.*[\W_])?(totals?|sums?)([\W_].*)?|all|rowsums?", re.IGNORECASE)


def totals(
    labels: Line, headings: Line, rows: Sequence[Line], reading: Reading
) -> tuple[int | None, int | None]:
    """The row and the column that hold the sums of the others, where there are such.

    Sums decide. A name only says where else to look, and when a near miss is a fault.
    """
    if not headings or reading.sum_to(1, rows):
        return None, None
    columns = list(zip(*rows, strict=True))
    row = _sum_among(labels, columns, reading)
    column = _sum_among(headings, rows, reading)
    # A state has a row and a column of one name, so both are totals or neither is.
    if column is not None and headings[column] and headings[column] in labels:
        twin = labels.index(headings[column])
        is_shares = reading.are_distributions([[cell] for cell in columns[column]])
        is_shares &= any(reading.value(cell).q != 1 for cell in rows[twin])
        is_total = twin == row or is_shares or _TOTAL.fullmatch(headings[column])
        row, column = (twin, column) if is_total else (row, None)
    if row is not None and labels[row] and labels[row] in headings:
        twin = headings.index(labels[row])
        is_total = twin == column or _TOTAL.fullmatch(labels[row])
        row, column = (row, twin) if is_total else (None, column)
    return row, column


def _sum_among(names: Line, lines: Sequence[Line], reading: Reading) -> int | None:
    """The place in every line of the sum of its other cells."""
    called = [at for at, name in enumerate(names) if _TOTAL.fullmatch(name)]
    for at in [len(names) - 1, *called]:
        if not reading.is_state(names[at]):
            moved = [[*line[:at], *line[at + 1 :], line[at]] for line in lines]
            if ends_in_sums(moved, reading, least=1 if at in called else 2):
                return at
    return None


def ends_in_sums(lines: Sequence[Line], reading: Reading, least: int = 2) -> bool:
    """Whether the last cell of each line is the sum of two or more others, but for rounding.

    So many sums must be more than 0, lest it be an accident.
    """
    for line in lines:
        total, gap = reading.value(line[-1]), reading.total(line[:-1]) - reading.value(line[-1])
        slack = rounding(line) or len(line) // 2 * all(other[-1] == "100" for other in lines)
        if len(line) < 3 or abs(gap) > min(slack, total / 10):
            return False
    return sum(bool(reading.value(line[-1])) for line in lines) >= least


def edge_total(rows: Mapping[str, Mapping[str, str]], reading: Reading) -> str | None:
    """The name under which a list of edges holds totals, as a stacked crosstab does."""
    first = list(next(iter(rows.values())))
    for name in (first[-1], first[0]):
        if reading.is_state(name) or not all(name in row for row in rows.values()):
            continue
        others = [state for state in rows if state != name]
        lines = [
            ["0", *(p for to, p in row.items() if to != name), row[name]] for row in rows.values()
        ]
        columns = [
            [*(rows[s].get(to, "0") for s in others), p] for to, p in rows.get(name, {}).items()
        ]
        is_total = _TOTAL.fullmatch(name) or ends_in_sums(columns, reading)
        if is_total and ends_in_sums(lines, reading) and not reading.sum_to(1, lines):
            return name
    return None


def check_no_total(labels: Line, headings: Line, rows: Sequence[Line], reading: Reading) -> None:
    """Refuse a remaining column that may hold totals, as it would pass for a state."""
    if reading.sum_to(1, rows):
        return
    for at, name in enumerate(headings):
        if reading.is_state(name):
            continue
        if _TOTAL.fullmatch(name) and _is_nearly_total(at, rows, name in labels, reading):
            cause = "seems to hold totals, but they are not the sums of the rows"
        elif _is_inner_total(at, labels, headings, rows, reading):
            cause = f"holds the sums of those {'before' if at else 'after'} it, but is not the last"
        else:
            continue
        advice = "correct or remove it, or list it in `states`"
        raise InputError(f"the column {quoted(name)} {cause}; {advice}", place_of(name))


def _is_nearly_total(at: int, rows: Sequence[Line], has_row: bool, reading: Reading) -> bool:
    parts = [(reading.value(row[at]), reading.total(row) - reading.value(row[at])) for row in rows]
    near = [abs(total - rest) * 20 <= rest for total, rest in parts if rest]
    is_above = not has_row and all(total >= rest for total, rest in parts)
    return is_above or 2 * sum(near) >= len(near) > 0


def _is_inner_total(
    at: int, labels: Line, headings: Line, rows: Sequence[Line], reading: Reading
) -> bool:
    """Whether the column adds up those before it or, if it is the first, those after it."""

    def adds_up(lines: Sequence[Line], place: int) -> bool:
        cut = [line[: place + 1] if place else line[::-1] for line in lines]
        return ends_in_sums(cut, reading) and sum(reading.is_split(c[:-1]) for c in cut) > 1

    if headings[at] not in labels:
        return adds_up(rows, at)
    # With a row of that name, both add up. Its own cell is tried first, as a matrix may be large.
    twin = labels.index(headings[at])
    if not ends_in_sums([rows[twin][: at + 1] if at else rows[twin][::-1]], reading, least=1):
        return False
    return adds_up(rows, at) and adds_up(list(zip(*rows, strict=True))[: at or None], twin)


def doubtful_totals(
    labels: Line, headings: Line, rows: Sequence[Line], reading: Reading
) -> Iterator[InputWarning]:
    """Of a last row or column that is taken as a state, and is not far from being a total."""
    advice = "so it is taken as a state; correct or remove it, or list it in `states`"
    # A crosstab of shares has a row for all states together, which sums to 1 as the others do.
    if _TOTAL.fullmatch(last := labels[-1]) and last not in headings and not reading.is_state(last):
        cause = f"the row {quoted(last)} is not the sum of the others"
        yield InputWarning(f"{cause}, {advice}", place_of(last))
    if reading.is_state(last := headings[-1]) or reading.sum_to(1, rows):
        return
    if _TOTAL.fullmatch(last) and last not in labels and reading.sum_to(1, zip(*rows, strict=True)):
        cause = f"the column {quoted(last)} is not the sum of the others"
        yield InputWarning(f"{cause}, {advice}", place_of(last))
        return
    # A cell was corrected, and its total was not.
    odd = [row for row in rows if not ends_in_sums([row], reading, least=0)]
    if len(odd) == 1 and sum(reading.is_split(row[:-1]) for row in rows) > 2:
        total, parts = reading.value(odd[0][-1]), reading.total(odd[0][:-1])
        if abs(total - parts) * 5 <= parts:
            cause = f"the column {quoted(last)} holds the sum of every row but this one"
            yield InputWarning(f"{cause}, {advice}", place_of(list(odd[0])))
