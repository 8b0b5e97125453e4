"""The cells of a table that was pasted from a paper: LaTeX, Markdown, CSV, or parted by spaces."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import accumulate

from chancework.audit.markup import plain_text
from chancework.common.errors import InputError, Place
from chancework.reading.tables.cells import SHEET_LINES, Row, read_rows
from chancework.reading.text import Text, read_text

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"  # braces, three deep
_BEGIN = re.compile(
    r"\\begin\{(?:(?:tabular[*xy]|tabular|longtable|array)\}\s*(?:\[\w\])?"
    rf"(?:(?<=[*xy]\}}){_GROUP})?\s*(?:\[\w\])?\s*{_GROUP}|\w?matrix\}})"
)
_END = re.compile(r"\\end\{(?:tabular.?|longtable|array|\w?matrix)\}")
_COMMENT = re.compile(r"(?<![\\\d])%.*")  # after a digit it is a percentage that lost its backslash
_ROW_END = re.compile(r"(\\\\\*?(?:\[[^\]\n]*\])?|\\cr\b|\\tabularnewline)")
_RULES = re.compile(
    r"\\(?:hline|(?:top|mid|bottom)rule|addlinespace|end\w*(?:head|foot)|cmidrule|cline|noalign"
    rf"|rowcolor|cellcolor|caption|label)\b(?:\[[^\]]*\]|\(\w*\)|{_GROUP})*"
)
_SPANNING = re.compile(rf"\\multi(column|row)\s*\{{-?(\d{{1,2}})\}}\s*{_GROUP}\s*(?=\{{)")
_BARS = re.compile(r"(?<!\\)[|│┃║]")
_RULED_LINE = re.compile(r"[-=+:|_~\s─-╿—]*[-=_─━═—]{2}[-=+:|_~\s─-╿—]*|[|\s]*:?-:?(\s*\|[-:\s]*)+")
# A figure with spaces in it, a text in quotes, or a word.
_WORD = re.compile(
    r'"[^"]*"|(?:[<>≤≥≈~]=? )?\S+(?: (?:±|\+/-|\+-|in|to|out of|[:/×x]) [\d.]\S*)*(?: %(?!\S))?'
)
_PHRASE = re.compile(r"\S+(?: \S+)*")


def readings(table: Text, headings: Collection[str] = ()) -> Iterator[list[Row]]:
    """The rows under each way to part the cells. `table` names a file, or is the table itself.

    `headings` are kept whole where single spaces part the cells.
    """
    if "\n" in table:
        file, first, content = table.place.file, (table.place.line or 0) + 1, str(table)
    elif table.as_path().suffix.lower() in (".xlsx", ".xls", ".ods"):
        yield read_rows(table)
        return
    else:
        file, first, content = table.as_path(), 1, read_text(table.as_path(), table.place)
    lines = content.replace("\N{NO-BREAK SPACE}", " ").splitlines()
    SHEET_LINES.check(len(lines), Place(file))
    if not any(map(str.strip, lines)):
        raise InputError("the table is empty", table.place)

    def placed(rows: Iterable[tuple[int, list[str]]]) -> list[Row]:
        return [
            [Text.at(cell.strip(), Place(file, first + number)) for cell in cells]
            for number, cells in rows
            if any(map(str.strip, cells))
        ]

    if _BEGIN.search(content) or "&" in content and _ROW_END.search(content):
        yield placed(_latex(lines))
        return
    kept = [(n, line) for n, line in enumerate(lines) if not _RULED_LINE.fullmatch(line)]
    if len(barred := [(n, line) for n, line in kept if _BARS.search(line)]) > 1:
        yield placed(_markdown(barred))
        kept = [(n, _BARS.sub(" ", line)) for n, line in kept]  # one bar may set off the stub
    for separator in "\t;,":
        with suppress(csv.Error):
            if separator in content:
                split = (
                    csv.reader([t], delimiter=separator, skipinitialspace=True) for _, t in kept
                )
                yield placed((n, next(row, [])) for (n, _), row in zip(kept, split, strict=True))
    longest_first = sorted(headings, key=len, reverse=True)
    whole = "".join(rf"{re.escape(one)}(?!\S)|" for one in longest_first if one)
    for cell in (_PHRASE, re.compile(whole + _WORD.pattern, re.IGNORECASE)):
        yield placed(_aligned([(n, [*cell.finditer(line.expandtabs())]) for n, line in kept]))


def _latex(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    text = "\n".join(_COMMENT.sub("", line) for line in lines)
    start = begin.end() if (begin := _BEGIN.search(text)) else 0
    stop = end.start() if (end := _END.search(text, start)) else len(text)
    pieces = _ROW_END.split(text[start:stop])
    numbers = accumulate(
        (piece.count("\n") for piece in pieces), initial=text.count("\n", 0, start)
    )
    for number, piece in list(zip(numbers, pieces, strict=False))[::2]:
        row, cells = _RULES.sub(lambda rule: "\n" * rule[0].count("\n"), piece), []
        for cell in re.split(r"(?<!\\)&", row):
            spanning = _SPANNING.search(cell)
            spanned = int(spanning[2]) - 1 if spanning and spanning[1] == "column" else 0
            cells += [plain_text(_SPANNING.sub("", cell)), *[""] * spanned]
        yield number + row[: len(row) - len(row.lstrip())].count("\n"), cells


def _markdown(lines: list[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    is_framed = all(_BARS.match(line.lstrip()) for _, line in lines)
    for number, line in lines:
        cells = list(map(plain_text, _BARS.split(line)[is_framed:]))
        yield number, cells if cells[-1] else cells[:-1]


def _aligned(lines: list[tuple[int, list[re.Match[str]]]]) -> Iterator[tuple[int, list[str]]]:
    """In a row with gaps, each cell goes to the column under which it stands, if that is clear."""
    widths = [len(cells) for _, cells in lines if cells]
    width = max({*widths}, key=lambda one: (widths.count(one), one), default=0)
    if widths.count(width + 1) or len({*widths}) > 2:  # a triangle, or gaps in most rows
        numeric = (cells for _, cells in lines if cells and re.search(r"\d", cells[-1][0]))
        width = max(map(len, numeric), default=width)
    full = next((cells for _, cells in reversed(lines) if len(cells) == width), [])
    for number, cells in lines:
        texts = [cell[0].strip('"') for cell in cells]
        if len(cells) < width:
            under = [min(range(width), key=lambda n: _apart(cell, full[n])) for cell in cells]
            touch = all(_apart(c, full[n])[0] < 0 for c, n in zip(cells, under, strict=True))
            if touch and len({*under}) == len(under):
                texts = [dict(zip(under, texts, strict=True)).get(n, "") for n in range(width)]
        yield number, texts


def _apart(one: re.Match[str], other: re.Match[str]) -> tuple[int, int]:
    """The gap between two cells, negative if they overlap, and then that between their ends."""
    gap = max(one.start(), other.start()) - min(one.end(), other.end())
    return gap, abs(one.end() - other.end())
