"""Which heading of a matrix names the same state as which label, and which way it runs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chancework.reading.names import as_whole, composed, retyped
from chancework.reading.numbers import is_number
from chancework.reading.tables.header import FROM_WORDS, TO_WORDS, words_of

_FROM, _TO = FROM_WORDS | {"current", "previous"}, TO_WORDS
_FIRST_WORD = re.compile(r"(?P<word>[^\W_]+)[\s_:.]+(?P<name>\S.*)", re.DOTALL)
_LAST_WORD = re.compile(r"(?P<name>.*?\S)[\s_]+(?P<word>[^\s_]+)", re.DOTALL)
_BEFORE_NUMBER = re.compile(r"(?P<word>[^\W\d_]+)(?P<name>[0-9]+)")
_JOINED = re.compile(r"(?P<word>[Tt]o|[Ff]rom|->|\N{RIGHTWARDS ARROW})\s*(?P<name>\S.*)")
_BRACKETED = re.compile(r"(?P<word>\w+)\((?P<name>.+)\)")
_AFFIXES = _FIRST_WORD, _LAST_WORD, _BEFORE_NUMBER, _JOINED, _BRACKETED
_SPELLINGS = (
    str,
    as_whole,
    lambda name: as_whole(name).casefold(),
    lambda name: re.sub(r"(?<=[^\W\d])[\W_]+(?=\w)", ".", name).casefold(),  # as R spells headings
)


class Axis(NamedTuple):
    """The labels or the headings, without the `word` that most of them share."""

    names: list[str]
    word: str = ""


class Match(NamedTuple):
    """Labels and headings, where those of one state are spelt alike."""

    labels: list[str]
    headings: list[str]
    by_columns: bool = False

    @property
    def shared(self) -> int:
        return len(set(self.labels) & set(self.headings) - {""})


def matched(labels: Sequence[str], headings: Sequence[str]) -> Match:
    """The plainest reading of the names under which the most are on both sides."""
    labels, headings = (list(map(composed, one)) for one in (labels, headings))
    best = Match(labels, headings)
    most = min(len(set(labels)), len(set(headings)))
    for rows in _axes(labels):
        for columns in _axes(headings):
            for match in _matches(rows, columns, headings):
                if best.shared == most:
                    return best
                if match.shared > best.shared:
                    best = match
    return best


def _axes(names: list[str]) -> Iterator[Axis]:
    yield Axis(names)
    for affix in _AFFIXES:
        parts = [None if is_number(name) else affix.fullmatch(name) for name in names]
        words = Counter(part["word"].lower() for part in parts if part)
        for word, count in words.most_common(1):
            if 2 * count >= len(names) and (count > 1 or word in _FROM | _TO):
                bare = [
                    retyped(part["name"], name) if part and part["word"].lower() == word else name
                    for part, name in zip(parts, names, strict=True)
                ]
                yield Axis(bare, word)


def _matches(rows: Axis, columns: Axis, headings: list[str]) -> Iterator[Match]:
    by_columns = rows.word in _TO or columns.word in _FROM
    for spelling in _SPELLINGS:
        keys, others = (list(map(spelling, axis.names)) for axis in (rows, columns))
        if len(set(keys)) < len(set(rows.names)) or len(set(others)) < len(set(columns.names)):
            continue  # it would make one state of two
        names = dict(zip(keys, rows.names, strict=True))
        for key, name, heading in zip(others, columns.names, headings, strict=True):
            if key in names and as_whole(names[key]) == name:
                names[key] = name
            elif key in names and key.isdecimal() and columns.word not in {"", "x", *_FROM, *_TO}:
                names[key] = names[key] if rows.word else heading  # row 1 under "s1" is s1
        plain, stripped = (others, keys) if rows.word else (keys, others)
        is_one_sided = bool(rows.word) != bool(columns.word)
        if is_one_sided and not set(filter(is_number, plain)) <= set(stripped):
            continue  # these are row numbers or counts, and match by accident
        spelt = (
            [retyped(names.get(key, name), name) for key, name in zip(own, axis.names, strict=True)]
            for own, axis in ((keys, rows), (others, columns))
        )
        yield Match(next(spelt), next(spelt), by_columns)


def says_columns(corner: str, title: str) -> bool | None:
    """Whether the columns are the sources, as a corner `to\\from` or a title `From` says.

    None if the corner speaks of targets first, but not plainly.
    """
    if (said := set(words_of(title)) - {"state", "states"}) and said <= _FROM:
        return True
    if len(sides := [set(words_of(side)) for side in re.split(r"[\\/]", corner)]) == 2:
        rows, columns = sides
        if not rows & _TO:
            return None if columns & _FROM and not rows & _FROM else False
    words = [word for word in words_of(corner) if word not in ("state", "states")]
    roles = [word in _TO for word in words if word in _FROM | _TO]
    if not roles or not roles[0]:
        return False
    is_plain = len(words) == 2 and not re.search(r"[^\w\s\\/|-]", corner)
    return True if roles == [True, False] and is_plain else None


def without_direction(names: Sequence[str]) -> Axis:
    """Names that all begin with From, or all with To, without that word."""
    axes = (axis for axis in _axes(list(names)) if axis.word in ("from", "to"))
    return next((axis for axis in axes if not set(axis.names) & set(names)), Axis(list(names)))
