"""The transient distribution in fixed point: in integer units of 2**-bits, rounded down."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from chancework.markov.absorption.analysis import Absorption
from chancework.markov.chain import Array

LIMBED_ENTRIES = 2_000  # from here on, machine words are quicker than Python's integers
Step = tuple[Callable[[], Array], int]
"""The distribution among the undecided states, on demand, and the probability of ending next."""


class FixedPoint:
    """Rounding loses at most `noise` units a step in all. `cost` is a step's, in transitions."""

    def __init__(self, absorption: Absorption, bits: int) -> None:
        chain, inside = absorption.chain, absorption.can_reach
        self.bits, self.size = bits, int(inside.sum())
        self.noise = 2 * (len(chain) + 1)
        place = np.where(inside, np.cumsum(inside) - 1, self.size)  # the targets come last
        used = np.flatnonzero(inside[chain.sources] & ~absorption.trapped[chain.indices])
        used = used[np.argsort(place[chain.indices[used]], kind="stable")]
        self._tails, self._heads = place[chain.sources[used]], place[chain.indices[used]]
        self._start = np.zeros(self.size, object)
        for state, probability in absorption.start.items():
            if inside[state]:
                self._start[place[state]] = int((probability * 2**bits).floor())
        # Probabilities with too long a denominator are rounded down as well.
        self._denominator = min(math.lcm(*set(chain.totals[inside].tolist())), 2**bits)
        totals = chain.totals[chain.sources[used]].astype(object)
        self._weights = chain.weights[used].astype(object) * self._denominator // totals
        self._limbed = len(used) > LIMBED_ENTRIES and self._denominator * self.size < 2**40
        self.cost = (len(used) * (1 if self._limbed else 15) + 15_000) * bits // 192

    def steps(self) -> Iterator[Step]:
        """Each step, from 0."""
        return self.steps_in_limbs() if self._limbed else self.steps_in_integers()

    def steps_in_integers(self) -> Iterator[Step]:
        heads, firsts = np.unique(self._heads, return_index=True)
        vector = self._start
        while True:
            moved = np.zeros(self.size + 1, object)
            sums = np.add.reduceat(vector[self._tails] * self._weights, firsts)
            moved[heads] = sums // self._denominator
            yield vector.copy, moved[-1]
            vector = moved[:-1]

    def steps_in_limbs(self) -> Iterator[Step]:
        """The same numbers, each cut into machine words, the highest first."""
        from scipy.sparse import csr_array

        entries = self._weights.astype(np.int64), (self._heads, self._tails)
        matrix = csr_array(entries, shape=(self.size + 1, self.size))
        denominator = self._denominator
        width = 62 - int(matrix.sum(axis=1).max() + denominator).bit_length()  # no sum overflows
        shifts, mask = range(self.bits // width * width, -1, -width), 2**width - 1

        def joined(limbs: list[Array]) -> Callable[[], Array]:
            return lambda: sum(a.astype(object) << s for a, s in zip(limbs, shifts, strict=True))  # type: ignore[return-value]

        limbs = [(self._start >> shift & mask).astype(np.int64) for shift in shifts]
        while True:
            moved, rest = [], 0
            for limb in limbs:  # long division
                total = matrix @ limb + (rest << width)
                moved.append(total // denominator)
                rest = total - moved[-1] * denominator
            for low in range(len(moved) - 1, 0, -1):
                moved[low - 1] += moved[low] >> width
                moved[low] &= mask
            yield joined(limbs), sum(int(a[-1]) << s for a, s in zip(moved, shifts, strict=True))
            limbs = [limb[:-1] for limb in moved]
