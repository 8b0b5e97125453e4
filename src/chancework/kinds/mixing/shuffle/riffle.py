"""The Gilbert-Shannon-Reeds riffle, by the formula of Bayer and Diaconis (1992)."""

import math
from functools import cached_property

import numpy as np
from flint import arb, fmpq, fmpz, fmpz_poly

from chancework.common.errors import Limit
from chancework.common.precision import BITS, precision
from chancework.markov.reals import Real

RIFFLED_CARDS = Limit(2_000, "cards in a deck whose riffles are measured")
RIFFLES = Limit(10_000, "riffles")
EXACT_BITS = 200_000  # cards times riffles


class Riffle:
    """K riffles give an order of r rising sequences the probability C(2^K + n - r, n) / 2^(Kn)."""

    def __init__(self, cards: int) -> None:
        self.cards = RIFFLED_CARDS.check(cards)

    @cached_property
    def _eulerian(self) -> list[fmpz]:
        """The number of orders with 1, 2, ... rising sequences. It is the same read backwards."""
        cards, half = self.cards, (self.cards + 1) // 2
        powers = fmpz_poly([fmpz(k + 1) ** cards for k in range(half)])
        first = powers.mul_low(fmpz_poly([1, -1]) ** (cards + 1), half).coeffs()
        return first + first[: cards - half][::-1]

    def distance(self, riffles: int) -> Real:
        """The total variation from uniform."""
        cards, packets = self.cards, 2 ** RIFFLES.check(riffles)
        exact = cards * riffles <= EXACT_BITS
        # The distance falls like 2^-K, so K bits cancel.
        with precision(BITS + riffles):
            whole = fmpz if exact else arb
            orders, deals = fmpz.fac_ui(cards), whole(packets) ** cards
            # `ways` is n! times the binomial: it passes `deals` where an order is too likely.
            ways = math.prod(whole(packets + i) for i in range(cards))
            excess = whole(0)
            for rising, count in enumerate(self._eulerian, start=1):
                if ways <= deals:
                    break
                excess += count * (ways - deals if exact else (ways - deals).nonnegative_part())
                ways = ways * (packets - rising) / (packets + cards - rising)
            return fmpq(excess, orders * deals) if exact else excess / (orders * deals)

    def float_distance(self, riffles: int) -> float:
        """The same by Euler's recurrence and sums of logarithms."""
        shares = np.ones(1)
        for size in range(2, self.cards + 1):
            kept, split = np.arange(1, size) * shares, np.arange(size - 1, 0, -1) * shares
            shares = (np.append(kept, 0) + np.append(0, split)) / size
        offsets = np.arange(self.cards) / 2**riffles
        possible = range(min(self.cards, 2**riffles))
        logs = np.full(self.cards, -np.inf)
        logs[possible] = [np.log1p(offsets - descents / 2**riffles).sum() for descents in possible]
        return float(shares @ -np.expm1(np.minimum(logs, 0)))
