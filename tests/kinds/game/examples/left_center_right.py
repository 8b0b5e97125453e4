"""Left Center Right, from its leaflet: roll a die for each of your chips, three at most."""

from dataclasses import dataclass, replace
from enum import Enum


class Face(Enum):
    LEFT, CENTER, RIGHT, DOT = range(4)


@dataclass(frozen=True)
class Table:
    chips: tuple
    seat: int = 0


def start(play, players=3, chips=3):
    return Table((chips,) * players)


def turn(table, play):
    chips, seat = list(table.chips), table.seat
    for _ in range(min(3, chips[seat])):
        face = play.pick([Face.LEFT, Face.CENTER, Face.RIGHT, Face.DOT, Face.DOT, Face.DOT])
        if face is not Face.DOT:
            chips[seat] -= 1
        if face is Face.CENTER:
            play.count("pot")
        elif face is not Face.DOT:
            chips[(seat + (1 if face is Face.LEFT else -1)) % len(chips)] += 1
    holders = [number for number, held in enumerate(chips, 1) if held]
    if len(holders) == 1:
        return play.end(f"player {holders[0]}")
    return replace(table, chips=tuple(chips), seat=(seat + 1) % len(chips))
