"""Counting a text's characters, and the pairs of them, by class."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from chancework.common.errors import InputError, quoted
from chancework.markov.chain import Array

_CHUNK = 1_000_000  # characters counted at once


def plain(text: str) -> str:
    """In lower case, with one character for a line's end and for an accented letter."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n").lower())


def tally(text: str, classes: Mapping[str, str], other: str | None) -> dict[str, Any]:
    """The keys `counts`, `characters` and `across_gaps`, and `start`: the first class counted."""
    names = list(dict.fromkeys([*classes, *([other] if other else [])]))
    dropped = len(names)
    numbers = np.full(0x110000, names.index(other) if other else dropped, np.uint16)
    owners: dict[str, str] = {}
    for number, (name, characters) in enumerate(classes.items()):
        for character in plain(characters):
            if owners.setdefault(character, name) != name:
                both = f"{quoted(owners[character])} and {quoted(name)}"
                cause = f"classes: {quoted(character)} is in both {both}"
                raise InputError(cause, keys=["classes", name])
            numbers[ord(character)] = number
    marks = numbers[np.frombuffer(plain(text).encode("utf-32-le"), "<u4")]
    kept = marks < dropped
    if not (paired := kept[:-1] & kept[1:]).any():
        raise InputError("no two neighbouring characters are in the classes", keys=["file"])
    neighbours, joined = _pairs(marks, dropped + 1)[:-1, :-1], _pairs(marks[kept], dropped)
    singles = joined.sum(axis=1)
    singles[marks[kept][-1]] += 1
    return {
        "counts": _by_name(names, neighbours),
        "characters": dict(zip(names, singles.tolist(), strict=True)),
        "across_gaps": _by_name(names, joined - neighbours),
        "start": names[marks[paired.argmax()]],
    }


def _pairs(marks: Array, size: int) -> Array:
    counts = np.zeros(size * size, int)
    for first in range(0, len(marks), _CHUNK):
        part = marks[first : first + _CHUNK + 1].astype(int)
        counts += np.bincount(part[:-1] * size + part[1:], minlength=size * size)
    return counts.reshape(size, size)


def _by_name(names: Sequence[str], counts: Array) -> dict[str, dict[str, int]]:
    rows = zip(names, counts.tolist(), strict=True)
    return {name: {names[to]: n for to, n in enumerate(row) if n} for name, row in rows}
