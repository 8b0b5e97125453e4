"""Solving for an amount: which round number, put into a game, brings its facts into windows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chancework.markov.chain import Array
from chancework.search.windows import reaches

_FIRST_PIECES = 4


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
    facts: Callable[[Array], Array], lasts: Array, amounts: Array, windows: Array, most: int
) -> tuple[Array, Array]:
    """Each curve and number of an amount at which all facts are in their windows, and the facts.

    Curve c runs up to the amount numbered `lasts[c]`. `facts` takes such pairs, and gives a row of
    values for each: NaN where there is no such game. A piece is halved while its range, widened by
    how far its parent was from straight, meets all windows. If more than `most` do, those nearest
    to the middles of the windows go on. `windows` has a row of two ends for each.
    """
    found = []

    def at(curves: Array, numbers: Array) -> Array:
        found.append((rows := np.column_stack([curves, numbers]), facts(rows)))
        return found[-1][1]

    low, high = windows.T
    curves, zeros = np.arange(len(lasts)), np.zeros_like(lasts)
    ends = at(curves, zeros), at(curves, lasts)
    pieces, count = _Pieces(curves, zeros, lasts, *ends, np.zeros_like(ends[0])), 1
    while len((pieces := pieces.chosen(pieces.last - pieces.first > 1)).curve):
        middle = (pieces.first + pieces.last) // 2
        pieces, count = _halved(pieces, middle, at(pieces.curve, middle), amounts), 2 * count
        if count >= _FIRST_PIECES:
            pieces = _promising(pieces, low, high, max(most, len(lasts)))
    rows, values = map(np.concatenate, zip(*found, strict=True))
    inside = reaches(values, values, low, high).all(axis=1) & ~np.isnan(values).all(axis=1)
    return rows[inside], values[inside]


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
