"""Fractions and formulas as mathematics. A long one is a list of pieces that lines may part."""

import re

from chancework.document.latex.text import GREEK, escaped

_SHORT_NUMBER, _SHORT_INTEGER, _SHORT_FORMULA = 12, 40, 12  # characters that stay in one piece
_LINE = 1000  # TeX reads no line of more than 200,000 characters


def exact_number(written: str) -> str:
    """An integer, or a fraction such as "-1/3"."""
    above, _, below = written.partition("/")
    length = max(len(above), len(below))
    if not below and length <= _SHORT_INTEGER:
        return above
    if length <= _SHORT_NUMBER:
        return _fraction(above, below)
    return _breakable(length, list(above), list(below))


def formula(written: str) -> str:
    """A formula in Python's notation, as a fact holds it."""
    parts = _quotient(written)
    length = max(len(re.sub(r"[* ]", "", part)) for part in parts)
    if length <= _SHORT_FORMULA:
        return _fraction(*(_mathematics(_bare(part) if parts[1] else part) for part in parts))
    return _breakable(length, *(_terms(part, stacked=bool(parts[1])) for part in parts))


def _fraction(above: str, below: str) -> str:
    return rf"\ensuremath{{\frac{{{above}}}{{{below}}}}}" if below else rf"\ensuremath{{{above}}}"


def _breakable(length: int, above: list[str], below: list[str]) -> str:
    top, bottom = (
        "%\n".join("".join(pieces[at : at + _LINE]) for at in range(0, len(pieces), _LINE))
        for pieces in (above, below)
    )
    return rf"\chanceworklong{{{length}}}{{{top}}}{{{bottom}}}"


def _outside_brackets(written: str) -> str:
    """The text with all that brackets hold blotted out."""
    count = 1
    while count:
        written, count = re.subn(r"\([^()]*\)", lambda held: "?" * len(held[0]), written)
    return written


def _quotient(written: str) -> tuple[str, str]:
    """Numerator and denominator. The second is empty unless the whole is one quotient."""
    if found := re.fullmatch(r"([^ /]+)/[^ /*]+(\*\*\d+)?", _outside_brackets(written)):
        return written[: found.end(1)], written[found.end(1) + 1 :]
    return written, ""


def _bare(written: str) -> str:
    """Without the brackets around the whole, if it has them."""
    return written[1:-1] if set(_outside_brackets(written)) == {"?"} else written


def _terms(written: str, *, stacked: bool) -> list[str]:
    bare = _bare(written) if stacked else written
    # A coefficient that is too long for a line parts between its digits.
    terms = re.split(rf"(?<=[-+] )|(?<=\)\*)(?!\*)|(?<=\d{{{_SHORT_INTEGER}}})(?=\d)", bare)
    pieces = [_mathematics(term) for term in terms if term]
    if bare != written:
        pieces[0] = r"\chanceworkinline(" + pieces[0]
        pieces[-1] += r"\chanceworkinline)"
    return [rf"{{{piece}\chanceworkbreak}}" for piece in pieces]


def _mathematics(written: str) -> str:
    return re.sub(r"\*\*(\d+)|\*|[^\W\d]\w*", _token, written)


def _token(token: re.Match[str]) -> str:
    if token[1]:
        return f"^{{{token[1]}}}"
    if token[0] == "*":
        return r"\,"
    if token[0] == "sqrt":
        return r"\surd"  # its bracket can break over lines, which a bar cannot
    indexed = re.fullmatch(r"(\D+?)_?(\d+)", token[0])
    name, index = indexed.groups() if indexed else (token[0], "")
    if f"\\{name}" in GREEK.values():
        name = f"{{\\{name}}}"
    elif not name.isascii() or "_" in name:
        name = rf"\textit{{{escaped(name)}}}"
    elif len(name) > 1:
        name = rf"\mathit{{{name}}}"
    return name + (f"_{{{index}}}" if index else "")
