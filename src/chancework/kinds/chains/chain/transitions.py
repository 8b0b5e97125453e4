"""Transitions as people give them: a mapping, or a table in a file, a list or an array."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from chancework.common.errors import InputError, InputWarning, Place, listed, quoted
from chancework.kinds.chains.chain.cells import MISSING, Reading, is_nothing
from chancework.kinds.chains.chain.edges import Edges, find_edges
from chancework.kinds.chains.chain.headings import corner_says_columns
from chancework.kinds.chains.chain.layout import layout_of
from chancework.kinds.chains.chain.matrix import Matrix, check_names, drop_other_numbers
from chancework.kinds.chains.chain.names import (
    GIVEN_STATES,
    as_whole,
    is_numpy_float,
    retyped,
    state_name,
)
from chancework.kinds.chains.chain.totals import check_no_total, doubtful_totals, edge_total
from chancework.markov.export import unguarded_name
from chancework.reading.numbers import may_mark_thousands
from chancework.reading.python_values import PYTHON, Grid, SparseGrid, as_tree
from chancework.reading.sheets import Row, Sheet, counts_up, read_sheet
from chancework.reading.text import Text, place_of

Move = tuple[str, str, Any]
_FIRST_ROWS = 100


class Transitions(dict[str, dict[str, str]]):
    """Each probability as typed, so that a check can name its line, and how a table was read."""

    source: str = ""
    left_out: Sequence[str] = ()
    warnings: Sequence[InputWarning] = ()

    def names(self) -> list[str]:
        """All states, those with a row first."""
        return list(dict.fromkeys([*self, *(to for row in self.values() for to in row)]))


def read_transitions(typed: Any, reading: Reading) -> Transitions:
    """The rows as typed."""
    if isinstance(typed, Text):
        typed = read_sheet(typed, spaces=True)
    if isinstance(typed, Sheet):
        _check_size(typed, reading)
        return _from_table(layout_of(typed.rows(), reading), reading, typed.is_text)
    if isinstance(typed, list) and typed:
        is_grid = isinstance(typed, Grid) and reading.layout != "edges"
        if is_grid and len(typed[0]) not in (3, len(typed)):
            raise InputError(f"a matrix of {len(typed)} by {len(typed[0])} is not square")
        if is_grid and len(typed) == len(typed[0]):
            return _from_table(Matrix([], [], typed, "nowhere"), reading, is_text=False)
        return _from_table(layout_of(_listed_rows(typed), reading), reading, is_text=False)
    if not isinstance(typed, dict) or not typed:
        raise InputError("expected `{from: {to: chance}}`, the rows of a matrix, or a file")
    for source, row in typed.items():
        if not isinstance(row, dict | None):
            raise InputError(f"write the row of {quoted(source)} as {{to: chance}}", keys=[source])
    moves = ((s, to, chance) for s, row in typed.items() for to, chance in (row or {}).items())
    return _renamed(_gathered(typed, moves), reading.states, isinstance(typed, SparseGrid))


def _check_size(sheet: Sheet, reading: Reading) -> None:
    """Count the states of a long list before each cell is given its place, which takes longer."""
    if 2 * len(sheet.cells) <= GIVEN_STATES.most:
        return
    try:
        edges = find_edges(sheet.rows(_FIRST_ROWS), reading)
    except InputError:
        return  # the whole table will tell
    rows = sheet.cells[(edges.body[0][0].place.line or 2) - 1 :]
    rows = [row for row in rows if len(row) >= edges.width]
    for end in ("from", "to"):
        at = edges.columns[end]
        GIVEN_STATES.check(len({row[at] for row in rows} - {""}), Place(sheet.file))


def _listed_rows(typed: list[Any]) -> list[Row]:
    for number, row in enumerate(typed):
        if not isinstance(row, list) or not row or not all(isinstance(cell, Text) for cell in row):
            raise InputError("write each row of a table as a list of its cells", keys=[number])
        if not any(row):
            raise InputError("this row is empty", keys=[number])
    return typed


def _gathered(states: Iterable[str], moves: Iterable[Move]) -> Transitions:
    found = Transitions({state_name(state): {} for state in states})
    plain: set[str] = set()  # the names that need no change, each checked once

    def named(typed: str) -> str:
        if typed not in plain and (name := state_name(typed)) != typed:
            return name
        plain.add(typed)
        return typed

    for source, to, chance in moves:
        row, to = found.setdefault(named(source), {}), named(to)
        if to in row or not isinstance(chance, str):
            move = f"the move from {quoted(source)} to {quoted(to)}"
            if to not in row:
                raise InputError(f"{move} needs one chance", place_of(to))
            first = place_of(row[to])
            earlier = f", first on line {first.line}" if first and first.line else ""
            raise InputError(f"{move} is given twice{earlier}", place_of(to))
        row[to] = chance
    GIVEN_STATES.check(len(found))
    return found


def _from_table(table: Matrix | Edges, reading: Reading, is_text: bool) -> Transitions:
    found = (
        _from_matrix(table, reading) if isinstance(table, Matrix) else _from_edges(table, reading)
    )
    chances = table.cells if isinstance(table, Matrix) else [[move[2] for move in table.moves()]]
    if not all(map(MISSING.isdisjoint, chances)):
        found.left_out = [*found.left_out, "the cells marked as missing"]
    if is_text:
        _settle_marks(found, reading)
    return found


def _from_edges(edges: Edges, reading: Reading) -> Transitions:
    left_out = edges.left_out(reading)
    moves: list[Move] = list(edges.moves())
    spelt = _spellings({name for move in moves for name in move[:2]})
    if spelt:
        moves = [
            (retyped(spelt.get(source, source), source), retyped(spelt.get(to, to), to), chance)
            for source, to, chance in moves
        ]
    zeroed = ((s, to, retyped("0", p) if is_nothing(p) else p) for s, to, p in moves)
    found = _gathered((), zeroed)
    if total := edge_total(found, reading):
        left_out.append(f"the totals {quoted(total)}")
        found.pop(total, None)
        for row in found.values():
            del row[total]
    found = _renamed(found, reading.states)
    found.source, found.left_out = "a list of edges", left_out
    if edges.header and not edges.by_words:
        ends = (quoted(edges.header[edges.columns[end]]) for end in ("from", "to"))
        found.source += " from {} to {}".format(*ends)
    return found


def _spellings(names: set[str]) -> dict[str, str]:
    """The names to be changed. A file that spells all its whole numbers as floats keeps them."""
    wholes = {name: whole for name in names if (whole := as_whole(name)) != name}
    is_mixed = len(set(wholes.values())) < len(wholes) or not names.isdisjoint(wholes.values())
    changed = {name: whole for name, whole in wholes.items() if is_mixed or is_numpy_float(name)}
    return changed | {name: unguarded_name(name) for name in names if name[0] == "'"}


def _from_matrix(matrix: Matrix, reading: Reading) -> Transitions:
    _name_by_position(matrix, reading)
    check_no_total(matrix.labels, matrix.headings, matrix.cells, reading)
    drop_other_numbers(matrix, reading)
    check_names(matrix, reading)
    labels, headings = (
        [
            retyped(as_whole(name) if is_numpy_float(name) else unguarded_name(name), name)
            for name in names
        ]
        for names in (matrix.labels, matrix.headings)
    )
    moves = [
        (label, to, retyped("0", cell) if is_nothing(cell) else cell)
        for label, cells in zip(labels, matrix.cells, strict=True)
        for to, cell in zip(headings, cells, strict=True)
        if cell
    ]
    says_columns = matrix.by_columns or corner_says_columns(matrix.corner)
    if reading.transpose is not None or says_columns is False:
        says_columns = False
    elif reading.are_distributions(matrix.cells):
        says_columns = bool(says_columns) and reading.are_distributions(matrix.columns)
    if says_columns:
        moves = [(to, source, chance) for source, to, chance in moves]
    found = _renamed(_gathered([*labels, *headings], moves), reading.states)
    found.source, found.left_out = "a matrix", list(dict.fromkeys(matrix.left_out))
    found.warnings = list(doubtful_totals(labels, headings, matrix.cells, reading))
    if says_columns:
        found.source += " by columns, as its names say (`transpose`)"
    elif says_columns is None:
        cause = f"the corner {quoted(matrix.corner)} may mean that each column holds the moves"
        advice = "the rows are taken so; say which with `transpose: true` or `false`"
        doubt = InputWarning(f"{cause} from a state, but {advice}", place_of(matrix.corner))
        found.warnings.append(doubt)
    return found


def _name_by_position(matrix: Matrix, reading: Reading) -> None:
    """Give `states` to a matrix with no names, or with names that do not go together."""
    size, place = len(matrix.cells), matrix.cells[0][0].place
    if matrix.named == "nowhere":
        if not reading.states and place != PYTHON:
            cause = f"this matrix lacks names; list the {size} states of its rows in `states`"
            raise InputError(cause, place)
        names = list(reading.states) or as_tree(range(size))
        if len(names) != size:
            cause = f"`states` has {len(names)} names, but the matrix has {size} rows"
            raise InputError(cause, place_of(names) or place)
        matrix.labels = matrix.headings = names
    elif len(reading.states) == size == len(matrix.headings) != len(shared := matrix.shared):
        pairs = zip(matrix.labels, matrix.headings, strict=True)
        if counts_up(matrix.labels) or sum(label == to for label, to in pairs) == len(shared):
            matrix.labels = matrix.headings = list(reading.states)


def _renamed(found: Transitions, states: Sequence[str], is_numbered: bool = False) -> Transitions:
    """`states` gives names to states that are only numbered. Otherwise it must list known ones."""
    if not states:
        return found
    names = found.names()
    known = set(names)
    if not (unknown := [name for name in states if name not in known]) and not is_numbered:
        return found
    numbers = {name: as_whole(name.lstrip("VX")) for name in names}
    names.sort(key=lambda name: (len(numbers[name]), numbers[name]))
    if not counts_up([numbers[name] for name in names]):
        cause = f"states: the table has names of its own, and none is {listed(unknown)}"
        raise InputError(cause, place_of(unknown))
    if len(names) != len(states):
        cause = f"`states` has {len(states)} names, but the chain has {len(names)} states"
        raise InputError(cause, place_of(list(states)))
    new = dict(zip(names, states, strict=True))
    rows = ((new[name], found.get(name, {})) for name in names)
    return Transitions({name: {new[to]: p for to, p in row.items()} for name, row in rows})


def _settle_marks(found: Transitions, reading: Reading) -> None:
    """In 1.200 and 1,000 the mark may part decimals or thousands. The other cells may tell."""
    cells = dict.fromkeys(cell for row in found.values() for cell in row.values())
    if not (doubtful := [cell for cell in cells if may_mark_thousands(cell)]):
        return
    plain = [cell for cell in cells if not may_mark_thousands(cell)]
    marks = {mark for cell in plain for mark in re.findall(r"^\d*([.,])\d+%?$", cell)}
    if marks == {","} and all("," in cell for cell in doubtful):
        for row in found.values():
            row |= {
                to: retyped(p.replace(",", "."), p)
                for to, p in row.items()
                if may_mark_thousands(p)
            }
        return
    dotted = next((cell for cell in doubtful if "." in cell), None)
    is_weights = not reading.sum_to(1, [list(row.values()) for row in found.values()])
    if dotted and "." not in marks and is_weights and any(map(reading.value, plain)):
        whole, decimal = dotted.replace(".", ""), f"{dotted}0"
        cause = f"among whole numbers, the point in {quoted(dotted)} may mark thousands"
        raise InputError(f"{cause}; write {whole}, or {decimal} for the decimal", place_of(dotted))
