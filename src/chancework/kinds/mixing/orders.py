"""The probability of every order of a few things under repeated random rearrangement."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import permutations

import numpy as np
from flint import arb, fmpq

from chancework.common.errors import Limit, WorkLimit
from chancework.markov.chain import Array
from chancework.markov.reals import Real

WALK_STEPS = Limit(100_000, "shuffles or rungs that are followed through every order")
WALK_WORK = WorkLimit(2_000_000_000, "a distance from uniform")  # steps times orders times moves
EXACT_WORK, EXACT_STEPS = 12_000_000, 2_000
Order = tuple[int, ...]


def point_distance(size: int) -> fmpq:
    """The total variation from uniform of one certain order of `size` things."""
    return 1 - fmpq(1, math.factorial(size))


class OrderWalk:
    """A walk from the sorted order, which takes each of the `moves` with its probability.

    With `toss`, a distance is that of a fair coin's choice between `steps` and one step more.
    """

    def __init__(self, size: int, moves: Mapping[Order, Real]) -> None:
        self.size, self.moves, self.count = size, moves, math.factorial(size)
        self._rational = all(isinstance(p, fmpq) for p in moves.values())
        self._known: dict[bool, list[tuple[Real, Real]]] = {True: [], False: []}
        self._coming = {exact: self._distances(exact) for exact in self._known}

    def distance(self, steps: int, toss: bool = False) -> Real:
        """The total variation from uniform, at the highest grade that the size allows."""
        small = steps <= EXACT_STEPS and steps * self.count * (len(self.moves) + 8) <= EXACT_WORK
        return self._at(steps, self._rational and small)[toss]

    def rough_distance(self, steps: int, toss: bool = False) -> arb:
        """The same as a ball around its floating-point value."""
        return self._at(steps, False)[toss]

    def _at(self, steps: int, exact: bool) -> tuple[Real, Real]:
        WALK_WORK.check(WALK_STEPS.check(steps) * self.count * len(self.moves))
        known = self._known[exact]
        known.extend(next(self._coming[exact]) for _ in range(steps + 1 - len(known)))
        return known[steps]

    @cached_property
    def _neighbours(self) -> list[Array]:
        """For each move, the order that each order leads to.

        Gathering along these walks by the inverse moves, which changes no distance.
        """
        orders = np.array(list(permutations(range(self.size))))
        places = self.size ** np.arange(self.size)[::-1]
        codes = orders @ places
        return [np.searchsorted(codes, orders[:, list(move)] @ places) for move in self.moves]

    def _distances(self, exact: bool) -> Iterator[tuple[Real, Real]]:
        probabilities = list(self.moves.values())
        scale = math.lcm(*(int(p.q) for p in probabilities)) if exact else 1
        weights = [int(p * scale) if exact else float(p) for p in probabilities]
        now, total, steps = np.zeros(self.count, object if exact else float), 1, 0
        now[0] = 1
        while True:
            after = np.zeros_like(now)
            for weight, neighbours in zip(weights, self._neighbours, strict=True):
                after += weight * now[neighbours]
            steps += 1
            tossed = scale * now + after
            yield self._excess(now, total, steps), self._excess(tossed, 2 * scale * total, steps)
            now, total = after, total * scale

    def _excess(self, weights: Array, total: int, steps: int) -> Real:
        """The probability that lies above an even share."""
        if weights.dtype == object:
            above = weights[weights > total // self.count]
            return fmpq(above.sum(), total) - fmpq(len(above), self.count)
        roundings = steps * (len(self.moves) + 3) + self.count + 8
        excess = np.maximum(weights / total - 1 / self.count, 0).sum()
        return arb(float(excess), roundings * 2.0**-52)
