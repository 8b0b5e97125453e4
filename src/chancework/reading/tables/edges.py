"""A table as a list of edges: which columns hold the source, the target and the probability."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from chancework.common.errors import InputError, quoted
from chancework.reading.names import as_whole, is_numpy_float, retyped
from chancework.reading.numbers import is_number
from chancework.reading.tables.cells import Row, filled, padded
from chancework.reading.tables.header import (
    FROM_WORDS,
    ROWS_ABOVE_DATA,
    TO_WORDS,
    column_named,
    counts_up,
    first_record,
    headed,
    is_row_numbers,
    record,
    unknown_header,
    words_of,
)
from chancework.reading.tables.numbers import Reading
from chancework.reading.tables.transitions import Transitions, gathered
from chancework.reading.text import Text

_FROM, _TO = FROM_WORDS | {"current", "i", "row"}, TO_WORDS | {"j", "col", "column"}
_EARLIER = {"previous", "prev", "prior", "before", "last", "old", "lag"}
_CHANCE = {"probability", "probabilities", "prob", "pr", "p", "chance", "percent", "proportion"}
WEIGHT_WORDS = _CHANCE | {"weight", "w", "count", "n", "frequency", "freq", "value"}
_ADVICE = "head an edge list from, to, probability, or give each row of a square matrix a line"
_SAMPLE = 2_000  # rows from which the columns are told apart


@dataclass
class Edges:
    """`columns` holds the places of `from`, `to` and `probability`. The header may be blank."""

    header: Row
    body: list[Row]
    columns: dict[str, int]

    def transitions(self, reading: Reading) -> Transitions:
        source, to, chance = (self.header[at] for at in self.columns.values())
        others = [name for at, name in enumerate(self.header) if at not in self.columns.values()]
        body, left_out = self.body, list(map(column_named, others))
        if 0 not in self.columns.values() and is_row_numbers([row[0] for row in body], others[0]):
            left_out[0] = "the row numbers"
        if self._ends_in_total(reading):
            body, left_out = body[:-1], [*left_out, "the row of totals"]
        found = gathered((), _spelt_alike(list(self._moves(body))))
        found.source, found.left_out = "a list of edges", left_out
        if source and _FROM.isdisjoint(words_of(source)):
            found.source += f" from {quoted(source)} to {quoted(to)}"
        found.may_be_rates = not {"rate", "rates", "intensity"}.isdisjoint(words_of(chance))
        return found

    def _ends_in_total(self, reading: Reading) -> bool:
        source, to, chance = self.columns.values()
        last = padded(self.body[-1], len(self.header))
        if len(self.body) < 3 or last[to] and last[source] or not last[chance]:
            return False
        above = (row[chance] for row in self.body[:-1] if chance < len(row))
        is_move = last[to] and any(last[to] in row for row in self.body[:-1])
        return not is_move and reading.total(above) == reading.value(last[chance])

    def _moves(self, body: list[Row]) -> Iterator[tuple[Text, Text, Text]]:
        (source, to, chance), width = self.columns.values(), len(self.header)
        # A pivot table, and pandas in a workbook, name a source on the first of its rows only.
        sources = [row[source] for row in body if len(row) == width and row[to]]
        is_grouped = "" in sources and not any(a == b != "" for a, b in pairwise(sources))
        above = body[0][0]
        for number, row in enumerate(body):
            if len(row) != width or not (row[source] and row[to] and row[chance]):
                row = padded(row, width)
                if is_grouped and number and row[to]:
                    row[source] = row[source] or above
                record(row, self.columns, width)
            yield (above := row[source]), row[to], row[chance]


def headed_edges(rows: list[Row], reading: Reading) -> Edges | None:
    """The list whose header names all three columns."""
    for top in range(min(len(rows), ROWS_ABOVE_DATA)):
        header = _completed(rows[top], rows[top + 1 : _SAMPLE])
        if _is_edge(filled(header), reading):
            break
        words = {word for cell in header for word in words_of(cell)}
        fields = {"from": _FROM, "to": _TO}
        fields["probability"] = frozenset(_CHANCE if words & _CHANCE else WEIGHT_WORDS)
        if len(columns := headed(header, fields)) == len(fields):
            if not (body := [row for row in rows[top + 1 :] if row != rows[top]]):
                raise InputError("there are no rows below this header", header[0].place)
            return Edges(header, body, columns)
    return None


def ordered_edges(rows: list[Row], reading: Reading) -> Edges:
    """Sources, targets and numbers in this order, unless a heading says otherwise. Any other
    columns hold row numbers or words."""
    rows = rows[next((n for n, row in enumerate(rows) if len(filled(row)) > 1), 0) :]
    rows[0] = _completed(rows[0], rows[1:_SAMPLE])
    top = first_record(rows, lambda cells: len(cells) > 1 and _is_edge(cells, reading, least=2))
    if top is None:
        raise unknown_header(rows[0], _ADVICE)
    sample, place = rows[top:_SAMPLE], rows[max(top - 1, 0)][0].place
    header = rows[top - 1] if top else [Text.at("", place)] * max(map(len, sample))
    cells = list(zip(*(padded(row, len(header)) for row in sample), strict=False))[: len(header)]
    free = [at for at, column in enumerate(cells) if any(column)]
    if top and len(free) > 3 and is_row_numbers(cells[0], header[0]):
        free.remove(0)
    fields = {"from": _FROM | _EARLIER, "to": _TO, "probability": WEIGHT_WORDS}
    known = headed(header, fields)
    others = (at for at in free if at not in known.values())
    columns = {field: known[field] if field in known else next(others, -1) for field in fields}
    if -1 in columns.values() or not all(reading.is_words(cells[at]) for at in others):
        raise InputError(
            f"cannot tell which of these {len(free)} columns is which; {_ADVICE}", place
        )
    sources, targets = (set(map(as_whole, cells[columns[end]])) for end in ("from", "to"))
    is_backward = columns["to"] < columns["from"] and not known.keys() >= {"from", "to"}
    is_heading = all(header[at] and header[at] not in sources | targets for at in columns.values())
    is_linked = sources & targets or reading.layout == "edges"
    if top and (is_backward or not is_heading or not is_linked):
        raise unknown_header(header, _ADVICE)
    names = sources | targets if top else targets - sources
    if reading.layout != "edges" and any(0 < reading.value(n) < 1 for n in names if is_number(n)):
        cause = "the cells look like chances, but do not fill a square"
        raise InputError(f"{cause}; if this is a list of edges, add `layout: edges`", place)
    return Edges(header, rows[top:], columns)


def _is_edge(cells: Row, reading: Reading, least: int = 3) -> bool:
    """Whether these filled cells are data. A parameter `p` may be spelt as a heading is."""
    is_header = cells[-1].lower() in WEIGHT_WORDS and cells[0].lower() in _FROM
    has_number = any(map(is_number, cells)) or reading.is_number(cells[-1]) and not is_header
    return len(cells) >= least and has_number and not cells[0].startswith("# ")


def _completed(row: Row, below: list[Row]) -> Row:
    """The row, with the headings that tools leave unsaid."""
    place, words = row[0].place, {word for cell in row for word in words_of(cell)}
    is_above_words = row == ["0", "1", "2"] and not any(is_number(other[0]) for other in below)
    if (
        row == ["", "0", "1", "2"] or is_above_words and below
    ):  # pandas numbers columns without names
        return [Text.at(name, place) for name in ("", "first", "second", "third")[-len(row) :]]
    ends = row[not row[0] and len(row) == 4 : -1]  # they may follow its index
    is_unnamed = row[-1] == "0" and len(ends) == 2 and not any(map(is_number, ends))
    if is_unnamed and not any(cell in ends for other in below for cell in other):
        row = [*row[:-1], Text.at("weight", place)]
    if "next" in words and not words & _FROM:
        row = [Text.at("from", place) if cell.lower() == "state" else cell for cell in row]
    is_short = len(below) > 2 and all(len(other) == len(row) + 1 for other in below)
    if is_short and counts_up([other[0] for other in below]):  # R leaves its row numbers unheaded
        row = [Text.at("", place), *row]
    return row


def _spelt_alike(moves: list[tuple[Text, Text, Text]]) -> Sequence[tuple[str, str, str]]:
    """2 and 2.0 are one state. A file that spells all its whole numbers as floats keeps them."""
    names = {move[0] for move in moves} | {move[1] for move in moves}
    wholes = {name: whole for name in names if (whole := as_whole(name)) != name}
    is_mixed = len(set(wholes.values())) < len(wholes) or not names.isdisjoint(wholes.values())
    if not is_mixed and not any(map(is_numpy_float, wholes)):
        return moves
    return [(retyped(wholes.get(s, s), s), retyped(wholes.get(t, t), t), p) for s, t, p in moves]
