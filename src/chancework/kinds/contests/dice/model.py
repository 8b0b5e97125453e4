"""Counting rolls without listing them: sums of dice, and the order in which dice finish."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from flint import fmpz_poly

from chancework.common.errors import WorkLimit

SUM_BITS = WorkLimit(200_000_000, "a sum of dice")  # in the counts of all totals
SUM_STEPS = WorkLimit(2_000_000, "a sum of dice")  # where the totals span a wide range
RANKING_STEPS = WorkLimit(10_000_000, "the rankings of dice")
_DENSE_SPAN = 1_000_000


class Die:
    """In how many ways each whole number is rolled."""

    def __init__(self, ways: Mapping[int, int]) -> None:
        self.ways = {value: ways[value] for value in sorted(ways) if ways[value]}
        self.values = list(self.ways)
        self._below = [0, *accumulate(self.ways.values())]
        self.rolls = self._below[-1]

    def below(self, value: int) -> int:
        """The ways to roll less."""
        return self._below[bisect_left(self.values, value)]

    def above(self, lower: "Die") -> "Die":
        """The joint rolls in which this die shows more than the other, by what this one shows."""
        return Die({value: ways * lower.below(value) for value, ways in self.ways.items()})


def summed(dice: Sequence[Die], copies: int = 1) -> Die:
    """The total of so many copies of each die."""
    if len(dice) == copies == 1:
        return dice[0]
    stride = math.gcd(*(value - die.values[0] for die in dice for value in die.values)) or 1
    span = copies * sum(die.values[-1] - die.values[0] for die in dice) // stride
    bits = copies * sum(die.rolls.bit_length() for die in dice)
    totals = math.prod(math.comb(len(die.values) + copies - 1, copies) for die in dice)
    if span > min(_DENSE_SPAN, 20 * totals):
        return _summed_sparsely([*dice] * copies)
    SUM_BITS.check(span * bits)
    # A die is the polynomial with a term x^value for each face, and sums multiply them.
    factors = []
    for die in dice:
        spread = range(die.values[0], die.values[-1] + 1, stride)
        factors.append(fmpz_poly([die.ways.get(value, 0) for value in spread]))
    while len(factors) > 1:  # in a balanced tree, as long products are quick
        factors = [*factors[2:], factors[0] * factors[1]]
    least, counts = copies * sum(die.values[0] for die in dice), (factors[0] ** copies).coeffs()
    return Die({least + stride * power: int(ways) for power, ways in enumerate(counts)})


def _summed_sparsely(dice: Sequence[Die]) -> Die:
    totals, steps = Counter({0: 1}), 0
    for die in dice:
        steps = SUM_STEPS.check(steps + len(totals) * len(die.ways))
        earlier, totals = totals, Counter()
        for total, count in earlier.items():
            for value, ways in die.ways.items():
                totals[total + value] += count * ways
    return Die(totals)


def rising(dice: Sequence[Die]) -> int:
    """The number of rolls in which each die shows more than the one before."""
    top = dice[0]
    for die in dice[1:]:
        top = die.above(top)
    return top.rolls


def order_fair(dice: Sequence[Die]) -> bool:
    """Whether every ranking of every subset of k dice has probability 1/k!, and ties none.

    Small subsets go first, so that an unfair set is soon found out.
    """
    steps = 0

    def fair(top: Die, rolls: int, rest: list[Die], more: int) -> Iterator[bool]:
        nonlocal steps
        if not more:
            yield top.rolls * math.factorial(len(dice) - len(rest)) == rolls
            return
        for place, die in enumerate(rest):
            steps = RANKING_STEPS.check(steps + 10 + len(die.ways))
            others = rest[:place] + rest[place + 1 :]
            yield from fair(die.above(top), rolls * die.rolls, others, more - 1)

    if math.prod(die.rolls for die in dice) % math.factorial(len(dice)):
        return False
    floor = Die({min(die.values[0] for die in dice) - 1: 1})
    return all(all(fair(floor, 1, list(dice), size)) for size in range(2, len(dice) + 1))
