"""A table as a matrix: where its names stand, and which rows and columns are no part of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, pairwise
from typing import Literal

from chancework.common.errors import InputError, listed, quoted
from chancework.kinds.chains.chain.cells import Reading, is_nothing
from chancework.kinds.chains.chain.headings import matched, names_sources, without_direction
from chancework.kinds.chains.chain.names import as_whole, retyped
from chancework.kinds.chains.chain.totals import ends_in_sums, totals
from chancework.reading.numbers import is_number
from chancework.reading.sheets import ROWS_ABOVE_DATA, Row, counts_up
from chancework.reading.text import Text, place_of

_LABEL_COLUMNS = 3  # the first columns, among which the labels of a wide table are sought
_ABSORBING_COLUMNS = 5  # tried at either end of the columns without a row


@dataclass
class Matrix:
    """`named` says where the names stand. A row or column without a name has an empty one.

    `apart` holds the headings of the numbers that the labels part from the others.
    """

    labels: list[str]
    headings: list[str]
    cells: list[Row]
    named: Literal["both", "header", "rows", "nowhere"]
    corner: str = ""
    by_columns: bool = False
    left_out: list[str] = field(default_factory=list)
    apart: Sequence[str] = ()

    @property
    def columns(self) -> list[Row]:
        return list(map(list, zip(*self.cells, strict=True)))

    def keep(self, rows: Sequence[int] | None = None, columns: Sequence[int] | None = None) -> None:
        """Cut it down to these rows and columns."""
        if rows is not None:
            self.labels, self.cells = [self.labels[i] for i in rows], [self.cells[i] for i in rows]
        if columns is not None and len(columns) < len(self.headings):
            self.headings = [self.headings[j] for j in columns]
            self.cells = [[row[j] for j in columns] for row in self.cells]

    def drop(self, row: int | None, column: int | None) -> None:
        rows = [i for i in range(len(self.labels)) if i != row]
        self.keep(rows, [j for j in range(len(self.headings)) if j != column])

    @property
    def shared(self) -> set[str]:
        """The states that have a row and a column."""
        return set(self.labels) & set(self.headings)

    @property
    def has_names_once(self) -> bool:
        return all(len(set(names)) == len(names) for names in (self.labels, self.headings))

    def is_stochastic(self, reading: Reading) -> bool:
        return reading.are_distributions(self.cells) or reading.are_distributions(self.columns)


def find_matrix(rows: list[Row], reading: Reading) -> Matrix | None:
    """The matrix that the table would be, if it has the shape of one. Nothing is checked yet."""
    if len(rows) > 3 * max(map(len, rows)) + 2 * ROWS_ABOVE_DATA:
        return None
    rows = [row[: max(i for i, cell in enumerate(row) if cell) + 1] for row in rows]
    tops = list(_tops(rows, reading))
    bare = _by_position(None, rows[tops[-1] :], reading) if tops else None
    if bare and not any(bare.labels) and len(reading.states) == len(bare.cells):
        return bare
    for top in tops:
        if named := _by_names(rows[top], rows[top + 1 :], reading):
            if top and not rows[top - 1][0]:  # a title above the headings alone
                named.by_columns |= names_sources(" ".join(rows[top - 1]))
            if bare and bare.named == "nowhere" and is_number(named.corner):
                return named if _is_header(named, bare, reading) else bare
            is_full = 1 < len(named.labels) == len(named.shared) and named.has_names_once
            if is_full or not is_number(named.corner):
                return named
    headed = (_by_position(rows[top], rows[top + 1 :], reading) for top in reversed(tops))
    return next(filter(None, headed), bare)


def _tops(rows: list[Row], reading: Reading) -> Iterator[int]:
    """The rows that may be the first, as those above them are titles or headings."""
    width, is_headed, lacks_corner = max(map(len, rows)), False, False
    for top, row in enumerate(rows[:ROWS_ABOVE_DATA]):
        if len(filled := [cell for cell in row if cell]) > 1 or len(rows) <= 2:
            has_numbers = any(map(reading.is_chance, filled))
            if has_numbers and is_headed or lacks_corner and is_number(row[0]):
                return
            yield top
            is_headed = len(set(filled) - {row[0]}) > 1 or len(row) == width == 2
            lacks_corner = len(filled) == width - 1
            if has_numbers and (2 * len(row) > width or reading.is_chance(filled[0])):
                return


def _is_header(named: Matrix, bare: Matrix, reading: Reading) -> bool:
    """Whether the first row and column of a square of numbers are names. In a symmetric matrix
    they are alike too."""
    if bare.is_stochastic(reading) or not named.has_names_once or len(named.headings) < 2:
        return False
    if named.is_stochastic(reading) or len(reading.states) == len(named.headings):
        return True
    is_labelled = len(named.headings) > 2 and set(named.labels) <= set(named.headings)
    return is_labelled and (is_run(named.headings) or not reading.value(named.corner))


def is_run(names: Sequence[str]) -> bool:
    """Whether the names are whole numbers that rise by 1."""
    wholes = list(map(as_whole, names))
    if not all(name.removeprefix("-").isdecimal() and len(name) < 19 for name in wholes):
        return False
    return all(int(second) == int(first) + 1 for first, second in pairwise(wholes))


def _padded(rows: Sequence[Row], width: int) -> list[Row]:
    return [row + [Text.at("", row[0].place)] * (width - len(row)) for row in rows]


def _by_names(header: Row, body: list[Row], reading: Reading) -> Matrix | None:
    """The matrix whose labels, in any column, are also its headings."""
    if not body:
        return None
    width = max(map(len, [header, *body]))
    body = _padded(body, width)
    if _lacks_corner(header, body, reading):
        header = [Text.at("", header[0].place), *header]
    (header,) = _padded([header], width)
    columns = list(zip(*body, strict=True))
    is_words = list(map(reading.is_words, columns))
    best, most = None, 0
    for at in range(width):
        is_apart = is_words[at] or is_number(header[at - 1]) or at == width - 1
        if at and (is_number(header[at]) or at >= _LABEL_COLUMNS and not is_apart):
            continue
        # Numbers before the labels count the rows.
        first = at if at < _LABEL_COLUMNS and is_row_numbers(columns[0], header[0]) else 0
        others = [j for j in range(first, width) if j != at]
        match = matched(columns[at], [header[j] for j in others])
        names, kept = set(match.labels) - {""}, {}
        for j, heading in zip(others, match.headings, strict=True):
            if not is_words[j] or heading in names and any(map(reading.is_chance, body[0])):
                kept[j] = heading
            elif heading in (*names, *reading.mentioned, *reading.states):
                kept |= {j: heading} if all(map(is_nothing, columns[j])) else {}
        shared = len(names & set(kept.values()))
        if len(kept) == 1 < len(names) and len(others) > 2:
            continue  # the weights of a list of edges, under a heading that is also a row's number
        if 2 * shared >= min(len(names), len(kept)) and shared >= max(most + (not first), 1):
            cells = [[row[j] for j in kept] for row in body]
            # If the corner is empty, a word beside the labels may say which way the table runs.
            beside = body[0][at - 1] if at and not is_number(body[0][at - 1]) else header[at]
            best = Matrix(match.labels, [*kept.values()], cells, "both", header[at] or beside)
            best.by_columns, most = match.by_columns, shared
            if not any(kept[j] in names for j in kept if j < at):
                best.apart = [kept[j] for j in kept if j < at]
            best.left_out = ["the row numbers"] * bool(first)
            best.left_out += _named_columns([header[j] for j in others if j not in kept])
    return best and _trimmed(best, reading)


def _lacks_corner(header: Row, body: list[Row], reading: Reading) -> bool:
    """R, and a matrix printed with spaces, have no cell above the labels."""
    if not header[0] or len(header) != len(body[0]) - 1:
        return False
    if any(header[0] == row[0] for row in body):
        return True
    is_remarks = reading.is_words(row[-1] for row in body)
    return not is_remarks and not ends_in_sums([row[1:] for row in body], reading)


def is_row_numbers(column: Sequence[str], heading: str) -> bool:
    """Whether the column counts the rows, or is an index that pandas wrote."""
    is_index = heading in ("", "Unnamed: 0") and all(map(str.isdecimal, column))
    return counts_up(column) or is_index and len(set(column)) == len(column)


def _named_columns(headings: Sequence[str]) -> list[str]:
    return [f"the column {quoted(name)}" if name else "a column of words" for name in headings]


def _by_position(header: Row | None, body: list[Row], reading: Reading) -> Matrix | None:
    """The square matrix whose rows are in the order of its columns."""
    notes = [row[0] for row in body if len(row) == 1 and not reading.is_chance(row[0])]
    if not (body := [row for row in body if len(row) > 1 or row[0] not in notes]):
        return None
    width = max(map(len, [header or [], *body]))
    body, blank = _padded(body, width), Text.at("", body[0][0].place)
    if header and _lacks_corner(header, body, reading):
        header = [blank, *header]
    (headings,) = _padded([header or [blank]], width)
    columns = list(zip(*body, strict=True))
    words = [j for j, column in enumerate(columns) if any(column) and reading.is_words(column)]
    words = [0] * (0 not in words and not any(map(reading.is_chance, columns[0]))) + words
    words = [j for j in words if not all(map(is_nothing, columns[j]))]
    numbers = [j for j in range(width) if j not in words]
    left_out = [f"the line {quoted(note)}" for note in notes]
    has_spare = len(numbers) > len(body) and numbers[0] == 0 and (header or width > 3)
    if has_spare and is_row_numbers(columns[0], headings[0]):
        numbers, left_out = numbers[1:], ["the row numbers", *left_out]
    while len(numbers) > len(body) and not any(columns[numbers[-1]]):
        words.append(numbers.pop())
    if not numbers:
        return None
    leading = [j for j in words if j < numbers[0] and len(set(columns[j])) == len(body)][-1:]
    labels = list(columns[leading[0]]) if leading else [blank] * len(body)
    left_out += _named_columns([headings[j] for j in words if j not in leading])
    cells = [[row[j] for j in numbers] for row in body]
    filled = [cell for row in cells for cell in row if not is_nothing(cell)]
    if 3 * sum(map(reading.is_chance, filled)) < 2 * len(filled):
        return None
    if not header and not all(is_nothing(cell) or reading.is_chance(cell) for cell in cells[0]):
        return None
    matrix = Matrix([*labels], [headings[j] for j in numbers], cells, "nowhere", left_out=left_out)
    matrix.corner = headings[leading[0]] if leading else ""
    if not len(reading.states) == len(cells) == len(numbers):
        _drop_totals(matrix, reading)
    if len(matrix.labels) != len(matrix.headings) or len(cells) < 2 and not reading.states:
        return None
    if header and not _could_be_names(matrix.headings):
        return None
    is_counted = counts_up([name.lstrip("VX") for name in matrix.headings])
    if leading:
        matrix.named = "both" if header and not is_counted else "rows"
    elif header:
        matrix.named = "header"
        matrix.headings[0] = Text.at(matrix.headings[0].removeprefix("# "), header[0].place)
    if matrix.named in ("rows", "header"):
        names = matrix.labels if leading else matrix.headings
        matrix.by_columns = names[0].lower().startswith("to" if leading else "from")
        matrix.labels = matrix.headings = without_direction(names)
        matrix.by_columns &= matrix.labels != names
    return matrix


def _could_be_names(headings: Sequence[str]) -> bool:
    is_counts = all(map(is_number, headings)) and len(set(headings)) < len(headings)
    return all(headings) and not is_counts


def _trimmed(matrix: Matrix, reading: Reading) -> Matrix:
    """Without the lines that hold only words, and without its totals."""
    names = {*matrix.headings, *reading.mentioned, *reading.states}
    rows = zip(matrix.labels, matrix.cells, strict=True)
    is_note = [label not in names and not any(cells) for label, cells in rows]
    if not all(is_note):
        notes = list(compress(matrix.labels, is_note))
        if is_note[0] and matrix.corner:  # pandas names the columns there, and the rows below
            matrix.corner = retyped(f"{notes.pop(0)}\\{matrix.corner}", matrix.corner)
        matrix.left_out += [f"the line {quoted(label)}" for label in notes if label]
        matrix.keep(rows=[row for row, note in enumerate(is_note) if not note])
    _drop_blanks(matrix, reading)
    _drop_totals(matrix, reading)
    return matrix


def _drop_blanks(matrix: Matrix, reading: Reading) -> None:
    """A pivot table of whole columns has an empty row and column `(blank)`, in any language."""
    for name in matrix.shared:
        if name.startswith("(") and name.endswith(")") and not reading.is_state(name):
            i, j = matrix.labels.index(name), matrix.headings.index(name)
            if not any(matrix.cells[i]) and not any(row[j] for row in matrix.cells):
                matrix.left_out.append(f"the empty row and column {quoted(name)}")
                matrix.drop(i, j)


def _drop_totals(matrix: Matrix, reading: Reading) -> None:
    row, column = totals(matrix.labels, matrix.headings, matrix.cells, reading)
    for what, names, at in (("column", matrix.headings, column), ("row", matrix.labels, row)):
        if at is not None:
            matrix.left_out.append(f"the {what} of totals {quoted(names[at]) * bool(names[at])}")
    matrix.left_out = [part.strip() for part in matrix.left_out]
    matrix.drop(row, column)


def check_names(matrix: Matrix, reading: Reading) -> None:
    """Refuse names that leave in doubt which row goes with which column."""
    labels, headings = matrix.labels, matrix.headings
    for heading, column in zip(headings, matrix.columns, strict=True):
        if not heading:
            cause = "this row has more cells than there are columns with a name"
            raise InputError(cause, next(filter(None, column), column[0]).place)
    if len(set(headings)) < len(headings):
        raise InputError("each column of a matrix needs a name of its own", place_of(headings))
    seen = set()
    for label, cells in zip(labels, matrix.cells, strict=True):
        if not label or label in seen:
            cause = f"the row of {quoted(label)} is given twice" if label else "a row has no name"
            raise InputError(cause, cells[0].place)
        seen.add(label)
    sure = {*reading.mentioned, *reading.states}
    sure.update(headings)
    lone_rows = [label for label in labels if label not in sure]
    lone_columns = [heading for heading in headings if heading not in seen]
    if lone_rows and lone_columns:
        pairs = zip(labels, headings, strict=False)
        twins = [pair for pair in pairs if pair[0] in lone_rows and pair[1] in lone_columns]
        if twins or is_run(labels) and is_run(headings) or not matrix.shared:
            label, heading = twins[0] if twins else (lone_rows[0], lone_columns[0])
            cause = f"the row {quoted(label)} has no column of the same name"
            advice = f"if it is {quoted(heading)}, spell both alike; if not, list both in `states`"
            if is_run(labels) or not matrix.shared:
                advice = "list the states in `states`, one for each row if the orders agree"
            raise InputError(f"{cause}; {advice}", place_of(label))


def drop_other_numbers(matrix: Matrix, reading: Reading) -> None:
    """Columns without a row are absorbing states, unless they stand apart or the rows sum to 1
    without them."""
    known = {*matrix.labels, *reading.mentioned, *reading.states}
    kept = [j for j, heading in enumerate(matrix.headings) if heading in known]
    lone = [j for j, heading in enumerate(matrix.headings) if heading not in known]
    if not lone or matrix.is_stochastic(reading):
        return
    few = range(min(len(lone), _ABSORBING_COLUMNS))
    for ends in [*(lone[:count] for count in few), *(lone[-count:] for count in few[1:])]:
        rest = [[row[j] for j in kept + ends] for row in matrix.cells]
        if sum(map(reading.is_split, rest)) > 1 and reading.are_distributions(rest):
            others = [j for j in lone if j not in ends]
            _leave_out(matrix, others, "the rows are complete without", reading)
            return
    if others := [j for j in lone if matrix.headings[j] in matrix.apart]:
        _leave_out(matrix, others, "the names of the rows stand after", reading)


def _leave_out(matrix: Matrix, columns: list[int], why: str, reading: Reading) -> None:
    """Only `states` can ask for a column of numbers to be left out."""
    names = [matrix.headings[j] for j in columns]
    if not reading.states:
        advice = "remove those, or list the states in `states`"
        raise InputError(f"{why} the numbers under {listed(names)}; {advice}", place_of(names))
    matrix.left_out += _named_columns(names)
    matrix.keep(columns=sorted(set(range(len(matrix.headings))) - set(columns)))
