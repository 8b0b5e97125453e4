"""Jumps as people write them: a mapping, a list of pairs, or a table."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from chancework.common.errors import InputError, InputWarning, quoted
from chancework.kinds.races.jump_tables import DOWN, EITHER, UP, read_jump_table
from chancework.reading.numbers import read_whole
from chancework.reading.tables.cells import Sheet, read_sheet
from chancework.reading.tables.header import FROM_WORDS, TO_WORDS
from chancework.reading.text import Text, keyword, place_of

__all__ = ["DOWN", "EITHER", "UP", "Jumps", "overlaid"]
_SIGNS = ("+", "-", "\N{MINUS SIGN}")
Entry = tuple[Any, Any, int]


class Jumps(dict[int, Text]):
    """Each jump's end, still as typed so that a later check can name its line, by its start.

    `left_out` names the columns of numbers that were not read, if any table was.
    """

    left_out: Sequence[str] | None = None
    warnings: Sequence[InputWarning] = ()


def overlaid(jumps: dict[int, Text], layer: dict[str, Any], directions: dict[str, int]) -> Jumps:
    """The jumps after one file's changes. `directions` names the keys that hold them."""
    changed = _without(
        jumps, [directions[k] for k in directions if k in layer and layer[k] is None]
    )
    seen: dict[int, tuple[str, Any]] = {}
    for key in (key for key in layer if key in directions and layer[key] is not None):
        for typed, end, way in _entries(key, layer[key], directions[key], changed):
            try:
                start = read_whole(typed)
                if start in seen and (end is not None or start not in jumps):
                    earlier, place = seen[start]
                    if earlier != key and layer[earlier] == layer[key] and place == place_of(typed):
                        continue  # one table holds both lists, and stands under both keys
                    raise InputError(f"square {start} is the start of two jumps")
                if end is not None and end != "None":
                    changed[start] = _end(start, end, way)
                    seen[start] = key, getattr(typed, "place", None)
                elif start not in jumps:
                    raise InputError(
                        f"the jump from {start} has no end, nor is one there to remove"
                    )
                elif start not in seen:
                    changed.pop(start, None)
            except InputError as error:
                raise InputError(f"{key}: {error.cause}", place_of([typed, key])) from None
    return changed


def _without(jumps: dict[int, Text], ways: list[int]) -> Jumps:
    """A copy, less the jumps of these directions."""
    kept = Jumps(jumps)
    if isinstance(jumps, Jumps):
        kept.left_out, kept.warnings = jumps.left_out, jumps.warnings
    for start, end in jumps.items() if ways else ():
        if any((read_whole(end) - start) * way >= 0 for way in ways):
            del kept[start]
    return kept


def _end(start: int, typed: Any, way: int) -> Any:
    """The square to which a jump leads, as typed unless it has a sign."""
    if isinstance(typed, Text) and typed.startswith(_SIGNS):
        typed = Text.at(str(start + read_whole(typed)), typed.place)
    end = read_whole(typed)
    if start == end:
        raise InputError(f"the jump from {start} leads to itself")
    if (end - start) * way < 0:
        thing, goes = ("ladder", "down") if way == UP else ("chute", "up")
        raise InputError(f"the {thing} from {start} to {end} goes {goes}")
    return typed


def _entries(key: str, typed: Any, way: int, notes: Jumps) -> list[Entry]:
    if isinstance(typed, Text) and re.match(r"\d+\s*(:|->|→)\s*[+-]?\d", typed):
        cause = f"{key}: write each jump as `start: end`, with a space after the colon"
        raise InputError(cause, typed.place)
    entries: list[Entry]
    if isinstance(typed, Text | Sheet):
        sheet = read_sheet(typed, spaces=True) if isinstance(typed, Text) else typed
        entries, left_out = read_jump_table(sheet.rows(), way)
        notes.left_out = [*dict.fromkeys([*(notes.left_out or ()), *left_out])]
    elif isinstance(typed, dict | list):
        pairs = typed.items() if isinstance(typed, dict) else _pairs(key, typed)
        entries = [(start, end, way) for start, end in pairs]
    else:
        raise InputError(f"{key}: expected `{{start: end}}`, pairs or a file", place_of(key))
    notes.warnings = [*notes.warnings, *_lost_signs(key, entries)]
    return entries


def _lost_signs(key: str, entries: list[Entry]) -> Iterator[InputWarning]:
    """Spreadsheets and Python drop a plus sign, which turns a move forward into a square."""
    signs = {end[:1] for _, end, _ in entries if isinstance(end, str)}
    if "+" not in signs and signs.intersection(_SIGNS):
        plain = [entry[:2] for entry in entries if str(entry[1]).isdecimal()]
        for start, end in plain:
            if str(start).isdecimal() and len(end) < 9 and len(start) < 9 and int(end) < int(start):
                cause = f"{key}: other ends have a sign, but the jump from {start} leads to square"
                yield InputWarning(f"{cause} {end}; to move forward, write +{end}", place_of(end))
                return


def _pairs(key: str, typed: list[Any]) -> Iterator[tuple[Any, Any]]:
    items = iter(typed)
    for item in items:
        if isinstance(item, Text) and item.startswith("("):
            # YAML reads Python's (1, 38) as the two entries "(1" and "38)".
            halves = item.split(",") if item.endswith(")") else [item, str(next(items, ""))]
            item = [Text.at(half.strip("() "), item.place) for half in halves]
        if isinstance(item, dict) and len(item) == 2:
            named = {keyword(name): value for name, value in item.items()}
            ends = [
                named[name] for words in (FROM_WORDS, TO_WORDS) for name in words & named.keys()
            ]
            item = ends if named.keys() & FROM_WORDS and named.keys() & TO_WORDS else item
        if isinstance(item, dict):
            yield from item.items()
        elif isinstance(item, list) and len(item) == 2:
            yield item[0], item[1]
        else:
            cause = f"{key}: {quoted(item)} is not a pair [start, end]"
            raise InputError(cause, place_of(item) or place_of(key))
