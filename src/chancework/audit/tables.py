"""A printed table as pairs of a fact's name and a figure."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from chancework.audit.markup import plain_text
from chancework.audit.pasted import readings
from chancework.audit.printed import figure_in
from chancework.common.errors import InputError, nearest, quoted
from chancework.reading.numbers import is_number
from chancework.reading.tables.cells import Row, read_rows
from chancework.reading.tables.header import ROWS_ABOVE_DATA, read_records
from chancework.reading.text import Text

Pair = tuple[Text, Text]
_LISTING = {
    "fact": {"fact", "facts", "name", "quantity", "claim"},
    "printed": {"printed", "value", "values", "figure", "published", "claimed"},
}
_FIELD = re.compile(r"\{((?:[^{}]|\{[^{}]*\})*)\}")
_NO_FIGURE = re.compile(r"[-.…⋮⋯—\N{EN DASH}*· ]*|n/?a|[vcd]dots|x|×", re.IGNORECASE)
_TOTAL = re.compile(r"(?:totals?|sum|σ|∑):?", re.IGNORECASE)
_IN_PERCENT = re.compile(r"%|\bper ?cent", re.IGNORECASE)


def listed(table: Text) -> list[Pair]:
    """Of a table that has a column of facts and one of printed figures."""

    def is_claim(cells: list[Text]) -> bool:
        named = "_" in cells[0] or "/" in cells[0]
        return len(cells) > 1 and (any(map(figure_in, cells[1:])) or named and len(cells) == 2)

    def pairs(rows: list[Row]) -> Iterator[Pair]:
        try:
            records = read_records(rows, _LISTING, is_claim)
        except InputError as error:
            error.cause += "; or say what the table holds, with `columns` or `cells`"
            raise
        return ((record["fact"], record["printed"]) for record in records)

    try:
        return _best(table, pairs) if "\n" in table else list(pairs(read_rows(table)))
    except InputError as error:
        try:
            return _best(table, pairs)
        except InputError:
            raise error from None


def by_columns(table: Text, columns: Mapping[Text, Text]) -> list[Pair]:
    """`columns` gives the fact under each heading, with other cells of the row in braces."""
    fields = (Text.at(f, fact.place) for fact in columns.values() for f in _FIELD.findall(fact))
    wanted = [*columns, *(field for field in fields if _key(field) not in ("row", "column"))]
    return _best(table, partial(_under_headings, columns, wanted), wanted)


def by_cells(table: Text, fact: Text) -> list[Pair]:
    """`fact` names that of each cell of a grid, with `{row}` and `{column}` for its labels."""
    fields = {_key(field) for field in _FIELD.findall(fact)}
    if not fields or not fields <= {"row", "column"}:
        cause = "`cells` takes a fact with {row} and {column}, like step_chance/2/{row}/{column}"
        raise InputError(cause, fact.place)
    return _best(table, partial(_of_grid, fact))


def _best(
    table: Text, pairs: Callable[[list[Row]], Iterator[Pair]], headings: list[Text] | None = None
) -> list[Pair]:
    """Under the reading that gives the most figures. If none does, the likeliest tells why."""
    found, faults = [], []
    for rows in filter(None, readings(table, headings or ())):
        try:
            found.append(list(pairs(rows)))
        except InputError as error:
            faults.append((sum(bool(figure_in(cell)) for row in rows[:50] for cell in row), error))
    scores = [sum(bool(figure_in(printed)) for _, printed in one) for one in found]
    if faults and not any(scores) and not any(len(one) > 1 for one in found):
        raise max(faults, key=lambda fault: fault[0])[1]
    # Formulas and names do not score, so a table of them is read in the first way that works.
    return found[scores.index(max(scores))] if any(scores) else next(filter(None, found), [])


def _key(heading: str) -> str:
    return "".join(plain_text(heading).casefold().split())


def _is_left_out(row: Row) -> bool:
    """A title, a note, a row of dots or a total."""
    filled = [cell for cell in row if not _NO_FIGURE.fullmatch(cell)]
    is_note = not any(re.search(r"\d", cell) for cell in filled[:1]) and row[0].endswith(":")
    return len(filled) < 2 or is_note or bool(_TOTAL.fullmatch(filled[0]))


def _padded(row: Row, width: int) -> Row:
    if any(row[width:]):
        cause = f"this row has {len(row)} cells, but there are {width} columns"
        raise InputError(cause, row[0].place)
    return [*row[:width], *[Text.at("", row[0].place)] * (width - len(row))]


def _body(header: Row, rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header with its corner, if that was left blank, and the rows that hold figures."""
    body = [row for row in rows if row != header and not _is_left_out(row)]
    while body and _is_prose(body[-1]) and not _is_prose(body[0]):
        body.pop()
    if body and header[0] and all(len(row) > len(header) and row[len(header)] for row in body[:2]):
        header = [Text.at("", header[0].place), *header]
    return header, [_padded(row, len(header)) for row in body]


