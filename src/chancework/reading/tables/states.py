"""From a matrix to its moves: which of its lines are states, and which way it runs."""

from collections.abc import Iterator

from chancework.common.errors import InputError, quoted
from chancework.reading.numbers import is_number
from chancework.reading.tables.matrix import Matrix
from chancework.reading.tables.numbers import Reading, Sums
from chancework.reading.tables.totals import drop_totals, settle
from chancework.reading.tables.transitions import Transitions
from chancework.reading.text import place_of

_NO_STATES = {"n", "count", "size", "id", "year"}
_ABSORBING = 5  # columns without a row that are tried as states, at either end


def matrix_moves(matrix: Matrix, table: Transitions, reading: Reading) -> Transitions:
    """The table of the matrix, cut down to its states and with a row for each source."""
    if not (any(matrix.labels) or reading.states) and (place := matrix.cells[0][0].place).line:
        cause = f"this matrix lacks names; list the {len(table)} states of its rows in `states`"
        raise InputError(cause, place)
    for name in [name for name in table if name[:1] + name[-1:] == "()" and len(table) > 1]:
        cells = [*table[name].values(), *(row.get(name) for row in table.values())]
        if not any(cells) and name not in reading.known:  # a pivot table's (blank), in any language
            table.drop(name, "the empty row and column")
    if any(matrix.labels) or "" in table.names():
        drop_totals(table, reading, bool(reading.transpose or matrix.by_columns))
    settle(table, dict(_other_numbers(matrix, table, reading)), reading)
    _check_names(table, reading)
    rows = dict(table)
    if _runs_by_columns(matrix, table, reading):
        rows, table.source = table.columns(), "a matrix by columns, as its names say (`transpose`)"
    for name in table.names():
        table[name] = {to: cell for to, cell in rows.get(name, {}).items() if cell}
    return table


def _other_numbers(
    matrix: Matrix, table: Transitions, reading: Reading
) -> Iterator[tuple[str, str]]:
    """The columns of which only `states` can say whether they are absorbing states, and why."""
    lone = [to for to in table.headings if to not in table and to not in reading.known]
    if not (lone or matrix.words) or reading.sums(table).unit:
        return
    for name in matrix.apart:
        yield name, f"the names of the rows stand after the numbers under {quoted(name)}"
    for name, cells in matrix.words:
        if name and (cell := next(filter(reading.may_be_number, cells), None)):
            cause = f"the column {quoted(name)} is not of numbers, but holds {quoted(cell)}"
            yield name, f"{cause}, where a date or an error may have replaced one"
    for name in (name for name in lone if name.lower() in _NO_STATES and not matrix.apart):
        yield name, f"the column {quoted(name)} has no row, and may hold other numbers than moves"
    few = range(min(len(lone), _ABSORBING))
    for spare in [*({*lone[count:]} for count in few), *({*lone[:-count]} for count in few[1:])]:
        rest = [[row[to] for to in row if to not in spare] for row in table.values()]
        if Sums(rest, reading.value).are_telling:
            for name in filter(spare.__contains__, lone):
                yield name, f"the rows are complete without the numbers under {quoted(name)}"
            return


def _check_names(table: Transitions, reading: Reading) -> None:
    """Refuse names that leave it open which row goes with which column."""
    labels, headings = list(table), table.headings
    if "" in headings or "" in labels or not headings:
        cells = [*table.get("", {}).values(), *(row.get("") for row in table.values())]
        cause = "this row has more cells than there are columns with a name"
        raise InputError(
            cause if "" in headings else "a row has no name", place_of([*filter(None, cells)])
        )
    lone = set(labels).symmetric_difference(headings) - (reading.known - set(headings))
    rows, columns = ([name for name in names if name in lone] for names in (labels, headings))
    is_shifted = all(map(is_number, labels + headings)) and len(labels) == len(headings)
    if rows and columns and (is_shifted or rows == labels):
        advice = "list the states in `states`, one for each row if the orders agree"
        raise InputError(f"the row {quoted(rows[0])} has no column; {advice}", place_of(rows))
    for label, heading in zip(labels, headings, strict=False):
        if label in lone and heading in lone:
            advice = f"if it is {quoted(heading)}, spell both alike; if not, list all in `states`"
            raise InputError(f"the row {quoted(label)} has no column; {advice}", place_of(label))


def _runs_by_columns(matrix: Matrix, table: Transitions, reading: Reading) -> bool:
    if reading.transpose is not None or matrix.by_columns is False:
        return False
    if reading.sums(table).unit and not reading.sums(table.columns()).unit:
        return False
    if matrix.by_columns is None:
        cause = f"the corner {quoted(matrix.corner)} may mean that each column holds the moves"
        advice = "add `transpose: true` if it does, and `transpose: false` if each row does"
        raise InputError(f"{cause} from a state; {advice}", place_of(matrix.corner))
    return True
