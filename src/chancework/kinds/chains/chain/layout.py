"""Whether a table is a matrix or an edge list, from its shape and its sums."""

from collections import defaultdict
from collections.abc import Collection

from chancework.common.errors import InputError
from chancework.kinds.chains.chain.cells import Reading, is_nothing
from chancework.kinds.chains.chain.edges import Edges, find_edges
from chancework.kinds.chains.chain.matrix import Matrix, find_matrix, is_run
from chancework.kinds.chains.chain.names import as_whole
from chancework.reading.numbers import is_number
from chancework.reading.sheets import Row


def layout_of(rows: list[Row], reading: Reading) -> Matrix | Edges:
    """The one way in which the table can be read. Where two remain, it is refused."""
    rows, place = _without_empty_columns(rows), rows[0][0].place
    is_edges = reading.layout == "edges" or place.file.suffix.lower() in {".tra", ".mtx"}
    matrix = None if is_edges else find_matrix(rows, reading)
    if matrix is None or not matrix.labels or not matrix.headings:
        if reading.layout == "matrix":
            cause = "this is no matrix: it is not square, nor are its rows named as its columns"
            raise InputError(cause, place)
        return find_edges(rows, reading)
    if reading.layout == "matrix" or _is_plainly_matrix(matrix, reading):
        return matrix
    try:
        edges = find_edges(rows, reading)
        moves = list(edges.moves())
    except InputError:
        return matrix
    if not all(reading.is_chance(chance) for _, _, chance in moves):
        return edges if edges.by_words else matrix
    if not matrix.has_names_once and matrix.named == "both" or not _holds_numbers(matrix, reading):
        return edges
    as_matrix, as_edges = matrix.is_stochastic(reading), _is_stochastic(moves, reading)
    if edges.by_words and (matrix.named == "both" or as_edges or not as_matrix):
        return edges
    if as_matrix and not as_edges or matrix.named == "rows" and not as_edges:
        return matrix
    is_cut_down = matrix.named == "nowhere" and matrix.left_out  # square only without its totals
    if as_edges and (is_cut_down or not as_matrix and matrix.named != "rows"):
        return edges
    # Weights have no sums to go by, so each reading must look like one that people write.
    pairs = [(as_whole(source), as_whole(to)) for source, to, _ in moves]
    names = {name for pair in pairs for name in pair}
    is_fractional = any(reading.value(name).q != 1 for name in names) and all(
        reading.value(cell) <= 1 for row in matrix.cells for cell in row
    )
    like_matrix = _has_plain_names(matrix)
    like_edges = len(names) <= len(pairs) or is_run(sorted(names, key=reading.value))
    if not as_matrix and not as_edges:
        if (like_matrix or matrix.named == "nowhere") and is_fractional:
            return matrix
        is_tidy = len(set(pairs)) == len(pairs) and all(reading.value(move[2]) for move in moves)
        if like_matrix and not (like_edges and is_tidy):
            return matrix
        like_edges |= matrix.named == "both" or _is_connected(pairs)
        if not like_matrix and matrix.named != "nowhere" and like_edges:
            return edges
    advice = "name its rows in `states`" if matrix.named == "nowhere" else "add `layout: matrix`"
    cause = "this table may be a matrix or a list of edges"
    raise InputError(f"{cause}; for a matrix {advice}, and for edges add `layout: edges`", place)


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    width = max(map(len, rows))
    used = [j for j in range(width) if any(j < len(row) and row[j] for row in rows)]
    if len(used) == width:
        return rows
    return [[row[column] for column in used if column < len(row)] for row in rows]


def _is_plainly_matrix(matrix: Matrix, reading: Reading) -> bool:
    if matrix.named != "both":
        return matrix.named == "nowhere" and len(reading.states) == len(matrix.cells)
    cells = {cell for row in matrix.cells for cell in row}
    is_state = matrix.corner and (
        is_number(matrix.corner) or matrix.corner in {*matrix.labels, *cells}
    )
    is_named = set(matrix.labels) <= set(matrix.headings)
    is_headed = _holds_numbers(matrix, reading) or not is_number(matrix.headings[-1])
    return is_named and matrix.has_names_once and is_headed and not is_state


def _holds_numbers(matrix: Matrix, reading: Reading) -> bool:
    cells = {cell for row in matrix.cells for cell in row}
    return all(is_nothing(cell) or reading.is_chance(cell) for cell in cells)


def _has_plain_names(matrix: Matrix) -> bool:
    """Whether the names are words or a run of numbers, and not just a first row of data."""
    if matrix.named == "nowhere":
        return False
    if matrix.named == "both":
        is_title = not is_number(matrix.corner) and all(map(is_number, matrix.labels))
        return is_title or not matrix.corner or not is_number(matrix.headings[-1])
    return is_run(matrix.headings) or not is_number(matrix.headings[-1])


def _is_stochastic(moves: Collection[tuple[str, str, str]], reading: Reading) -> bool:
    for end in (0, 1):
        groups = defaultdict(list)
        for move in moves:
            groups[as_whole(move[end])].append(move[2])
        lines = list(groups.values())
        if all(map(reading.total, lines)) and reading.are_distributions(lines):
            return True
    return False


def _is_connected(pairs: Collection[tuple[str, str]]) -> bool:
    joined = set(next(iter(pairs)))
    for _ in pairs:
        joined.update(*(pair for pair in pairs if joined.intersection(pair)))
    return all(source in joined for source, _ in pairs)
