"""Columns found by the words in their headings, and the rows below as records."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from chancework.common.errors import InputError, quoted
from chancework.reading.tables.cells import Row, filled
from chancework.reading.text import Text

FROM_WORDS = frozenset({"from", "start", "starts", "source", "src", "origin", "begin"})
TO_WORDS = frozenset({"to", "end", "ends", "target", "destination", "dest", "dst", "next"})
ROWS_ABOVE_DATA = 30
Fields = Mapping[str, Collection[str]]
"""For each field of a record, the words that may head its column."""


def words_of(heading: str) -> list[str]:
    """The words of a heading in lower case, however they are joined."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2 and so on, or 1, 2, 3."""
    first = int(bool(cells) and cells[0] == "1")
    return bool(cells) and all(cell == str(number) for number, cell in enumerate(cells, first))


def is_row_numbers(column: Sequence[str], heading: str) -> bool:
    """Whether the column counts the rows, or is an index that pandas wrote."""
    is_index = heading in ("", "Unnamed: 0") and all(map(str.isdecimal, column))
    return counts_up(column) or is_index and len(set(column)) == len(column)


def headed(row: Row, fields: Fields) -> dict[str, int]:
    """The column of each field that exactly one heading names."""
    words = [set(words_of(heading)) for heading in row]
    named = [[field for field in fields if said & set(fields[field])] for said in words]
    return {field: named.index([field]) for field in fields if named.count([field]) == 1}


def first_record(rows: list[Row], is_data: Callable[[Row], bool]) -> int | None:
    """The number of the row below the titles and the header. `is_data` gets its filled cells."""
    return next((n for n, row in enumerate(rows[:ROWS_ABOVE_DATA]) if is_data(filled(row))), None)


def column_named(heading: str) -> str:
    return f"the column {quoted(heading)}" if heading else "an unnamed column"


def unknown_header(row: Row, advice: str) -> InputError:
    cause = f"{quoted(', '.join(filled(row)))} is neither a full row nor a known header"
    return InputError(f"{cause}; {advice}", row[0].place)


def read_records(
    rows: list[Row], fields: Fields, is_data: Callable[[Row], bool]
) -> list[dict[str, Text]]:
    """The rows as records. A file with no header must hold just these columns, in this order."""
    top, advice = first_record(rows, is_data), f"head the columns {', '.join(fields)}"
    above = rows[: ROWS_ABOVE_DATA if top is None else top]
    for number, header in enumerate(above):
        if len(columns := headed(header, fields)) == len(fields):
            body = (row for row in rows[number + 1 :] if row != header)
            return [record(row, columns, len(header)) for row in body]
    for row in above:
        if len(filled(row)) > 1 or filled(row)[0][0].isdigit():
            raise unknown_header(row, advice)
    if top is None:
        cause = "found no rows with commas, semicolons or tabs between their cells"
        raise InputError(f"{cause}; {advice}", rows[0][0].place)
    if len(used := [at for at, cell in enumerate(rows[top]) if cell]) != len(fields):
        cause = f"cannot tell which of these {len(used)} columns is which"
        raise InputError(f"{cause}; {advice}", rows[top][0].place)
    return [record(row, dict(zip(fields, used, strict=True)), used[-1] + 1) for row in rows[top:]]


def record(row: Row, columns: Mapping[str, int], width: int) -> dict[str, Text]:
    """The cell of each field, which must not be empty."""
    for field, at in columns.items():
        if at >= len(row) or not row[at]:
            cause = f"the row {quoted(', '.join(filled(row)))} has nothing under {field!r}"
            raise InputError(f"{cause}; that cell is empty", row[0].place)
    if any(row[width:]):
        raise InputError("this row has more cells than the rows above", row[0].place)
    return {field: row[at] for field, at in columns.items()}
