"""The two laws that the inequalities are tried on: a listed one, and the length of a game."""

import math
from collections.abc import Mapping
from functools import cached_property

import numpy as np
from flint import arb, fmpq

from chancework.common.errors import TooLarge
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.reals import Real

ROWS = 4  # of thresholds in a table
_LONGEST = 1e100  # far past any length whose tail can be computed, and within floating point


class ListedLaw:
    def __init__(self, pmf: Mapping[fmpq, fmpq]) -> None:
        self.pmf = {value: pmf[value] for value in sorted(pmf) if pmf[value]}
        self.least = min(self.pmf)
        self.mean = sum((value * p for value, p in self.pmf.items()), fmpq(0))

    def moment(self, order: int) -> Real:
        return sum((abs(value) ** order * p for value, p in self.pmf.items()), fmpq(0))

    def at_least(self, level: Real) -> Real:
        return sum((p for value, p in self.pmf.items() if value >= level), fmpq(0))

    def at_most(self, level: Real) -> Real:
        return sum((p for value, p in self.pmf.items() if value <= level), fmpq(0))

    def thresholds(self) -> tuple[list[fmpq], list[fmpq]]:
        """Levels and deviations worth a row: where the tails step, and so bounds come nearest."""
        levels = [value for value in self.pmf if value > 0 and value >= self.mean]
        deviations = sorted({abs(value - self.mean) for value in self.pmf} - {0})
        return _spread(levels), _spread(deviations)

    def masses(self) -> tuple[list[float], list[float]]:
        return list(map(float, self.pmf)), list(map(float, self.pmf.values()))


def _spread(values: list[fmpq]) -> list[fmpq]:
    return values[::-1][:: 1 + (len(values) - 1) // ROWS or 1][::-1]


class LengthLaw:
    """A game that never ends has an infinite length. If that can happen, so are all moments."""

    least = 0

    def __init__(self, absorption: Absorption) -> None:
        self.absorption, self._survival = absorption, absorption.time.survival

    @cached_property
    def mean(self) -> Real | float:
        return self.absorption.expected_steps()

    def moment(self, order: int) -> Real | float:
        return self.absorption.moment(order)

    def at_least(self, level: Real) -> Real:
        steps = -_floor(-level)
        return self._survival[steps - 1] if steps > 0 else fmpq(1)

    def at_most(self, level: Real) -> Real:
        return 1 - self.at_least(fmpq(_floor(level) + 1))

    def _scales(self) -> list[float]:
        """The mean and the standard deviation, or else the mean time until an end or a trap."""
        if isinstance(self.mean, float):
            scales = [max(1.0, self.absorption.float_steps_to_decide)]
        else:
            variance = float(arb(self.absorption.variance()))
            scales = [float(arb(self.mean)), math.sqrt(max(0, variance))]
        if not all(scale < _LONGEST for scale in scales):
            raise TooLarge("the game is too long for its tails to be computed")
        return scales

    def thresholds(self) -> tuple[list[fmpq], list[fmpq]]:
        """Whole numbers near multiples of the mean, and of the standard deviation."""
        multiples = (1.5, 2, 3, 4)
        try:
            wholes = [{math.ceil(k * scale) or 1 for k in multiples} for scale in self._scales()]
        except TooLarge:
            return [], []
        levels, *deviations = (list(map(fmpq, sorted(some))) for some in wholes)
        return levels, deviations[0] if deviations else []

    def masses(self) -> tuple[list[float], list[float]]:
        """The last length stands for all from there on."""
        mean, *deviation = self._scales()
        last = math.ceil(max(4 * mean, mean + 4 * sum(deviation))) + 1
        self._survival.distribution.check(last)
        lengths = [*range(0, last, 1 + last // 2000), last]
        tails = [1, *(self._survival.estimate(length - 1) for length in lengths[1:]), 0]
        return list(map(float, lengths)), (-np.diff(tails)).tolist()


def _floor(number: Real) -> int:
    whole = number.floor().unique_fmpz() if isinstance(number, arb) else number.floor()
    if whole is None:
        raise TooLarge("the mean is not known finely enough to place this threshold")
    return int(whole)
