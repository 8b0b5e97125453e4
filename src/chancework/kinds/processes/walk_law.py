"""The law of a lattice walk's squared distance from its start, in up to three dimensions.

Each step is along a line or within a plane. A walk in the plane, turned by 45 degrees, is two
independent walks on a line, so every probability is a sum of products from Pascal's triangle.
"""

import math

import numpy as np
from flint import arb, fmpq

from chancework.common.errors import Limit
from chancework.markov.chain import Array
from chancework.markov.reals import Real, square_root

STEPS_IN_SPACE = Limit(5_000, "steps in the law of a walk in three dimensions")
STEPS_IN_PLANE = Limit(100_000, "steps in the law of a walk in one or two dimensions")
EXACT_STEPS = {1: 1_000, 2: 300, 3: 60}
DEVIATIONS = 8.5  # a long walk is followed no further out


class DistanceLaw:
    """`weights[i] / total` is the probability that the squared distance is `squares[i]`.

    A short walk counts its paths. A long one adds floats and leaves out what is far away; no term
    is negative, so each weight is then a lower bound, but for a known relative rounding error.
    """

    def __init__(self, dimensions: int, steps: int) -> None:
        self.steps = (STEPS_IN_SPACE if dimensions == 3 else STEPS_IN_PLANE).check(steps)
        self.exact = steps <= EXACT_STEPS[dimensions]
        self.total = (2 * dimensions) ** steps if self.exact else 1
        self._dtype = object if self.exact else float
        reach = steps if self.exact else math.ceil(DEVIATIONS * math.sqrt(steps / dimensions))
        splits = self._splits(dimensions)
        pascal = self._pascal({*splits, *(steps - along for along in splits)}, 2 * reach)

        heights = np.arange(1 if dimensions == 2 else reach + 1)
        line = [share * pascal[k][heights] * (1 + (heights > 0)) for k, share in splits.items()]
        x, y = np.tril_indices(1 if dimensions == 1 else reach + 1)
        near = x * x + y * y <= reach * reach
        x, y = x[near], y[near]
        images = (1 + (x > 0)) * (1 + (y > 0)) * (1 + (x > y))
        rings, ring_of = np.unique(x * x + y * y, return_inverse=True)
        rows = (pascal[steps - along] for along in splits)
        plane = [self._gather(ring_of, row[x + y] * row[x - y] * images) for row in rows]

        squares, square_of = np.unique(heights[:, None] ** 2 + rings, return_inverse=True)
        weights = self._gather(square_of.ravel(), (np.array(line).T @ np.array(plane)).ravel())
        self.squares, self.weights = squares[weights > 0], weights[weights > 0]
        self.probabilities = (self.weights / self.total).astype(float)

    def _splits(self, dimensions: int) -> dict[int, int | float]:
        """The weight of each number of steps along the line."""
        steps = self.steps
        if dimensions < 3:
            return {steps if dimensions == 1 else 0: 1}
        if self.exact:
            return {along: math.comb(steps, along) for along in range(steps + 1)}
        spread = DEVIATIONS * math.sqrt(2 * steps) / 3
        likely = (along for along in range(steps + 1) if abs(along - steps / 3) <= spread)
        return {k: math.comb(steps, k) * 2 ** (steps - k) / 3**steps for k in likely}

    def _pascal(self, wanted: set[int], width: int) -> dict[int, Array]:
        """The weights of 0 to `width` for a walk on a line, after each wanted number of steps."""
        row, rows = np.zeros(width + 2, self._dtype), {}
        row[0] = 1
        for step in range(max(wanted) + 1):
            if step in wanted:
                rows[step] = row
            row = np.concatenate([2 * row[1:2], row[:-2] + row[2:], row[-1:]])
            row = row if self.exact else row / 2
        return rows

    def _gather(self, places: Array, weights: Array) -> Array:
        sums = np.zeros(places.max() + 1, self._dtype)
        np.add.at(sums, places, weights)
        return sums

    def _ball(self, terms: Array) -> arb:
        value = math.fsum(terms)
        return arb(value, value * (5 * self.steps + 30) * 2.0**-52 + 1e-200)

    def _with_the_rest(self, terms: Array, largest: int) -> arb:
        """A sum over the weights, widened by all that was left out, counted at `largest`."""
        known = self._ball(terms)
        return known.union(known + (1 - self._ball(self.weights)).upper() * largest)

    def within(self, radius: fmpq) -> Real:
        """The probability of a distance up to the radius."""
        if radius >= self.steps:
            return fmpq(1)
        inside = self.weights[self.squares <= int((radius * radius).floor())]
        if radius < self.steps % 2:
            return fmpq(0)
        return fmpq(int(inside.sum()), self.total) if self.exact else self._with_the_rest(inside, 1)

    def mean(self) -> Real:
        if not self.exact:
            return self._with_the_rest(self.weights * np.sqrt(self.squares), self.steps)
        pairs = zip(self.squares.tolist(), self.weights.tolist(), strict=True)
        return sum(square_root(fmpq(square)) * weight for square, weight in pairs) / self.total
