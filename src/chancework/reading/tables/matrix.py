"""A table as a matrix: where its names stand, and which columns hold its numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from chancework.common.errors import InputError, quoted
from chancework.reading.names import as_whole, is_numpy_float, retyped, state_name
from chancework.reading.numbers import is_number
from chancework.reading.tables.cells import Row, filled, padded
from chancework.reading.tables.header import (
    ROWS_ABOVE_DATA,
    column_named,
    counts_up,
    is_row_numbers,
)
from chancework.reading.tables.labels import matched, says_columns, without_direction
from chancework.reading.tables.numbers import NOTHING, Reading
from chancework.reading.tables.totals import ends_in_sums
from chancework.reading.tables.transitions import Transitions
from chancework.reading.text import Text, place_of

Column = Sequence[Text]


@dataclass
class Matrix:
    """A row or column without a name has an empty one, and so has each of a matrix without names.

    `by_columns` is None if the corner is unclear. `words` are the columns that were not read, and
    `apart` the headings of the numbers that the labels part from the others.
    """

    labels: list[str]
    headings: list[str]
    cells: list[Column]
    corner: str = ""
    by_columns: bool | None = False
    left_out: list[str] = field(default_factory=list)
    words: Sequence[tuple[str, Column]] = ()
    apart: Sequence[str] = ()
    is_matched: bool = False

    @property
    def shared(self) -> set[str]:
        """The states that have a row and a column."""
        return set(self.labels) & set(self.headings) - {""}

    def is_plain(self, reading: Reading) -> bool:
        """Whether each label heads a column of numbers, below a corner that is no state."""
        cells = {cell for row in self.cells for cell in row}
        is_state = self.corner and (is_number(self.corner) or self.corner in {*self.labels, *cells})
        is_named = len(self.shared) == len(self.labels) and not _repeated(self.headings)
        return self.is_matched and is_named and not is_state and reading.are_numbers(cells)

    def transitions(self, reading: Reading) -> Transitions:
        """The rows by their labels, with their empty cells and any totals."""
        labels, headings = self._names(reading)
        if at := _repeated(headings):
            cause = "each column of a matrix needs a name of its own"
            if not headings[at]:
                cause = "this row has more cells than there are columns with a name"
            raise InputError(cause, place_of(headings[at] or [r[at] for r in self.cells if r[at]]))
        if at := _repeated(labels):
            cause = f"the row of {quoted(labels[at])} is given twice"
            raise InputError(cause if labels[at] else "a row has no name", self.cells[at][0].place)
        found = Transitions()
        for label, cells in zip(labels, self.cells, strict=True):
            found[label] = dict(zip(headings, cells, strict=True))
        found.source = "a matrix"
        found.left_out = self.left_out + [column_named(name) for name, _ in self.words]
        return found

    def _names(self, reading: Reading) -> list[list[str]]:
        """`states` names a matrix that has no names, or names that do not go together."""
        axes, states = [self.labels, self.headings], list(reading.states)
        if not any(self.labels + self.headings):
            states = states or [str(number) for number in range(min(map(len, axes)))]
            if not _fits(len(states), self.cells, reading):
                cause = (
                    f"`states` has {len(states)} names, but the matrix has {len(self.cells)} rows"
                )
                raise InputError(cause, place_of(states))
            axes = [[*states, ""][: len(names)] for names in axes]
        elif len(states) == len(self.labels) == len(self.headings) != len(self.shared):
            alike = sum(map(str.__eq__, self.labels, self.headings))
            axes = [states, states] if counts_up(self.labels) or alike == len(self.shared) else axes
        return [[name and state_name(_plain(name)) for name in names] for names in axes]


def _repeated(names: Sequence[str]) -> int:
    """The place at which a name comes again, or 0."""
    first: dict[str, int] = {}
    return next((at for at, name in enumerate(names) if first.setdefault(name, at) != at), 0)


def _plain(name: str) -> str:
    return retyped(as_whole(name), name) if is_numpy_float(name) else name


def find_matrices(rows: list[Row], reading: Reading) -> list[Matrix]:
    """Each matrix that the table could be by its shape. Only one of all numbers has several."""
    if len(rows) > 3 * max(map(len, rows)) + 2 * ROWS_ABOVE_DATA:
        return []
    rows = [row[: max(at for at, cell in enumerate(row) if cell) + 1] for row in rows]
    tops = list(_tops(rows, reading))
    named = next(filter(None, (_by_names(rows, top, reading) for top in tops)), None)
    # A first row and column of numbers, under a corner like them, are names only if they agree.
    is_data = named and reading.are_numbers(named.labels) and named.corner[-1:].isdigit()
    if named and not is_data:
        return [named]
    headed = (_by_position(rows[top], rows[top + 1 :], reading) for top in reversed(tops))
    found = [named] if named and _agree(named) else []
    found += islice(filter(None, headed), 1)
    if tops and (reading.states or not found or rows[tops[-1]][0]):
        found += filter(None, [_by_position(None, rows[tops[-1] :], reading)])
    return found


def _agree(matrix: Matrix) -> bool:
    if is_number(matrix.corner):
        return len(matrix.labels) > 1 and matrix.labels == matrix.headings
    return len(matrix.shared) == len(matrix.labels)


def _tops(rows: list[Row], reading: Reading) -> Iterator[int]:
    """The rows that may be the first, as those above them are titles or headings."""
    width, is_headed, lacks_corner = max(map(len, rows)), False, False
    for top, row in enumerate(rows[:ROWS_ABOVE_DATA]):
        if len(cells := filled(row)) > 1 or len(rows) <= 2:
            has_numbers = any(map(reading.is_number, cells))
            if has_numbers and is_headed or lacks_corner and is_number(row[0]):
                return
            yield top
            is_headed = len(set(cells) - {row[0]}) > 1 or len(row) == width == 2
            lacks_corner = len(cells) == width - 1
            if has_numbers and (2 * len(row) > width or reading.is_number(cells[0])):
                return


def _columns(header: Row | None, body: list[Row], reading: Reading) -> tuple[Row, list[Column]]:
    """The heading and the cells of each column. R writes no heading above the labels."""
    width, blank = max(map(len, [header or [], *body])), Text.at("", body[0][0].place)
    body = [padded(row, width) for row in body]
    columns: list[Column] = list(zip(*body, strict=True))
    if header and header[0] and len(header) == width - 1:
        is_extra = reading.is_words(columns[-1]) or ends_in_sums([row[1:] for row in body], reading)
        header = [blank, *header] if header[0] in columns[0] or not is_extra else header
    return padded(header or [blank], width), columns


def _by_names(rows: list[Row], top: int, reading: Reading) -> Matrix | None:
    """The matrix whose labels are also its headings. They stand near an edge, or are words."""
    if top + 1 == len(rows):
        return None
    header, columns = _columns(rows[top], rows[top + 1 :], reading)
    is_words = list(map(reading.is_words, columns))
    places = [at for at, words in enumerate(is_words) if words or at in (1, 2, len(header) - 1)]
    places = [0, *(at for at in places if at and not is_number(header[at]))]
    found = filter(None, (_labelled(at, header, columns, is_words, reading) for at in places))
    matrix = max(found, key=lambda one: (len(one.shared), bool(one.left_out)), default=None)
    if matrix:
        _drop_notes(matrix, reading)
        title = " ".join(rows[top - 1]) if top and not rows[top - 1][0] else ""
        matrix.by_columns = matrix.by_columns or says_columns(matrix.corner, title)
    return matrix


def _labelled(
    at: int, header: Row, columns: list[Column], is_words: list[bool], reading: Reading
) -> Matrix | None:
    """The matrix with its labels in this column, if most of them head a column."""
    first = at if at < 3 and is_row_numbers(columns[0], header[0]) else 0
    others = [j for j in range(first, len(header)) if j != at]
    match = matched(columns[at], [header[j] for j in others])
    states, names = set(match.labels) - {""}, dict(zip(others, match.headings, strict=True))
    # Words under the name of a state are faults to be told, unless the header is a first edge.
    is_edge = reading.is_number(header[-1]) and not all(map(is_number, filled(header[1:])))
    meant = set() if is_edge else states | reading.known
    kept = {j: name for j, name in names.items() if not is_words[j] or name in meant}
    shared = len(states & set(kept.values()))
    are_weights = len(kept) == 1 < len(states) and len(others) > 2  # of edges, under a heading 0
    if not shared or 2 * shared < min(len(states), len(kept)) or are_weights:
        return None
    # If the corner is empty, a word beside the labels may say which way the table runs.
    beside = columns[at - 1][0] if at and not is_number(columns[at - 1][0]) else header[at]
    cells: list[Column] = list(zip(*(columns[j] for j in kept), strict=True))
    matrix = Matrix(match.labels, [*kept.values()], cells, header[at] or beside, match.by_columns)
    matrix.left_out, matrix.is_matched = ["the row numbers"] * bool(first), True
    matrix.words = [(header[j], columns[j]) for j in others if j not in kept]
    before = [name for j, name in kept.items() if j < at]
    matrix.apart = before if states.isdisjoint(before) else []
    return matrix


def _drop_notes(matrix: Matrix, reading: Reading) -> None:
    """Leave out the lines that hold only a label, which is no state."""
    states = reading.known.union(matrix.headings)
    rows = list(zip(matrix.labels, matrix.cells, strict=True))
    kept = [(label, cells) for label, cells in rows if label in states or any(cells)]
    notes = [label for label, cells in rows if label and label not in states and not any(cells)]
    if notes[:1] == matrix.labels[:1] and matrix.corner:  # pandas names the rows below the corner
        matrix.corner = retyped(f"{notes.pop(0)}\\{matrix.corner}", matrix.corner)
    matrix.left_out += [f"the line {quoted(label)}" for label in notes]
    matrix.labels, matrix.cells = [label for label, _ in kept], [cells for _, cells in kept]


def _by_position(header: Row | None, body: list[Row], reading: Reading) -> Matrix | None:
    """The matrix whose rows are in the order of its columns. It is square but for a total."""
    notes = [row[0] for row in body if len(row) == 1 and not reading.may_be_number(row[0])]
    if not (body := [row for row in body if len(row) > 1 or row[0] not in notes]):
        return None
    headings, columns = _columns(header, body, reading)
    words = [j for j, cells in enumerate(columns) if {*cells} - NOTHING and reading.is_words(cells)]
    if 0 not in words and {*columns[0]} - NOTHING and not any(map(reading.is_number, columns[0])):
        words.append(0)
    numbers = [j for j in range(len(columns)) if j not in words]
    left_out = [f"the line {quoted(note)}" for note in notes]
    has_spare = len(numbers) > len(body) and numbers[0] == 0 and (header or len(columns) > 3)
    if has_spare and is_row_numbers(columns[0], headings[0]):
        numbers, left_out = numbers[1:], ["the row numbers", *left_out]
    while len(numbers) > len(body) and not any(columns[numbers[-1]]):
        words.append(numbers.pop())
    cells: list[Column] = list(zip(*(columns[j] for j in numbers), strict=True))
    size = min(len(numbers), len(body))
    if size < 2 - bool(reading.states) or not _fits(size, cells, reading):
        return None
    entries = [cell for row in cells[:ROWS_ABOVE_DATA] for cell in row if cell not in NOTHING]
    has_faults = 3 * sum(map(reading.is_number, entries)) < 2 * len(entries)
    if has_faults or not header and not reading.are_numbers(cells[0]):
        return None
    at = max((j for j in words if j < numbers[0] and len(set(columns[j])) == len(body)), default=-1)
    labels = [*columns[at]] if at >= 0 else [""] * len(body)
    matrix = Matrix([*labels], [headings[j] for j in numbers], cells, left_out=left_out)
    matrix.words = [(headings[j], columns[j]) for j in words if j != at]
    are_counts = all(map(is_number, matrix.headings)) and len(set(matrix.headings)) < len(numbers)
    if header and (are_counts or not all(matrix.headings)):
        return None
    _share_names(matrix)
    return matrix


def _fits(size: int, cells: list[Column], reading: Reading) -> bool:
    """Whether the cells are a square of this size, but for a last row or column of sums."""
    return all(
        len(lines[0]) == size or len(lines[0]) == size + 1 and ends_in_sums(lines, reading)
        for lines in (cells, list(zip(*cells, strict=True)))
    )


def _share_names(matrix: Matrix) -> None:
    """The names of one side serve the other, if that has none or only numbers such as V1."""
    is_labelled = any(matrix.labels)
    is_counted = counts_up([name.lstrip("VX") for name in matrix.headings])
    if is_labelled and any(matrix.headings) and not is_counted:
        return
    first, *others = matrix.labels if is_labelled else matrix.headings
    names, word = without_direction([retyped(first.removeprefix("# "), first), *others])
    matrix.by_columns = word == ("to" if is_labelled else "from")
    matrix.labels = [*names, ""][: len(matrix.labels)]
    matrix.headings = [*names, ""][: len(matrix.headings)]
