"""The one way in which a table can be read as transitions. Where two remain, it is refused."""

from itertools import pairwise
from typing import NamedTuple

from chancework.common.errors import InputError
from chancework.reading.names import as_whole
from chancework.reading.numbers import is_number
from chancework.reading.tables import observations
from chancework.reading.tables.cells import Row, without_empty_columns
from chancework.reading.tables.edges import Edges, headed_edges, ordered_edges
from chancework.reading.tables.header import counts_up
from chancework.reading.tables.matrix import Matrix, find_matrices
from chancework.reading.tables.numbers import Reading
from chancework.reading.tables.sparse import read_sparse
from chancework.reading.tables.states import matrix_moves
from chancework.reading.tables.totals import drop_totals
from chancework.reading.tables.transitions import Transitions


class Option(NamedTuple):
    """One way to read the table, and what that gives."""

    layout: Matrix | Edges
    table: Transitions


def read_table(rows: list[Row], reading: Reading) -> Transitions:
    """The transitions in these rows, without what is no state."""
    if (sparse := read_sparse(rows)) is not None:
        return sparse
    layout, table = _chosen(without_empty_columns(rows), reading)
    if isinstance(layout, Matrix):
        return matrix_moves(layout, table, reading)
    drop_totals(table, reading)
    return table


def _chosen(rows: list[Row], reading: Reading) -> Option:
    """Names decide first, then the count of `states`, then the sums, and last what people write."""
    matrices = [] if reading.layout == "edges" else find_matrices(rows, reading)
    if matrices and matrices[0].is_plain(reading):
        return Option(matrices[0], matrices[0].transitions(reading))
    if reading.layout != "matrix" and (edges := headed_edges(rows, reading)):
        return Option(edges, edges.transitions(reading))
    if not reading.layout and not any(matrix.is_matched for matrix in matrices):
        observations.check_header(rows)
    options = _options(rows, matrices, reading)
    for test in (_holds_numbers, _fits_states, _is_stochastic, _is_usual):
        if len(options) > 1:
            options = [option for option in options if test(option, reading)] or options
    layout, table = options[0]
    if len(options) > 1:
        raise InputError(_ambiguity(options, reading), rows[0][0].place)
    if isinstance(layout, Edges) and not reading.layout:
        observations.check_shape(layout, table, reading)
        _check_edges(layout, table, reading)
    return options[0]


def _check_edges(edges: Edges, table: Transitions, reading: Reading) -> None:
    """Any three columns of numbers fit a list of edges, so it must also look like one."""
    if (first := edges.body[0]) == ["0", "1", "2"] and not any("0" in r for r in table.values()):
        cause = "this row may be an edge, or the numbers that pandas gives to columns"
        advice = "for an edge add `layout: edges`, and else write from,to,p in its place"
        raise InputError(f"{cause}; {advice}", first[0].place)
    if not (_is_linked(table) or _is_stochastic(Option(edges, table), reading)):
        cause = "this is no square matrix, and as a list of edges it has no path of two steps"
        raise InputError(f"{cause}; if it is one, add `layout: edges`", first[0].place)


def _options(rows: list[Row], matrices: list[Matrix], reading: Reading) -> list[Option]:
    """Each layout that the table fits. If there is none, the fault of the likeliest is raised."""
    options, faults = [], []
    for matrix in matrices if reading.layout == "matrix" else [*matrices, None]:
        try:
            layout = matrix or ordered_edges(rows, reading)
            options.append(Option(layout, layout.transitions(reading)))
        except InputError as fault:
            faults.append(fault)
    if faults and len(rows[-1]) == 3 and options and isinstance(options[-1].layout, Matrix):
        # Edges with a fault must not pass as a matrix with odd names.
        options = [
            one for one in options if _is_usual(one, reading) or _is_stochastic(one, reading)
        ]
    if not options:
        cause = "this is no matrix: it is not square, nor are its rows named as its columns"
        first = faults[0] if faults else InputError(cause, rows[0][0].place)
        raise observations.with_hint(first, rows, reading)
    return options


def _holds_numbers(option: Option, reading: Reading) -> bool:
    return reading.are_numbers(cell for row in option.table.values() for cell in row.values())


def _fits_states(option: Option, reading: Reading) -> bool:
    names = sorted(set(option.table.names()) - {""})
    is_numbered = counts_up(list(map(as_whole, names))) and len(names) == len(reading.states)
    return is_numbered or names == sorted(reading.states)


def _is_stochastic(option: Option, reading: Reading) -> bool:
    """Whether the rows or the columns sum to 1. Lone entries of 1 say nothing against weights."""
    for sums in map(reading.sums, (option.table, option.table.columns())):
        is_full = isinstance(option.layout, Matrix) or len(sums.filled) == len(sums.lines)
        if is_full and (sums.are_telling or sums.unit and not reading.normalize):
            return True
    return False


def _is_usual(option: Option, reading: Reading) -> bool:
    """A matrix is headed by words or by even steps. Edges have weights and share states."""
    layout, table = option
    if isinstance(layout, Matrix):
        headings = list(filter(None, table.headings))
        is_titled = layout.is_matched and not is_number(layout.corner)
        return is_titled or not all(map(is_number, headings)) or _is_run(headings, reading)
    weights = [reading.value(cell) for row in table.values() for cell in row.values()]
    names = sorted(table.names(), key=reading.value)
    are_few = len(names) <= len(weights) or _is_run(names, reading) or not is_number(names[-1])
    has_weights = all(weights) or all(reading.total(row.values()) == 1 for row in table.values())
    return has_weights and _is_linked(table) and are_few


def _is_run(names: list[str], reading: Reading) -> bool:
    steps = {b - a for a, b in pairwise(map(reading.value, names))}
    return steps in ({1}, {5}, {10})


def _is_linked(table: Transitions) -> bool:
    """Whether the targets are sources too, or words, or few: not just numbers that stand there."""
    moves = ((source, to) for source, row in table.items() for to in row)
    if any(to != source and to in table or not is_number(to) for source, to in moves):
        return True
    return counts_up(sorted(table.names())) or len(table.names()) <= sum(map(len, table.values()))


def _ambiguity(options: list[Option], reading: Reading) -> str:
    if isinstance(options[-1].layout, Matrix):
        return "the first row may hold names or numbers; list the states in `states`"
    is_bare = isinstance(last := options[-2].layout, Matrix) and not any(last.labels)
    also = " and name its rows in `states`" * (is_bare and not reading.states)
    cause = "this table may be a matrix or a list of edges"
    return f"{cause}; for a matrix add `layout: matrix`{also}, and for edges add `layout: edges`"
