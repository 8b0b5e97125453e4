"""All the classic truels on a die, in whole numbers.

In a classic truel the players hit on a < b < c of the die's n sides, and fire in that order.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from flint import fmpq

from chancework.common.errors import InputError, Limit

CENSUS_SIDES = Limit(600, "sides of a die on which every truel is solved")
THIRDS_SIDES = Limit(20_000, "sides of a die in the search for thirds")


class Census(NamedTuple):
    """Shares of the classic truels on one die."""

    shooting_pays: fmpq
    favourite: list[fmpq]


@cache
def census(n: int) -> Census:
    if CENSUS_SIDES.check(n) < 3:
        raise InputError(f"three different chances need a die of 3 sides or more, not {n}")
    pays, favoured = 0, [0, 0, 0]
    for b in range(2, n):
        a, c = np.ogrid[1:b, b + 1 : n + 1]
        # n² times the probability that a round of each duel ends it.
        ab, ac, bc = n * (a + b) - a * b, n * (a + c) - a * c, n * (b + c) - b * c
        # The probabilities if the weakest passes, over the denominator ab·ac·bc.
        second, third = n * b * b * (n - a) * ac, (n - b) * c * c * (n - a) * ab
        first = ab * ac * bc - second - third
        # Shooting pays if a hit is worth more than a miss: the duel with b, who opens it.
        pays += int(((n - b) * a * ac * bc > first).sum())
        for seat, (own, *others) in enumerate(
            [(first, second, third), (second, first, third), (third, first, second)]
        ):
            favoured[seat] += int((own > np.maximum(*others)).sum())
    truels = math.comb(n, 3)
    return Census(fmpq(pays, truels), [fmpq(count, truels) for count in favoured])


@cache
def thirds(largest: int) -> list[tuple[int, tuple[int, ...]]]:
    """The truels that all are as likely to win if the weakest passes: die size, sides that hit.

    As probabilities, b fixes a and c, and these are rational just if b² - 16b + 16 is a square
    (docs/duels.md). So it is enough to try each fraction b, whose denominator divides the size.
    """
    found = []
    for bottom in range(2, THIRDS_SIDES.check(largest) + 1):
        tops = np.arange(1.0, bottom)
        roots = np.sqrt(tops * (tops - 16 * bottom) + 16 * bottom**2)  # whole only for squares
        for top in (np.flatnonzero(roots == np.floor(roots)) + 1).tolist():
            if math.gcd(top, bottom) > 1:
                continue
            b = fmpq(top, bottom)
            c = b * (b + fmpq(int(roots[top - 1]), bottom)) / (4 * (1 - b))
            odds = 3 * b * b / (b + c - b * c) - b
            a = odds / (1 + odds)
            sides = math.lcm(int(a.q), bottom, int(c.q))
            if 0 < a < b < c <= 1 and sides <= largest:
                found.append((sides, tuple(int(chance * sides) for chance in (a, b, c))))
    return sorted(found)
