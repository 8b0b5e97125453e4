"""The totals of a table of weights, as a pivot table or a crosstab has them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from chancework.common.errors import InputError, InputWarning, quoted
from chancework.reading.tables.numbers import Reading, rounding
from chancework.reading.tables.transitions import Transitions
from chancework.reading.text import place_of

# The empty name is among these, as no state has it.
_TOTAL = re.compile(r"((grand|row|col|column)[\W_]?)?(totals?|sums?):?|all|", re.IGNORECASE)
_FEW = 100  # columns among which a subtotal is sought


def drop_totals(table: Transitions, reading: Reading, by_columns: bool = False) -> None:
    """Leave out the totals. What may be a state or not is refused, unless `states` settles it."""
    # A row of totals has a cell in every column, which spares a long list of edges the turning.
    targets = {to for row in table.values() for to in row}
    columns = table.columns() if max(map(len, table.values())) == len(targets) else Transitions()
    column, row = _sum_among(table, reading), _sum_among(columns, reading)
    sums = {name: what for name, what in ((row, "row"), (column, "column")) if name is not None}
    lone = (name for name in table.keys() ^ targets if (row if name in table else column) is None)
    called = {*lone, *(name for name in table if "total" in name.lower() and name not in sums)}
    misnamed = sorted(name for name in called if name and _TOTAL.fullmatch(name))
    unsure = {name: f"{quoted(name)} is named like a total, but is no sum" for name in misnamed}
    unsure |= _near_sums(table, columns, reading) if column is None else ()
    if (sums or unsure) and reading.sums(columns if by_columns else table).unit == 1:
        sources = targets - table.keys() if by_columns else table.keys() - targets
        table.warnings = [_margin(n) for n in misnamed if n in sources and n not in reading.known]
        return
    are_no_states = row == column or row not in targets and column not in table
    for name, what in sums.items():
        unsure[name] = f"the {what} {quoted(name)} holds the sums of the others"
        if _TOTAL.fullmatch(name) or None not in (row, column) and are_no_states:
            table.drop(name, "the totals")
            del unsure[name]
    settle(table, unsure, reading)


def settle(table: Transitions, unsure: Mapping[str, str], reading: Reading) -> None:
    """Only a list of all states says whether these names are states. Each comes with its cause."""
    if not (names := [name for name in unsure if name not in reading.known]):
        return
    present, listed = set(table.names()), set(reading.states)
    if len(listed) == len(present) and listed.isdisjoint(present):
        return  # the states are numbered, and each gets a name
    if len(listed) != len(present.difference(names)) and not (
        listed and {*table} <= {*listed, *names}
    ):
        advice = f"list all states in `states`, with {quoted(names[0])} only if it is one"
        raise InputError(f"{unsure[names[0]]}; {advice}", place_of(names))
    for name in filter(present.__contains__, names):
        table.drop(name, "the numbers under")


def ends_in_sums(lines: Iterable[Sequence[str]], reading: Reading, least: int = 2) -> bool:
    """Whether the last cell of each line is the sum of the others, but for rounding.

    So many sums must be more than 0, lest it be an accident.
    """
    found = widest = 0
    for line in lines:
        total = reading.value(line[-1])
        if gap := abs(reading.total(line[:-1]) - total):
            whole_percents = len(line) // 2 * (line[-1] == "100")
            if 10 * gap > total or gap > (rounding(line) or whole_percents):
                return False
        found, widest = found + bool(total), max(widest, len(line))
    return found >= least and widest > 2


def _lines(table: Transitions, parts: Collection[str] | None, last: str) -> Iterator[list[str]]:
    """The cells of each row under these headings, or all, and then that under the last."""
    for row in table.values():
        yield [*(row[to] for to in parts or row if to in row and to != last), row.get(last, "")]


def _sum_among(table: Transitions, reading: Reading) -> str | None:
    """The heading of the sums of the rows: one like `Total`, or the last."""
    for name in [*filter(_TOTAL.fullmatch, table.headings), *table.headings[-1:]]:
        lines, least = _lines(table, None, name), 1 if _TOTAL.fullmatch(name) else 2
        if name not in reading.known and ends_in_sums(lines, reading, least):
            return name
    return None


def _near_sums(
    table: Transitions, columns: Transitions, reading: Reading
) -> Iterator[tuple[str, str]]:
    """Subtotals, and totals that a later edit has left behind."""
    names = table.headings
    for at, name in enumerate(names if len(names) <= _FEW else ()):
        parts, side = (names[:at], "before") if at else (names[1:], "after")
        if ends_in_sums(_lines(table, parts, name), reading):
            above = Transitions({to: columns.get(to, {}) for to in parts})
            if name not in table or ends_in_sums(_lines(above, parts, name), reading):
                yield name, f"the column {quoted(name)} holds the sums of those {side} it"
    if len(names) > 2 and _is_stale_total(names[-1], table, reading):
        yield names[-1], f"the column {quoted(names[-1])} nearly holds the sums of the others"


def _is_stale_total(name: str, table: Transitions, reading: Reading) -> bool:
    """Whether the column misses one sum by little or, under a name like `All`, comes near half."""
    if not all(name in row for row in table.values()):
        return False
    pairs = [
        (reading.value(line[-1]), reading.total(line[:-1])) for line in _lines(table, None, name)
    ]
    if _TOTAL.fullmatch(name):
        return 2 * sum(20 * abs(total - rest) < rest for total, rest in pairs) >= len(pairs)
    misses = [5 * abs(total - rest) > rest for total, rest in pairs if total != rest]
    return misses == [False] and len(pairs) > 2


def _margin(name: str) -> InputWarning:
    """A crosstab of shares has a line for all states together, which sums to 1 as the others do."""
    cause = f"{quoted(name)} is not the sum of the others, but a state that no other leads to"
    return InputWarning(f"{cause}; remove it, or list it in `states`", place_of(name))
