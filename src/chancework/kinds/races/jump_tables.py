"""A table of jumps: which of its columns hold their starts and their ends."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from chancework.common.errors import InputError, listed
from chancework.reading.numbers import is_number
from chancework.reading.sheets import (
    FROM_WORDS,
    ROWS_ABOVE_DATA,
    TO_WORDS,
    Row,
    counts_up,
    find_header,
    read_records,
    record,
    words_of,
)
from chancework.reading.text import Text

UP, DOWN, EITHER = 1, -1, 0
_LOW, _HIGH = {"bottom", "foot", "base", "tail", "low"}, {"top", "head", "mouth", "high"}
_TYPES = {"ladder": UP, "up": UP, "chute": DOWN, "snake": DOWN, "slide": DOWN, "down": DOWN}
_INITIALS = {"L": UP, "S": DOWN, "C": DOWN}
_ARROWS = {"->", "=>", "\N{RIGHTWARDS ARROW}", "to"}
_SQUARE = frozenset({"square", "position", "tile", "cell", "space"})
_NO_JUMP = {"", "-", "NA", "NaN", "nan"}
_ENDS = ("from", "to")


class JumpTable(NamedTuple):
    """Each jump's start, end and direction, and the headings of the numbers that were not read."""

    jumps: list[tuple[Text, Text, int]]
    left_out: list[str]


def read_jump_table(rows: list[Row], way: int) -> JumpTable:
    """The jumps of a table that stands under a key of this direction."""
    if jumps := _plain_lines(rows, way):
        return JumpTable(jumps, [])
    for above, header in enumerate(rows[:ROWS_ABOVE_DATA]):
        if _is_jump(header):
            break
        if len(pairs := list(_pairs(header, way))) > 1 or pairs and pairs[0][2] != way == EITHER:
            body = [row for row in rows[above + 1 :] if row != header]
            jumps = [jump for pair in pairs for jump in _side_by_side(body, len(header), *pair)]
            used = [at for pair in pairs for at in pair[:2]]
            return JumpTable(jumps, _other_numbers(header, body, used, jumps))
    columns, optional = _words(way), {"type": {"type", "kind"}}
    if not find_header(rows, columns, _is_jump):  # then `square` may head the starts
        columns["from"] = _SQUARE
    jumps = [
        (one["from"], one["to"], way or _direction([one.get("type", "").lower()]))
        for one in read_records(rows, columns, _is_jump, optional)
    ]
    if counts_up([start for start, _, _ in jumps]):  # every square, and where a player on it ends
        jumps = [jump for jump in jumps if jump[0] != jump[1]]
    if not (found := find_header(rows, columns, _is_jump, optional)):
        return JumpTable(jumps, [])
    above, used = found[0], [*found[1].values()]
    return JumpTable(jumps, _other_numbers(rows[above], rows[above + 1 :], used, jumps))


def _plain_lines(rows: list[Row], way: int) -> list[tuple[Text, Text, int]]:
    """Lines such as `4 14`, `4 -> 14` or `ladder 4 14`, in runs that may stand under their count
    or under a title such as `Snakes`. Empty if any line is something else."""
    jumps, section = [], way
    for number, row in enumerate(rows):
        match [cell for cell in row if cell and cell not in _ARROWS]:
            case [start, end] if is_number(start) and is_number(end):
                jumps.append((start, end, section))
            case [word, start, end] if _is_jump([start, end]) and (own := _named_way(word)):
                jumps.append((start, end, own))
            case [word] if own := _named_way(word):
                section = own
            case _ if row == [str(len(list(takewhile(_is_jump, rows[number + 1 :]))))]:
                pass  # the count of the lines that follow
            case _:
                return []
    return jumps


def _named_way(word: str) -> int:
    return _INITIALS.get(word.upper()) or _direction([word.lower().removesuffix(":")])


def _is_jump(cells: Row) -> bool:
    return sum(is_number(cell) for cell in cells if cell) >= 2


def _direction(words: Sequence[str]) -> int:
    ways = {_TYPES.get(word.removesuffix("s"), EITHER) for word in words} - {EITHER}
    return ways.pop() if len(ways) == 1 else EITHER


def _words(way: int) -> dict[str, frozenset[str]]:
    # A ladder starts at its foot and a snake at its head, so these words need a known direction.
    first, last = {UP: (_LOW, _HIGH), DOWN: (_HIGH, _LOW), EITHER: (set(), set())}[way]
    return {"from": FROM_WORDS | first, "to": TO_WORDS | last}


def _pairs(header: Row, way: int) -> Iterator[tuple[int, int, int]]:
    """The columns of starts and of ends that go together, with their direction."""
    groups: dict[int, dict[str, list[int]]] = {}
    for at, words in enumerate(map(words_of, header)):
        own = _direction(words) or way
        ends = [end for end, known in _words(own).items() if known.intersection(words)]
        if len(ends) == 1:
            groups.setdefault(own, {end: [] for end in _ENDS})[ends[0]].append(at)
    # Only the same heading again is another list: `start row` beside `start` is not.
    columns = [ats for group in groups.values() for ats in group.values()]
    if any(len({header[at].lower().rstrip(" ._0123456789") for at in ats}) > 1 for ats in columns):
        return
    if all(len(group["from"]) == len(group["to"]) for group in groups.values()):
        for own, group in groups.items():
            is_alone = len(groups) == 1 and not any(
                _words(way)["to"] & {*words_of(c)} for c in header
            )
            said = own if len(groups) > 1 or is_alone else way
            yield from ((*pair, said) for pair in zip(group["from"], group["to"], strict=True))


def _side_by_side(
    body: list[Row], width: int, start: int, end: int, way: int
) -> Iterator[tuple[Text, Text, int]]:
    """One list may be shorter than the one beside it."""
    for row in body:
        if any(row[at] not in _NO_JUMP for at in (start, end) if at < len(row)):
            cells = record(row, {"from": start, "to": end}, _ENDS, width)
            yield cells["from"], cells["to"], way


def _other_numbers(
    header: Row, body: list[Row], used: list[int], jumps: list[tuple[Text, Text, int]]
) -> list[str]:
    """The further columns of numbers. Those that could hold more jumps are refused."""
    found = {}
    for at in (at for at in range(len(header)) if at not in used):
        cells = [row[at] for row in body if at < len(row) and row[at] and row != header]
        if cells and all(map(is_number, cells)) and not (at < min(used) and counts_up(cells)):
            found[at] = cells
    starts = {start for start, _, _ in jumps}
    for at, cells in found.items():
        beside = [found[near] for near in (at - 1, at + 1) if near in found]
        are_starts = len(set(cells)) == len(cells) and starts.isdisjoint(cells)
        if are_starts and any(len(ends) == len(cells) and ends != cells for ends in beside):
            cause = f"the numbers under {listed([header[at] for at in found])} would be left out"
            advice = "if they are jumps, head them like `chute from` and `chute to`"
            raise InputError(f"{cause}; {advice}, and if not, remove them", header[0].place)
    return [header[at] for at in found]
