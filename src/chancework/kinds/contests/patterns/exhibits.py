"""The tables and figures of a race of words."""

import math
from collections.abc import Iterator

from flint import fmpq

from chancework.exhibits.drawing import Point
from chancework.exhibits.exhibit import Picture, Stored, Table
from chancework.kinds.contests import exhibits as contest
from chancework.kinds.contests.patterns.rules import PatternRules


def tables(stored: Stored[PatternRules]) -> Iterator[Table]:
    yield from contest.tables(stored)
    names = list(stored.rules.words)[: contest.PAIRINGS_DRAWN]
    rows = [(name, stored[f"wait/{name}"], stored[f"win_chance/{name}"]) for name in names]
    caption = "Each word's mean waiting time alone, and its probability of winning when all race."
    columns = ["Word", "Mean waiting time", "Probability of appearing first"]
    yield Table("race", caption, columns, rows, range(min(len(rows), 32)), 4, True)


def figures(stored: Stored[PatternRules]) -> Iterator[Picture]:
    return contest.placed_figures(stored, _cuboctahedron(stored.rules))


def _cuboctahedron(rules: PatternRules) -> dict[str, Point] | None:
    """Places with no crossing arrows, for the words of two different faces of a fair d4."""
    if set(rules.letters.values()) != {fmpq(1, 4)} or len(rules.words) != 12:
        return None
    letters, places = list(rules.letters), {}
    squares = {1: (1.0, 0.5), 2: (0.56, -1.0), 3: (0.3, 1.5)}  # radius, and quarter turns
    for name, word in rules.words.items():
        if len(word) != 2 or word[0] == word[1]:
            return None
        first, second = map(letters.index, word)
        radius, turns = squares[(second - first) % 4]
        angle = (first + turns) * math.pi / 2
        places[name] = (radius * math.sin(angle), radius * math.cos(angle))
    return places
