"""Solving for an amount: which round number, put into a game, brings its facts into their windows.

Any one figure is met by some real number. So the amounts are those that a person would type, and
can be counted like other candidates.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from flint import fmpq

from chancework.markov.chain import Array

TOLERANCE = 1e-8  # relative; far above the rounding errors, so that no true fit is dropped
_FIRST_PIECES = 4


class Amounts(NamedTuple):
    """The multiples of 1/`unit` from 0 to 1, and the fractions of denominators up to `most`."""

    unit: int
    most: int

    @property
    def values(self) -> Array:
        return _listed(self)[0]

    @property
    def denominators(self) -> Array:
        return _listed(self)[1]

    def exact(self, number: int) -> fmpq:
        denominator = int(self.denominators[number])
        return fmpq(round(self.values[number] * denominator), denominator)


ROUND, FINE = Amounts(1_000, 60), Amounts(1_000_000, 1_000)


@cache
def _listed(amounts: Amounts) -> tuple[Array, Array]:
    bottoms = np.array([*range(1, amounts.most + 1), amounts.unit])
    tops = np.concatenate([np.arange(bottom + 1) for bottom in bottoms])
    bottoms = np.repeat(bottoms, bottoms + 1)
    values, first = np.unique(tops / bottoms, return_index=True)
    return values, (bottoms // np.gcd(tops, bottoms))[first]


def reaches(least: Array, greatest: Array, low: Array | float, high: Array | float) -> Array:
    """Whether computed ranges may reach into windows. NaN, for unknown, may."""
    slack = 1e-14 + TOLERANCE * np.minimum(abs(least), abs(greatest)).clip(max=1e300)
    return ~((least - slack > high) | (greatest + slack < low))


class _Pieces(NamedTuple):
    """Stretches of amounts, by number, with the facts at both ends and how far they may bulge."""

    curve: Array
    first: Array
    last: Array
    at_first: Array
    at_last: Array
    bulge: Array

    def chosen(self, which: Array) -> "_Pieces":
        return _Pieces(*(part[which] for part in self))


def bisect(
    facts: Callable[[Array, Array], Array],
    lasts: Array,
    amounts: Amounts,
    windows: Array,
    most: int,
) -> tuple[Array, Array, Array]:
    """The curves and numbers of the amounts at which each fact is in its window, and the facts.

    Curve c runs up to the amount numbered `lasts[c]`. `facts` takes curves and numbers, and gives a
    row of values for each pair: NaN where there is no such game. A piece is halved while its
    range, widened by how far its parent was from straight, meets all windows. If more than `most`
    do, those nearest to the middles of the windows go on. `windows` has a row of two ends for each.
    """
    low, high = windows.T
    curves, zeros = np.arange(len(lasts)), np.zeros_like(lasts)
    ends = facts(curves, zeros), facts(curves, lasts)
    pieces = _Pieces(curves, zeros, lasts, *ends, np.zeros_like(ends[0]))
    found, count = [(curves, zeros, ends[0]), (curves, lasts, ends[1])], 1
    with np.errstate(all="ignore"):
        while len((pieces := pieces.chosen(pieces.last - pieces.first > 1)).curve):
            middle = (pieces.first + pieces.last) // 2
            found.append((pieces.curve, middle, facts(pieces.curve, middle)))
            pieces, count = _halved(pieces, middle, found[-1][2], amounts.values), 2 * count
            if count >= _FIRST_PIECES:
                pieces = _promising(pieces, low, high, max(most, len(lasts)))
        curve, number, values = map(np.concatenate, zip(*found, strict=True))
        inside = reaches(values, values, low, high).all(axis=1) & ~np.isnan(values).all(axis=1)
    return curve[inside], number[inside], values[inside]


def _halved(pieces: _Pieces, middle: Array, at_middle: Array, amounts: Array) -> _Pieces:
    curve, first, last, at_first, at_last, _ = pieces
    share = (amounts[middle] - amounts[first]) / (amounts[last] - amounts[first])
    bulge = abs(at_middle - at_first - share[:, None] * (at_last - at_first))
    left = curve, first, middle, at_first, at_middle, bulge
    right = curve, middle, last, at_middle, at_last, bulge
    return _Pieces(*map(np.concatenate, zip(left, right, strict=True)))


def _promising(pieces: _Pieces, low: Array, high: Array, most: int) -> _Pieces:
    least = np.minimum(pieces.at_first, pieces.at_last) - pieces.bulge
    greatest = np.maximum(pieces.at_first, pieces.at_last) + pieces.bulge
    no_game = (np.isnan(pieces.at_first) & np.isnan(pieces.at_last)).all(axis=1)
    kept = np.flatnonzero(reaches(least, greatest, low, high).all(axis=1) & ~no_game)
    middle = (low + high) / 2
    off = np.maximum(least[kept] - middle, middle - greatest[kept]).clip(min=0) / (high - low)
    return pieces.chosen(kept[np.argsort(np.nan_to_num(off).max(axis=1), kind="stable")[:most]])
