"""A table as a file that stands alone. tables.tex lays it out, as only TeX knows the page."""

import re
from itertools import accumulate
from typing import Any

from chancework.document.latex.text import escaped, macros
from chancework.exhibits.style import MINUS, RAISED_DIGITS, TIMES

_NUMBER = re.compile(
    rf"((?:[≥≤≈] ?)?[-{MINUS}]?(?:\d[\d,]*|∞))"
    rf"((?:[./ %](?:[\d.,+ ±%i{MINUS}{TIMES}{RAISED_DIGITS}]|to)*)?)"
)
_LONGEST_NUMBER = 44  # a longer one is set as text, which can break
_LONGEST_CELL = 700  # a row cannot break over pages
_STAND_IN = len("[U+0000]")
# babel gives these characters meanings of its own.
_OPENING = "\\begingroup" + "".join(rf"\catcode`\{mark}=12 " for mark in "<>=!?;:") + "%\n"


def table_file(table: dict[str, Any]) -> str:
    """`table` is what `printed` gives."""
    return in_a_group(macros("tables") + table_call(table))


def in_a_group(code: str) -> str:
    return f"{_OPENING}{code}\\endgroup%\n"


def table_call(table: dict[str, Any]) -> str:
    rows = [
        [_text(heading) for heading in table["columns"]],
        *(map(_cell, row, table["left"]) for row in table["rows"]),
    ]
    sides = "".join("l" if is_text else "r" for is_text in table["left"])
    body = "".join(" & ".join(row) + " \\\\\n" for row in rows)
    return f"\\chanceworktable{{{sides}}}{{%\n{body}}}"


def _cell(text: str, is_text: bool) -> str:
    if is_text or len(text) > _LONGEST_NUMBER or not (number := _NUMBER.fullmatch(text)):
        return _text(text)
    return rf"\chanceworkpoint{{{escaped(number[1])}}}{{{escaped(number[2])}}}"


def _text(text: str) -> str:
    widths = accumulate(_STAND_IN if "[U+" in escaped(one) else 1 for one in text)
    kept = sum(width <= _LONGEST_CELL for width in widths)
    return escaped(text if kept == len(text) else text[:kept] + "…")
