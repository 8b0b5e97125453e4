"""High powers of a small chain's matrix by repeated squaring in balls, and its mixing time."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from flint import arb, arb_mat, fmpq, fmpq_mat

from chancework.common.errors import Limit, TooLarge, WorkLimit
from chancework.common.memo import remembered
from chancework.common.precision import precision
from chancework.markov.chain import Chain, Distribution
from chancework.markov.graph import reachable
from chancework.markov.reals import Real
from chancework.markov.transient import RewardSeries, TransientDistribution

MIXING_STATES = Limit(150, "states for the mixing time")
SQUARING_WORK = WorkLimit(150_000_000, "a mixing time")  # products of entries
MIXED = fmpq(1, 4)
_EXACT_BITS = 2_000_000  # in all entries of an exact power together
_TINY = fmpq(1, 2**20_000)  # a smaller probability is only bounded, as its exponent may be vast


class Powers:
    """The probability of each state after any number of steps from a start."""

    def __init__(self, chain: Chain, start: Distribution) -> None:
        self.chain, self.start = chain, start
        self.distribution = TransientDistribution(chain, start, reachable(chain, chain.mask(start)))
        self._met = np.flatnonzero(self.distribution.inside).tolist()

    @precision()
    def probability(self, steps: int, state: int) -> Real:
        """The probability of this state after so many steps."""
        if not self.distribution.inside[state]:
            return fmpq(0)
        work = len(self._met) ** 3 * steps.bit_length()
        if self.distribution.is_exact(steps) or work > SQUARING_WORK.most:
            return self._series(state)[steps]
        ball = self._by_squaring(steps)[state]
        if 0 < abs(ball).upper() < _TINY:
            return arb(0, arb(_TINY))
        return ball.fmpq() if ball.is_exact() else ball + arb(0, arb(_TINY))

    @remembered
    def _series(self, state: int) -> RewardSeries:
        return RewardSeries(self.distribution, self.chain.mask([state]).astype(int))

    @remembered
    def _by_squaring(self, steps: int) -> dict[int, arb]:
        # Each squaring doubles the radii, so it is given a bit of its own.
        with precision(160 + steps.bit_length()):
            vector = arb_mat(fmpq_mat([[self.start.get(state, 0) for state in self._met]]))
            power = arb_mat(self.chain.submatrix(self._met))
            for bit in reversed(f"{steps:b}"):
                vector = vector * power if bit == "1" else vector
                power *= power
            return dict(zip(self._met, vector.entries(), strict=True))


def mixing_time(chain: Chain, limit: Sequence[Real]) -> int:
    """The least n at which every row of the n-th power is within MIXED of the limit.

    The distance never rises with n, so n is found one binary digit at a time.
    """
    exact = chain.submatrix(range(MIXING_STATES.check(len(chain))))
    height = max(entry.height_bits() for entry in exact.entries())

    def is_mixed(power: arb_mat, steps: int) -> bool:
        gaps = _distances(power, limit)
        if any(gap > MIXED for gap in gaps):
            return False
        if all(gap <= MIXED for gap in gaps):
            return True
        rational = all(isinstance(share, fmpq) for share in limit)
        if rational and steps * height * len(chain) ** 2 <= _EXACT_BITS:
            return max(_distances(exact**steps, limit)) <= MIXED
        raise FloatingPointError

    def search() -> int:
        squares = [arb_mat(exact)]
        below, steps = squares[0] ** 0, 0
        if is_mixed(below, 0):
            return 0
        for digit in count():
            SQUARING_WORK.check(2 * digit * (len(chain) + 10) ** 3)
            if is_mixed(squares[digit], 2**digit):
                break
            squares.append(squares[digit] * squares[digit])
        for digit in reversed(range(len(squares) - 1)):
            if not is_mixed(further := below * squares[digit], steps + 2**digit):
                below, steps = further, steps + 2**digit
        return steps + 1

    for bits in (100, 400, 1600):
        try:
            with precision(bits):
                return search()
        except FloatingPointError:
            continue
    raise TooLarge("the chain mixes so slowly that one step cannot be told from the next")


def _distances(power: arb_mat | fmpq_mat, limit: Sequence[Real]) -> list[Real]:
    """The total variation between each row and the limit."""
    rows = power.tolist()
    return [sum(abs(a - b) for a, b in zip(row, limit, strict=True)) / 2 for row in rows]
