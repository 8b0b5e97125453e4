"""The test function a·x² + cos πx - b·sin 2πx + cos 3πx·sin πx, and its proved turning points."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from flint import arb, fmpq

from chancework.markov.chain import Array

NARROWEST = fmpq(1, 2**18)
BISECTIONS = 125


def _between(left: fmpq, right: fmpq) -> arb:
    return arb(left).union(arb(right))


@dataclass(frozen=True)
class Landscape:
    a: fmpq
    b: fmpq
    low: fmpq
    high: fmpq

    def spaced(self, points: int) -> Array:
        return np.linspace(float(self.low), float(self.high), points)

    def floats(self, x: Array) -> Array:
        angle = np.pi * x
        ripple = np.cos(3 * angle) * np.sin(angle) - float(self.b) * np.sin(2 * angle)
        return float(self.a) * x * x + np.cos(angle) + ripple

    # In balls, with cos 3πx·sin πx written as (sin 4πx - sin 2πx)/2.

    def height(self, x: arb) -> arb:
        ripple = (4 * x).sin_pi() - (2 * self.b + 1) * (2 * x).sin_pi()
        return self.a * x * x + x.cos_pi() + ripple / 2

    def _slope(self, x: arb) -> arb:
        waves = 2 * (4 * x).cos_pi() - (2 * self.b + 1) * (2 * x).cos_pi() - x.sin_pi()
        return 2 * self.a * x + arb.pi() * waves

    def _bend(self, x: arb) -> arb:
        waves = (4 * self.b + 2) * (2 * x).sin_pi() - 8 * (4 * x).sin_pi() - x.cos_pi()
        return 2 * self.a + arb.pi() ** 2 * waves

    def _is_plain(self, piece: arb) -> bool:
        """Whether the slope keeps its sign or is monotone, so that it changes sign once at most."""
        return 0 not in self._slope(piece) or 0 not in self._bend(piece)

    def _cut(self, left: fmpq, right: fmpq) -> list[fmpq]:
        if right - left < NARROWEST or self._is_plain(_between(left, right)):
            return [right]
        middle = (left + right) / 2
        return self._cut(left, middle) + self._cut(middle, right)

    @cached_property
    def _cuts(self) -> list[fmpq]:
        return [self.low, *self._cut(self.low, self.high)]

    @cached_property
    def flats(self) -> list[arb]:
        """The narrow pieces that could not be shown to be plain, and so may hide turning points."""
        pieces = (_between(*ends) for ends in pairwise(self._cuts))
        return [piece for piece in pieces if not self._is_plain(piece)]

    def _turn(self, left: fmpq, right: fmpq, falling: bool) -> arb:
        for _ in range(BISECTIONS):
            middle = (left + right) / 2
            if 0 in (slope := self._slope(arb(middle))):
                quarter = (right - left) / 4  # the turn is at the middle, so close in on it
                left, right = left + quarter, right - quarter
            else:
                left, right = (middle, right) if (slope < 0) == falling else (left, middle)
        return _between(left, right)

    @cached_property
    def turns(self) -> list[tuple[arb, bool]]:
        """Each turning point inside the interval, from the left, and whether it is a minimum."""
        slopes = ((x, self._slope(arb(x))) for x in self._cuts)
        signs = [(x, slope < 0) for x, slope in slopes if 0 not in slope]
        changes = (pair for pair in pairwise(signs) if pair[0][1] != pair[1][1])
        return [(self._turn(left, right, falls), falls) for (left, falls), (right, _) in changes]

    @cached_property
    def lowest(self) -> list[arb]:
        """Where the global minimum may be: one place, unless several cannot be told apart."""
        minima = [x for x, is_minimum in self.turns if is_minimum]
        places = [arb(self.low), *minima, *self.flats, arb(self.high)]
        heights = list(map(self.height, places))
        ceiling = min(height.upper() for height in heights)
        return [x for x, height in zip(places, heights, strict=True) if not height > ceiling]

    def in_deepest_valley(self, x: Array) -> Array:
        """Whether no ridge stands between each point and a global minimum."""
        ridges = [float(place) for place, is_minimum in self.turns if not is_minimum]
        deepest = np.searchsorted(ridges, list(map(float, self.lowest)))
        return np.isin(np.searchsorted(ridges, x), deepest)
