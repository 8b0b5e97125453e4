"""The names and prizes of a lottery, from the command line or from files as people save them."""

import csv
import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from chancework.common.errors import InputError, Limit, Place, quoted
from chancework.reading.tables.cells import Row, read_rows
from chancework.reading.text import Text, keyword, read_bytes, read_text

NAMES = Limit(100, "names or prizes in a draw")
LETTERS = Limit(200, "characters in a name, a prize or the title of a draw")
LIST_BYTES = Limit(1_000_000, "bytes in a file of names or prizes")
NAME_WORDS = frozenset({"name", "player", "participant", "person", "people", "who", "team"})
PRIZE_WORDS = frozenset({"prize", "result", "outcome", "reward", "gift", "task", "what"})
_SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def tidied(typed: str) -> str:
    """Text on one line, with composed accents."""
    place = getattr(typed, "place", None)
    text = unicodedata.normalize("NFC", " ".join(typed.split()))
    LETTERS.check(len(text), place)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise InputError(f"{quoted(text)} is not plain UTF-8 text", place)
    return text


def read_list(values: Sequence[str], headings: frozenset[str]) -> list[str]:
    """The entries of a repeated option. Each value is a file, or entries between commas."""
    entries: list[str] = []
    for value in values:
        # Unlike Path.is_file, this does not fail on a list that is too long for a file's name.
        if os.path.isfile(value):  # noqa: PTH113
            found = _column(Path(value))
            entries += found[1:] if found and _heads(found[0], headings) else found
        elif "," not in value and value.lower().endswith((".txt", *_SHEETS)):
            raise InputError(f"{value} does not exist")
        else:
            NAMES.check(len(value) // (2 * LETTERS.most))
            rows = csv.reader(value.splitlines(), skipinitialspace=True)
            entries += [cell for row in rows for cell in row]
    return _filled(entries)


def read_sheet(path: Path) -> tuple[list[str], list[str]]:
    """A column of names and a column of prizes: those so headed, or else the only two."""
    rows = _rows(path)
    top = next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 1), None)
    if top is None:
        cause = "expected two columns; give a single one with --names or --prizes"
        raise InputError(cause, rows[0][0].place)
    advice = "head the columns `name` and `prize`"
    headed = [
        [i for i, cell in enumerate(rows[top]) if _heads(cell, words)]
        for words in (NAME_WORDS, PRIZE_WORDS)
    ]
    if any(headed):
        if list(map(len, headed)) != [1, 1]:
            raise InputError(f"cannot tell which column is which; {advice}", rows[top][0].place)
        for row in rows[top + 1 :]:
            if any(row[len(rows[top]) :]):
                raise InputError("this row has more cells than the header", row[0].place)
        columns, rows = [headed[0][0], headed[1][0]], rows[top + 1 :]
    else:
        columns = [i for i, cell in enumerate(rows[top]) if cell][:2]
        for row in rows:
            if any(cell and i not in columns for i, cell in enumerate(row)):
                raise InputError(f"there are more than two columns; {advice}", row[0].place)
    names, prizes = (_filled([row[i] for row in rows if i < len(row)]) for i in columns)
    return names, prizes


def _rows(path: Path) -> list[Row]:
    read_bytes(path, LIST_BYTES)
    return read_rows(Text.at(path.name, Place(path)))


def _column(path: Path) -> list[Text]:
    if path.suffix.lower() not in _SHEETS:
        read_bytes(path, LIST_BYTES)
        lines = enumerate(read_text(path).splitlines(), start=1)
        return [Text.at(line, Place(path, number)) for number, line in lines if line.strip()]
    rows = [[cell for cell in row if cell] for row in _rows(path)]
    for row in rows if len(rows) > 1 else ():
        if len(row) > 1:
            cause = "expected one column; give a file of names and prizes without an option"
            raise InputError(cause, row[0].place)
    return [cell for row in rows for cell in row]


def _heads(cell: str, words: frozenset[str]) -> bool:
    return keyword(cell).rstrip(":").removesuffix("s") in words


def _filled(entries: Sequence[str]) -> list[str]:
    filled = [entry for entry in entries if entry.strip()]
    NAMES.check(len(filled))
    return list(map(tidied, filled))