def _is_prose(row: Row) -> bool:
    return sum(len(re.findall(r"[^\W\d]{2,}", cell)) for cell in row) > max(2, len(row) / 2)


def _pair(fact: Text, cell_of: Callable[[str], str], heading: str, cell: Text) -> Iterator[Pair]:
    if not _NO_FIGURE.fullmatch(cell):
        name = _FIELD.sub(lambda field: cell_of(_key(field[1])), fact)
        unit = "%" if _IN_PERCENT.search(heading) and is_number(cell + "%") else ""
        yield Text.at(name, cell.place), Text.at(cell + unit, cell.place)


def _under_headings(
    columns: Mapping[Text, Text], wanted: list[Text], rows: list[Row]
) -> Iterator[Pair]:
    header, body = _body(*_headed(rows, wanted))
    keys, facts = list(map(_key, header)), {_key(heading): f for heading, f in columns.items()}

    def cell_of(row: Row, place: int, field: str) -> str:
        if field not in keys:
            return row[0] if field == "row" else header[place]
        # Where a table is folded into blocks, each has its own column of that heading.
        alike = [n for n, key in enumerate(keys) if key == field]
        own = [n for n, key in enumerate(keys) if key == keys[place]]
        before = [n for n in alike if n <= place] or alike[:1]
        return row[alike[own.index(place)] if len(alike) == len(own) else before[-1]]

    for row in body:
        for place in (place for place, key in enumerate(keys) if key in facts):
            fact, fields = facts[keys[place]], partial(cell_of, row, place)
            yield from _pair(fact, fields, header[place], row[place])


def _headed(rows: list[Row], wanted: list[Text]) -> tuple[Row, list[Row]]:
    """The row that holds all the headings, and those below it."""
    keys, width = set(map(_key, wanted)), max(map(len, rows))
    for number, row in enumerate(rows[:ROWS_ABOVE_DATA]):
        # A heading may stand a row higher than the others.
        above = _padded(rows[max(number - 1, 0)], width)
        for header in (row, [cell or higher for cell, higher in zip(row, above, strict=False)]):
            if keys <= set(map(_key, header)):
                return header, rows[number + 1 :]
    if keys <= {_key(row[0]) for row in rows}:  # the table lies on its side
        named = (_padded(row, width) for row in rows if _key(row[0]) in keys)
        header, *body = map(list, zip(*named, strict=True))
        return header, body
    numbers = [str(number) for number in range(1, width + 1)]
    if keys <= {*numbers}:  # it has no headings, and the columns are counted
        return [Text.at(number, rows[0][0].place) for number in numbers], rows
    header = max(rows[:ROWS_ABOVE_DATA], key=lambda row: len(keys & set(map(_key, row))))
    missing = next(one for one in wanted if _key(one) not in map(_key, header))
    cause = f"the table has no heading {quoted(missing)}; {nearest(missing, filter(None, header))}"
    raise InputError(cause, missing.place)


def _of_grid(fact: Text, rows: list[Row]) -> Iterator[Pair]:
    # A title is followed by the header, and the header by a row that is as wide and has a digit.
    for number, row in enumerate(rows[: min(ROWS_ABOVE_DATA, len(rows) - 1)]):
        below = [other for other in rows[number + 1 : number + 4] if not _is_left_out(other)]
        labels = row[1:] if len(row) > 1 else row
        fits = below and max(map(len, below)) - len(row) in (0, 1) and all(labels)
        if fits and below[0][0] and not (row[0].lower().startswith("table") or row[0][-1:] == ":"):
            break
    else:
        cause = "found no row of labels with rows of as many figures below it"
        raise InputError(cause, rows[0][0].place)
    header, body = _body(row, rows[number + 1 :])
    for row in body:
        for label, cell in zip(header[1:], row[1:], strict=True):
            if not _TOTAL.fullmatch(label):
                labelled = {"row": row[0], "column": label}
                yield from _pair(fact, labelled.__getitem__, header[0], cell)
