"""The two laws that the inequalities are tried on: a listed one, and the length of a game."""

import math
from collections.abc import Mapping

import numpy as np
from flint import arb, fmpq

from chancework.common.errors import TooLarge
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.reals import Real

ROWS = 4  # of thresholds in a table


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
    """For a game that ends with probability 1."""

    least = 0

    def __init__(self, absorption: Absorption) -> None:
        self.absorption, self._survival = absorption, absorption.time.survival
        self.mean: Real = absorption.expected_steps()

    def moment(self, order: int) -> Real:
        return self.absorption.moment(order)

    def at_least(self, level: Real) -> Real:
        steps = -_floor(-level)
        return self._survival[steps - 1] if steps > 0 else fmpq(1)

    def at_most(self, level: Real) -> Real:
        return 1 - self.at_least(fmpq(_floor(level) + 1))

    def _scales(self) -> tuple[float, float]:
        return float(self.mean), math.sqrt(max(0, float(self.absorption.variance())))

    def thresholds(self) -> tuple[list[fmpq], list[fmpq]]:
        """Whole numbers near multiples of the mean, and of the standard deviation."""
        multiples = (1.5, 2, 3, 4)
        levels, deviations = (
            {math.ceil(k * scale) or 1 for k in multiples} for scale in self._scales()
        )
        return list(map(fmpq, sorted(levels))), list(map(fmpq, sorted(deviations)))

    def masses(self) -> tuple[list[float], list[float]]:
        """The last length stands for all from there on."""
        mean, deviation = self._scales()
        last = math.ceil(max(4 * mean, mean + 4 * deviation)) + 1
        self._survival.distribution.check(last)
        lengths = [*range(0, last, 1 + last // 2000), last]
        tails = [1, *(self._survival.estimate(length - 1) for length in lengths[1:]), 0]
        return list(map(float, lengths)), (-np.diff(tails)).tolist()


def _floor(number: Real) -> int:
    whole = number.floor().unique_fmpz() if isinstance(number, arb) else number.floor()
    if whole is None:
        raise TooLarge("the mean is not known finely enough to place this threshold")
    return int(whole)
