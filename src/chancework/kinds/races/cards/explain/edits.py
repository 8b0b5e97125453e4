"""The errors that are typical of a card board, as new values of its keys."""

from collections.abc import Iterator
from typing import Any

from chancework.kinds.explainer import shifts

Keys = dict[str, Any]
_MOST_CARDS, _FURTHEST_STICKY = 2, 3


def colours(keys: Keys) -> list[str]:
    """Those that the deck has cards of."""
    return list(keys["deck"]["single"] | keys["deck"]["double"])


def other_decks(keys: Keys) -> Iterator[Keys]:
    """A card or two more or fewer, or a whole pile left out."""
    deck = keys["deck"]
    for more in shifts(_MOST_CARDS):
        for pile, counts in deck.items():
            for name in counts if pile == "pictures" else colours(keys):
                if (count := counts.get(name, 0) + more) >= 0:
                    yield {"deck": deck | {pile: counts | {name: count}}}
    yield from ({"deck": deck | {pile: {}}} for pile, counts in deck.items() if len(counts) > 1)


def missed_spaces(keys: Keys) -> Iterator[Keys]:
    """One or all of the sticky spaces or shortcuts missed, or a sticky space misplaced."""
    sticky, shortcuts = keys["sticky"], keys["shortcuts"]
    yield from ({"sticky": [other for other in sticky if other != space]} for space in sticky)
    for start in shortcuts:
        yield {"shortcuts": {other: end for other, end in shortcuts.items() if other != start}}
    yield from ({key: type(keys[key])()} for key in ("sticky", "shortcuts") if len(keys[key]) > 1)
    for shift in shifts(_FURTHEST_STICKY):
        for space in (space for space in sticky if space + shift not in sticky):
            yield {"sticky": [other + shift * (other == space) for other in sticky]}


def other_tracks(keys: Keys) -> Iterator[Keys]:
    """A space of another colour, two neighbours exchanged, or a space left out."""
    spaces, plain = keys["spaces"], colours(keys)
    for place, own in enumerate(spaces):
        before, after = spaces[:place], spaces[place + 1 :]
        for colour in (colour for colour in plain if colour != own and own in plain):
            yield {"spaces": [*before, colour, *after]}
        if after and after[0] != own:
            yield {"spaces": [*before, after[0], own, *after[1:]]}
        if after[:1] != [own]:
            yield {"spaces": before + after}


def other_hazards(keys: Keys) -> Iterator[Keys]:
    """A shortcut moved at one end, the nearest first, or a sticky space added."""
    goal, sticky, shortcuts = len(keys["spaces"]), keys["sticky"], keys["shortcuts"]
    for shift in shifts(goal - 1):
        for start, end in shortcuts.items():
            if 0 <= end + shift <= goal and end + shift != int(start):
                yield {"shortcuts": shortcuts | {start: end + shift}}
            moved = int(start) + shift
            if 0 < moved < goal and moved != end and str(moved) not in shortcuts:
                others = {other: to for other, to in shortcuts.items() if other != start}
                yield {"shortcuts": others | {str(moved): end}}
    yield from ({"sticky": sorted([*sticky, s])} for s in range(1, goal) if s not in sticky)
