"""A table as an edge list: which columns hold the source, the target and the probability."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from chancework.common.errors import InputError, quoted
from chancework.kinds.chains.chain.cells import Reading, is_nothing
from chancework.kinds.chains.chain.matrix import is_row_numbers
from chancework.kinds.chains.chain.names import as_whole
from chancework.reading.numbers import is_number
from chancework.reading.sheets import (
    FROM_WORDS,
    ROWS_ABOVE_DATA,
    TO_WORDS,
    Row,
    counts_up,
    find_header,
    headed,
    record,
    words_of,
)
from chancework.reading.text import Text

_FROM, _TO = FROM_WORDS | {"current", "i", "row"}, TO_WORDS | {"j", "col", "column"}
_EARLIER = {"previous", "prev", "prior", "before", "last", "old", "lag"}
_CHANCE = {"probability", "probabilities", "prob", "pr", "p", "chance", "percent", "proportion"}
_WEIGHT = {"weight", "w", "count", "n", "frequency", "freq", "value"}
_FIELDS = ("from", "to", "probability")
_ADVICE = "head an edge list from, to, probability, or give a matrix as many rows as columns"
_SAMPLE = 2_000  # rows from which the columns are told apart


@dataclass
class Edges:
    """`by_words` says that the header names all three columns."""

    header: Row | None
    body: list[Row]
    columns: dict[str, int]
    width: int
    by_words: bool = False

    def __post_init__(self) -> None:
        """A pivot table, and pandas in a workbook, name a source on the first of its rows only."""
        source, to = self.columns["from"], self.columns["to"]
        rows = [row for row in self.body if len(row) == self.width and row[to]]
        if not rows or not rows[0][source] or sum(not row[source] for row in rows) < 2:
            return
        if not any(above[source] == row[source] != "" for above, row in pairwise(rows)):
            for above, row in pairwise(rows):
                row[source] = row[source] or above[source]

    def moves(self) -> Iterator[tuple[Text, Text, Text]]:
        source, to, chance = (self.columns[field] for field in _FIELDS)
        for row in self.body:
            if len(row) != self.width or not (row[source] and row[to] and row[chance]):
                record(row, self.columns, _FIELDS, self.width)
            yield row[source], row[to], row[chance]

    def left_out(self, reading: Reading) -> list[str]:
        """The other columns. A last row that holds only the sum of the weights is taken off."""
        others = [j for j in range(self.width) if j not in self.columns.values()]
        names = [self.header[j] if self.header else "" for j in others]
        found = [f"the column {quoted(name)}" if name else "an unnamed column" for name in names]
        if others[:1] == [0] and is_row_numbers([row[0] for row in self.body], names[0]):
            found[0] = "the row numbers"
        source, to, chance = (self.columns[field] for field in _FIELDS)
        last = self.body[-1]
        if len(self.body) > 2 and len(last) == self.width and not (last[source] and last[to]):
            above = (row[chance] for row in self.body[:-1] if chance < len(row))
            if reading.total(above) == reading.value(last[chance]):
                self.body.pop()
                found.append("the row of totals")
        return found


def find_edges(rows: list[Row], reading: Reading) -> Edges:
    """The edge list that the table would be, or an InputError that says why it is none."""

    def is_edge(cells: Row) -> bool:
        if len(cells) < 3 or any(map(is_number, cells)):
            return len(cells) > 1 and any(map(is_number, cells))
        is_header = cells[-1].lower() in _CHANCE | _WEIGHT and cells[0].lower() in _FROM
        return reading.is_chance(cells[-1]) and not is_header

    if rows[0][0].lower() == "%%matrixmarket":
        return _matrix_market(rows)
    rows = rows[next((n for n, row in enumerate(rows) if sum(map(bool, row)) > 1), 0) :]
    rows = _without_counts(rows)
    rows[0] = _completed(rows[0], rows[1:_SAMPLE])
    words = {word for cell in rows[0] for word in words_of(cell)}
    for chances in (_CHANCE,) if words & _CHANCE else (_CHANCE, _WEIGHT):
        if found := find_header(rows, {"from": _FROM, "to": _TO, "probability": chances}, is_edge):
            header = rows[found[0]]
            if not (body := [row for row in rows[found[0] + 1 :] if row != header]):
                raise InputError("there are no rows below this header", header[0].place)
            return Edges(header, body, found[1], len(header), by_words=True)
    for top, row in enumerate(rows[:ROWS_ABOVE_DATA]):
        if is_edge([cell for cell in row if cell]) and not _is_numbering(row):
            return _by_shape(rows[top - 1] if top else None, rows[top:], reading)
    cause = f"{quoted(', '.join(filter(None, rows[0])))} is neither a full row nor a known header"
    raise InputError(f"{cause}; {_ADVICE}", rows[0][0].place)


def _completed(first: Row, body: list[Row]) -> Row:
    """The first row, with the headings that tools leave unsaid."""
    place, words = first[0].place, {word for cell in first for word in words_of(cell)}
    # pandas writes 0 above a column without a name, which would pass for an edge of no weight.
    ends = first[not first[0] and len(first) == 4 : -1]  # they may follow its index
    is_unnamed = first[-1] == "0" and len(ends) == 2 and not any(map(is_number, ends))
    if is_unnamed and not any(cell in ends for row in body for cell in row):
        first = [*first[:-1], Text.at("weight", place)]
    if "next" in words and not words & _FROM:
        first = [Text.at("from", place) if cell.lower() == "state" else cell for cell in first]
    is_short = len(body) > 2 and all(len(row) == len(first) + 1 for row in body)
    if is_short and counts_up([row[0] for row in body]):  # R has no heading above its row numbers
        first = [Text.at("", place), *first]
    return first


def _matrix_market(rows: list[Row]) -> Edges:
    """The entries, which follow the comments and a line of sizes."""
    entries = [row for row in rows if not row[0].startswith("%")][1:]
    form = [word.lower() for word in rows[0]]
    if "coordinate" not in form or "general" not in form or not entries:
        cause = "a Matrix Market file must list its entries in the form `coordinate real general`"
        raise InputError(cause, rows[0][0].place)
    return Edges(None, entries, {field: at for at, field in enumerate(_FIELDS)}, len(_FIELDS))


def _is_numbering(row: Row) -> bool:
    """The header that pandas gives to columns with no names."""
    return row == ["", "0", "1", "2"]


def _without_counts(rows: list[Row]) -> list[Row]:
    """The explicit format of PRISM begins with the numbers of states and transitions."""
    first = [cell for cell in rows[0] if cell]
    is_prism = first[0].place.file.suffix.lower() == ".tra"
    if [cell.lower() for row in rows[:2] for cell in row[:1]] == ["states", "transitions"]:
        return rows[2:] or rows
    if len(rows) < 2 or not all(map(str.isdecimal, first)):
        return rows
    if len(first) == 2 and first[1] == str(len(rows) - 1):
        return rows[1:]
    if is_prism and len(first) == 2:
        cause = f"this line announces {first[1]} transitions, but {len(rows) - 1:,} follow"
        raise InputError(cause, first[0].place)
    if is_prism and len(first) == 3 and len(rows[1]) > 3:
        raise InputError("this is a decision process with choices, not a chain", first[0].place)
    return rows


def _by_shape(header: Row | None, body: list[Row], reading: Reading) -> Edges:
    """Two columns with names in common and one of numbers, in the order of `_FIELDS` unless a
    heading says otherwise. Any others hold row numbers or words."""
    sample = body[:_SAMPLE]
    width = max(map(len, sample if header is None else [header]))
    columns = [[row[j] if j < len(row) else "" for row in sample] for j in range(width)]
    free = [j for j, column in enumerate(columns) if any(column)]
    if header and len(free) > 3 and is_row_numbers(columns[0], header[0]):
        free.remove(0)
    fields = {"from": _FROM | _EARLIER, "to": _TO, "probability": _CHANCE | _WEIGHT}
    known = headed(header, fields) if header else {}
    others = (j for j in free if j not in known.values())
    found = {field: known[field] if field in known else next(others, -1) for field in _FIELDS}
    place = (header or body[0])[0].place
    if -1 in found.values() or not all(reading.is_words(columns[j]) for j in others):
        cause = f"cannot tell which of these {len(free)} columns is which"
        raise InputError(f"{cause}; {_ADVICE}", place)
    if header:
        sources, targets = (set(map(as_whole, columns[found[end]])) for end in ("from", "to"))
        chances = columns[found["probability"]]
        is_edge = not _is_numbering(header) and {*header} & {*sources, *targets} - {""}
        is_backward = found["to"] < found["from"] and not known.keys() >= {"from", "to"}
        is_numbers = all(is_nothing(cell) or reading.is_chance(cell) for cell in chances[:3])
        is_linked = sources & targets or reading.layout == "edges"
        is_headed = all(header[at] for at in found.values())
        if is_edge or is_backward or not is_headed or not is_numbers or not is_linked:
            cause = f"{quoted(', '.join(filter(None, header)))} is neither a full row"
            raise InputError(f"{cause} nor a known header; {_ADVICE}", place)
    sources, targets = (set(columns[found[end]]) for end in ("from", "to"))
    names = sources | targets if header else targets - sources
    if reading.layout != "edges" and any(0 < reading.value(n) < 1 for n in names if is_number(n)):
        cause = "the cells look like chances, but do not fill a square"
        raise InputError(f"{cause}; if this is a list of edges, add `layout: edges`", place)
    return Edges(header, body, found, width)
