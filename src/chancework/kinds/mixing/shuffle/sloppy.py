"""The sloppy riffle: a cut near the middle, then clumps from each packet in turn.

The cut misses the middle by a Skellam(s, s) number, and a clump holds 1 + Poisson(s) cards. A
weaving says from which packet each card fell. docs/mixing.md proves the bound on the distance.
"""

import math
from functools import cached_property
from itertools import groupby, product

import numpy as np
from flint import arb, arb_poly, fmpq

from chancework.common.errors import Limit
from chancework.common.memo import remembered
from chancework.kinds.mixing.orders import Order
from chancework.markov.chain import Array
from chancework.markov.reals import Real

BOUNDED_CARDS = Limit(420, "cards in a deck whose sloppy riffles are bounded")
BOUNDED_SHUFFLES = Limit(1_000, "sloppy riffles whose distance is bounded")
_SCORES = 800  # classes of weavings, by their probability; more would sharpen the bound a little
_UNLIKELY_BITS = 30  # a cut or clump less likely than this is left out, which only weakens it


class SloppyRiffle:
    def __init__(self, cards: int, slop: fmpq) -> None:
        self.cards, self.slop = cards, slop

    @cached_property
    def _clump(self) -> list[Real]:
        """The probability that a clump would hold 0, 1, 2, ... cards."""
        masses = [fmpq(0), arb(-self.slop).exp() if self.slop else fmpq(1)]
        for size in range(1, self.cards):
            masses.append(masses[-1] * self.slop / size)
        return masses

    @cached_property
    def _last_clump(self) -> list[Real]:
        """The probability that a clump takes all that is left of a packet of 0, 1, 2, ... cards."""
        return [1 - sum(self._clump[:size], fmpq(0)) for size in range(self.cards + 1)]

    @cached_property
    def _cuts(self) -> dict[int, Real]:
        """The probability of each size of the upper packet. A wider miss stops at the last card."""
        cards, middle, twice = self.cards, (self.cards + 1) // 2, arb(2 * self.slop)
        if not self.slop or cards == 2:
            return {middle: fmpq(1)}
        miss = [twice.bessel_i(size) / twice.exp() for size in range(middle)]

        def at_least(size: int) -> arb:
            return (1 + miss[0]) / 2 - sum(miss[:size], arb(0))

        inner = {cut: miss[abs(cut - middle)] for cut in range(2, cards - 1)}
        return inner | {1: at_least(middle - 1), cards - 1: at_least(cards - 1 - middle)}

    def moves(self) -> dict[Order, Real]:
        """The probability of each outcome of one shuffle, weaving by weaving."""
        found: dict[Order, Real] = {}
        for weaving in product((0, 1), repeat=self.cards):
            if (cut := weaving.count(0)) not in self._cuts:
                continue
            *clumps, last, _rest = (len(list(clump)) for _, clump in groupby(weaving))
            p = self._cuts[cut] * fmpq(weaving.count(weaving[0]), self.cards)
            p *= self._last_clump[last] * math.prod(self._clump[size] for size in clumps)
            packets = iter(range(cut)), iter(range(cut, self.cards))
            order = tuple(next(packets[side]) for side in weaving)
            if p != 0:
                found[order] = found.get(order, 0) + p
        return found

    @remembered
    def lower_bound(self, shuffles: int) -> arb:
        """The probability of the likely sequences of weavings, less an even share for each."""
        BOUNDED_CARDS.check(self.cards)
        masses, counts = self._after(BOUNDED_SHUFFLES.check(shuffles))
        orders = arb.fac_ui(self.cards)
        gains = (masses[score] - counts[score] / orders for score in range(len(masses)))
        return sum((gain for gain in gains if gain > 0), arb(0))

    @property
    def _scores_a_bit(self) -> float:
        # There are 2^n weavings, so those much less likely than 2^-n have no weight together.
        return _SCORES / (self.cards + _UNLIKELY_BITS)

    @remembered
    def _after(self, shuffles: int) -> tuple[arb_poly, arb_poly]:
        """The probability and the number of the sequences of weavings with each total score."""
        if shuffles < 2:
            return self._once if shuffles else (arb_poly([1]), arb_poly([1]))
        useful = int(self._scores_a_bit * (math.log2(math.factorial(self.cards)) * 1.1 + 10))
        halves = self._after(shuffles // 2), self._after(shuffles - shuffles // 2)
        masses, counts = ((a * b).truncate(useful) for a, b in zip(*halves, strict=True))
        return masses, counts

    @cached_property
    def _once(self) -> tuple[arb_poly, arb_poly]:
        cards = self.cards
        clumps, last_clumps = self._scored(self._clump), self._scored(self._last_clump)
        # ahead[t][a] tallies the ways to weave t cards, of which the packet next in turn holds a.
        ahead: dict[int, Array] = {}
        finished = np.zeros((2, _SCORES))
        finished[:, 0] = 1
        for total in range(2, cards + 1):
            tallies = ahead[total] = np.zeros((total, 2, _SCORES))
            for size, step in clumps.items():
                if total - size >= 2:
                    _add(tallies[size + 1 :], ahead[total - size][:0:-1], *step)
            for size, step in last_clumps.items():
                if 0 < size < total:
                    _add(tallies[size], finished, *step)
            ahead.pop(total - max(clumps, default=1), None)
        whole = np.zeros((2, _SCORES))
        for first in range(1, cards):
            # The packet that starts is the upper or the lower one.
            openings = [
                self._cuts.get(cut, 0) * fmpq(first, cards) for cut in (first, cards - first)
            ]
            for step in self._scored(openings).values():
                _add(whole, ahead[cards][first], *step)
        # Nothing cancels, so the relative error is at most the number of roundings in a row.
        error = cards * (cards + 8) * 2.0**-52
        masses, counts = (
            [arb(x, x * error + 1e-290) if x else 0 for x in row] for row in whole.tolist()
        )
        return arb_poly(masses), arb_poly(counts)

    def _scored(self, masses: list[Real]) -> dict[int, tuple[float, int]]:
        """The likely entries with their scores. Any scores would give a sound bound."""
        likely = {i: float(p) for i, p in enumerate(masses) if float(p) > 2.0**-_UNLIKELY_BITS}
        return {i: (p, round(-math.log2(p) * self._scores_a_bit)) for i, p in likely.items()}


def _add(tallies: Array, earlier: Array, p: float, score: int) -> None:
    """Add the masses and counts of `earlier`, each after a step of this probability and score."""
    tallies[..., score:] += earlier[..., : _SCORES - score] * np.array([[p], [1]])
