"""A table of jumps: which of its columns hold their starts and their ends."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from chancework.common.errors import InputError, listed
from chancework.reading.numbers import is_number
from chancework.reading.tables.cells import Row
from chancework.reading.tables.header import (
    FROM_WORDS,
    ROWS_ABOVE_DATA,
    TO_WORDS,
    counts_up,
    headed,
    read_records,
    record,
    words_of,
)
from chancework.reading.tables.numbers import NOTHING
from chancework.reading.text import Text

UP, DOWN, EITHER = 1, -1, 0
Jump = tuple[Text, Text, int]
"""A start, an end and the direction that the jump must have."""
_LOW, _HIGH = {"bottom", "foot", "base", "tail", "low"}, {"top", "head", "mouth", "high"}
_TYPES = {"ladder": UP, "up": UP, "chute": DOWN, "snake": DOWN, "slide": DOWN, "down": DOWN}
_INITIALS = {"L": UP, "S": DOWN, "C": DOWN}
_ARROWS = {"->", "=>", "\N{RIGHTWARDS ARROW}", "to"}
_SQUARE = frozenset({"square", "position", "tile", "cell", "space"})


def read_jump_table(rows: list[Row], way: int) -> tuple[list[Jump], list[str]]:
    """The jumps under a key of this direction, and the headings of the numbers left out."""
    if jumps := _plain_lines(rows, way):
        return jumps, []
    for top, header in enumerate(takewhile(lambda row: not _is_jump(row), rows[:ROWS_ABOVE_DATA])):
        if lists := _side_by_side(header, way) or _one_list(header, way):
            body = [row for row in rows[top + 1 :] if row != header]
            jumps = [jump for one in lists for jump in _jumps(header, body, *one, len(lists) > 1)]
            if counts_up([jump[0] for jump in jumps]):  # every square, and where it leads
                jumps = [jump for jump in jumps if jump[0] != jump[1]]
            used = [at for one in lists for at in one[:2]]
            return jumps, _other_numbers(header, body, used, jumps)
    return [(one["from"], one["to"], way) for one in read_records(rows, _words(way), _is_jump)], []


def _plain_lines(rows: list[Row], way: int) -> list[Jump]:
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


def _one_list(header: Row, way: int) -> list[tuple[int, int, int]]:
    """The columns of the starts and of the ends, with their direction."""
    own = way or _direction(words_of(" ".join(header)))
    for said, starts in ((way, {}), (way, {"from": _SQUARE}), (own, {})):
        if len(columns := headed(header, _words(said) | starts)) == 2:
            return [(columns["from"], columns["to"], said)]
    return []


def _side_by_side(header: Row, way: int) -> list[tuple[int, int, int]]:
    """The same for several lists, if each start has its end."""
    groups: dict[int, dict[str, list[int]]] = {}
    for at, words in enumerate(map(words_of, header)):
        own = _direction(words) or way
        for end in headed([header[at]], _words(own)):
            groups.setdefault(own, {"from": [], "to": []})[end].append(at)
    lists: list[tuple[int, int, int]] = []
    for own, group in groups.items():
        # Only the same heading again is another list: `start row` beside `start` is not.
        names = [
            {header[at].lower().rstrip(" ._0123456789") for at in ats} for ats in group.values()
        ]
        if len(group["from"]) != len(group["to"]) or max(map(len, names)) > 1:
            return []
        said = own if len(groups) > 1 else way or own
        lists += [(start, end, said) for start, end in zip(*group.values(), strict=True)]
    return lists if len(lists) > 1 else []


def _jumps(
    header: Row, body: list[Row], start: int, end: int, way: int, may_be_short: bool
) -> Iterator[Jump]:
    """One list may be shorter than the one beside it, and a column `type` may give directions."""
    columns = {"from": start, "to": end}
    typed = None if way else headed(header, {"type": {"type", "kind"}}).get("type")
    for row in body:
        if not may_be_short or any(row[at] not in NOTHING for at in (start, end) if at < len(row)):
            cells = record(row, columns, len(header))
            own = way if typed is None else _direction([word.lower() for word in row[typed:][:1]])
            yield cells["from"], cells["to"], own


def _other_numbers(header: Row, body: list[Row], used: list[int], jumps: list[Jump]) -> list[str]:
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
        has_ends = any(len(ends) == len(cells) and ends != cells for ends in beside)
        way = _direction(words_of(header[at]))
        if are_starts and (has_ends or way and headed([header[at]], _words(way))):
            cause = f"the numbers under {listed([header[at] for at in found])} would be left out"
            advice = "if they are jumps, head them like `chute from` and `chute to`"
            raise InputError(f"{cause}; {advice}, and if not, remove them", header[0].place)
    return [header[at] for at in found]
