"""Tables as spreadsheets and programs save them: any separator, titles, gaps, columns by name."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from chancework.common.errors import InputError, Limit, Place, quoted
from chancework.reading.text import Text, read_text
from chancework.reading.workbooks import workbook_cells

SHEET_LINES = Limit(1_000_000, "lines in a CSV file")
Row = list[Text]
FROM_WORDS = frozenset({"from", "start", "starts", "source", "src", "origin", "begin"})
TO_WORDS = frozenset({"to", "end", "ends", "target", "destination", "dest", "dst", "next"})
ROWS_ABOVE_DATA = 30


@dataclass(frozen=True)
class Sheet:
    """Rows of plain cells, with the line of each. `is_text` says that numbers are as typed."""

    file: Path
    cells: list[list[str]]
    lines: Sequence[int | None]
    is_text: bool = False

    def rows(self, most: int | None = None) -> list[Row]:
        """The trimmed cells, each knowing its place, without empty rows and # comments."""
        rows = []
        for cells, line in islice(zip(self.cells, self.lines, strict=True), most):
            if any(row := [Text(cell.strip()) for cell in cells]) and not _is_comment(cells):
                place = Place(self.file, line)
                for cell in row:
                    cell.place = place
                rows.append(row)
        if not rows:
            raise InputError(
                f"the {'file' if self.is_text else 'table'} is empty", Place(self.file)
            )
        return rows


def read_sheet(name: Text, *, spaces: bool = False) -> Sheet:
    """The table in the file that `name` names. With `spaces`, those may part its cells too."""
    path = name.as_path()
    if path.suffix.lower() in {".xls", ".ods"}:
        raise InputError(f"{path.name} cannot be opened; save it as .xlsx or CSV", name.place)
    if path.suffix.lower() == ".xlsx":
        cells = workbook_cells(path, SHEET_LINES.most + 1, name.place)
        return Sheet(path, cells, range(1, SHEET_LINES.check(len(cells), Place(path)) + 1))
    content = read_text(path, name.place)
    SHEET_LINES.check(max(content.count("\n"), content.count("\r")), Place(path))
    source: Iterable[str] = io.StringIO(content, newline="")
    if (separator := _separator(content, spaces)) == " ":
        source = ("" if line[0] == "#" else line.expandtabs(1).strip() for line in source)
    reader, cells, lines = csv.reader(source, delimiter=separator, skipinitialspace=True), [], []
    try:
        for row in reader:
            cells.append(row)
            lines.append(reader.line_num)
    except csv.Error as error:
        raise InputError(f"this is not a CSV file: {error}", Place(path)) from None
    return Sheet(path, cells, lines, is_text=True)


def read_rows(name: Text) -> list[Row]:
    """The rows of the file that `name` names."""
    return read_sheet(name).rows()


def words_of(heading: str) -> list[str]:
    """The words of a heading in lower case, however they are joined."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).lower())


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2 and so on, or 1, 2, 3."""
    first = int(bool(cells) and cells[0] == "1")
    return bool(cells) and all(cell == str(number) for number, cell in enumerate(cells, first))


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not any(cells[1:])


def _separator(content: str, spaces: bool) -> str:
    # The comma comes last, as it may be the decimal mark of a file with another separator.
    lines = list(islice(filter(str.strip, io.StringIO(content, newline="")), 200))
    lines = [re.sub(r'"[^"]*"', "", line) for line in lines]
    split = {mark: sum(mark in line for line in lines) for mark in "\t;,"}
    data = [line for line in lines if line[0] != "#"]
    if spaces and 2 * sum(not re.search(r"[\t;,]", line) for line in data) > len(data):
        return " "
    commas = {line.count(",") for line in lines}
    if len(commas) == 1 and min(commas) > 1 and max(split["\t"], split[";"]) < len(lines):
        return ","
    return next(mark for mark in split if 2 * split[mark] >= max(split.values()))


def read_records(
    rows: list[Row],
    columns: Mapping[str, Collection[str]],
    is_data: Callable[[Row], bool],
    optional: Mapping[str, Collection[str]] | None = None,
) -> list[dict[str, Text]]:
    """The rows as records. `columns` gives, for each field, the words that may head its column.

    A file with no header must hold just those columns, in that order. `is_data` tells the filled
    cells of a record from those of a title or header.
    """
    if header := find_header(rows, columns, is_data, optional):
        above, found = header
        body = [other for other in rows[above + 1 :] if other != rows[above]]
        return [record(other, found, columns, len(rows[above])) for other in body]
    return _without_header(rows, columns, is_data)


def find_header(
    rows: list[Row],
    columns: Mapping[str, Collection[str]],
    is_data: Callable[[Row], bool],
    optional: Mapping[str, Collection[str]] | None = None,
) -> tuple[int, dict[str, int]] | None:
    """The number of the row that heads all the columns, and the column of each field."""
    for above, row in enumerate(rows[:ROWS_ABOVE_DATA]):
        if is_data([cell for cell in row if cell]):
            break
        found = headed(row, {**columns, **(optional or {})})
        if columns.keys() <= found.keys():
            return above, found
    return None


def headed(row: Row, columns: Mapping[str, Collection[str]]) -> dict[str, int]:
    """The column of each field that exactly one heading names."""
    words = [set(words_of(heading)) for heading in row]
    named = [[field for field in columns if said & set(columns[field])] for said in words]
    return {field: named.index([field]) for field in columns if named.count([field]) == 1}


def _without_header(
    rows: list[Row], columns: Mapping[str, Collection[str]], is_data: Callable[[Row], bool]
) -> list[dict[str, Text]]:
    advice = f"head the columns {', '.join(columns)}"
    for above, row in enumerate(rows):
        filled = [cell for cell in row if cell]
        if is_data(filled):
            if len(filled) != len(columns):
                cause = f"cannot tell which of these {len(filled)} columns is which; {advice}"
                raise InputError(cause, row[0].place)
            found = dict(zip(columns, (i for i, cell in enumerate(row) if cell), strict=True))
            width = max(found.values()) + 1
            return [record(other, found, columns, width) for other in rows[above:]]
        if len(filled) > 1 or filled[0][0].isdigit():
            cause = f"{quoted(', '.join(filled))} is neither a full row nor a known header"
            raise InputError(f"{cause}; {advice}", row[0].place)
    cause = f"found no rows with commas, semicolons or tabs between their cells; {advice}"
    raise InputError(cause, rows[0][0].place)


def record(row: Row, found: dict[str, int], needed: Collection[str], width: int) -> dict[str, Text]:
    """The filled cells of a row, by the fields whose columns are `found`."""
    cells = {field: row[i] for field, i in found.items() if i < len(row) and row[i]}
    for field in needed:
        if field not in cells:
            cause = f"the row {quoted(', '.join(filter(None, row)))} has nothing under {field!r}"
            raise InputError(cause, row[0].place)
    if any(row[width:]):
        raise InputError("this row has more cells than the rows above", row[0].place)
    return cells
