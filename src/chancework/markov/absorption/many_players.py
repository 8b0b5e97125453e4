"""The least of many independent absorption times, by sums over rounds with a proved tail.

The chain is followed in fixed point until it has nearly died out, or nearly settled into its
quasi-stationary shape. The rest of each sum is then a geometric series; see docs/races.md.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count, pairwise

import numpy as np
from flint import arb, arb_poly, fmpq

from chancework.common.errors import WorkLimit
from chancework.common.memo import remembered
from chancework.common.precision import precision
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.absorption.fixed_point import FixedPoint
from chancework.markov.absorption.round_terms import (
    Term,
    moves_term,
    rounds_term,
    sum_of_rounds,
    win_term,
)
from chancework.markov.chain import Array

RACE_WORK = WorkLimit(3_000_000_000, "a race of several players")  # operations on transitions
RACE_BITS = WorkLimit(6_144, RACE_WORK.what)  # of precision
FIRST_BITS = 192  # of precision
ACCURATE_BITS, CONVERGING_BITS, LEAST_BITS = 112, 10, 1  # of an answer


@dataclass(frozen=True)
class Tail:
    """From `turn` on, the probability of lasting n more turns is near stuck + mass·(1 - hazard)ⁿ.

    The probabilities of ending on each of those turns are off by at most `deviation` in all.
    """

    turn: int
    stuck: arb
    mass: arb
    hazard: fmpq
    deviation: arb
    is_noise: bool  # more turns would not help, and more bits would

    def shrunk(self, power: int) -> arb:
        """1 - (1 - hazard)^power, without cancellation."""
        return arb(1) if self.hazard == 1 else -(power * arb(-self.hazard).log1p()).expm1()

    def win(self, players: int, seat: int) -> arb:
        ends, after = self.mass * self.hazard, self.mass * (1 - self.hazard)
        if self.stuck == 0:
            return win_term(players, seat, self.mass, ends, after) / self.shrunk(players)
        earlier, later = arb_poly([self.stuck, after]), arb_poly([self.stuck, self.mass])
        terms = (earlier ** (seat - 1) * later ** (players - seat)).coeffs()
        return ends * sum((term / self.shrunk(j + 1) for j, term in enumerate(terms)), arb(0))

    def total(self, term: Term, players: int) -> arb:
        """Of a term of degree `players`, where nobody is stuck."""
        ends, after = self.mass * self.hazard, self.mass * (1 - self.hazard)
        return term(self.mass, ends, after) / self.shrunk(players)


class _Followed:
    """One length's distribution at one precision, as far as it has been needed."""

    def __init__(self, absorption: Absorption, bits: int) -> None:
        self.distribution, self.unit = FixedPoint(absorption, bits), 2**bits
        self.may_stick = bool(absorption.trapped.any())
        self.lasting: list[arb] = [arb(1)]
        self.ends: list[arb] = []
        self._tails: list[Tail] = []
        self._coming = self._follow()

    def tails(self) -> Iterator[Tail]:
        """At fixed turns, so that no answer depends on what was asked before."""
        for number in count():
            if number == len(self._tails):
                self._tails.append(next(self._coming))
            yield self._tails[number]

    def _follow(self) -> Iterator[Tail]:
        left, stop, unit = self.unit, 8, arb(1) / self.unit
        for turn, ((now, ending), (then, _)) in enumerate(pairwise(self.distribution.steps())):
            lost = arb(0, (turn + 1) * self.distribution.noise) * unit  # to rounding, so far
            if turn == stop:
                yield self._tail(turn, now(), then(), ending, left, lost)
                stop += 4 + stop // 8
            left -= ending
            self.ends.append(ending * unit + lost)
            self.lasting.append(left * unit + lost)

    def _tail(self, turn: int, now: Array, then: Array, ending: int, left: int, lost: arb) -> Tail:
        mass, next_mass, unit = int(now.sum()), int(then.sum()), arb(1) / self.unit
        residual = fmpq(int(np.abs(then * mass - now * next_mass).sum()), mass or 1)
        residual += 2 * self.distribution.noise
        is_noise = residual < self.distribution.noise << 32
        hazard = fmpq(mass - next_mass, mass or 1)
        if residual >= hazard * mass:  # no better than to leave the rest out
            return Tail(turn, arb(0), arb(0), fmpq(1), mass * unit + lost.upper(), is_noise)
        deviation = residual / hazard * unit + lost.upper()
        if not self.may_stick:
            return Tail(turn, arb(0), mass * unit, hazard, deviation, is_noise)
        stuck = (left - ending / hazard) * unit + lost
        return Tail(turn, stuck, ending / hazard * unit, hazard, deviation, is_noise)


class ManyPlayers:
    """For a length that can end. Answers have ACCURATE_BITS, or fewer where RACE_WORK runs out."""

    def __init__(self, absorption: Absorption) -> None:
        self.absorption = absorption

    @precision()
    def win_probability(self, players: int, seat: int) -> arb:
        """The probability that this seat finishes first."""
        term = partial(win_term, players, seat)
        return self._sum(term, lambda tail: tail.win(players, seat), players, arb(players))

    @precision()
    def rounds(self, players: int) -> arb:
        """The mean number of rounds begun."""
        term = partial(rounds_term, players)
        return self._sum(term, lambda t: t.total(term, players), players, players * self._longest)

    @precision()
    def moves(self, players: int) -> arb:
        """The mean number of everyone's steps."""
        term, slope = partial(moves_term, players), players**2 * self._longest
        return self._sum(term, lambda tail: tail.total(term, players), players, slope)

    @cached_property
    def _longest(self) -> arb:
        """No state's expected steps exceed this."""
        return arb(self.absorption.steps.total()).upper()

    def _sum(self, term: Term, rest: Callable[[Tail], arb], players: int, slope: arb) -> arb:
        """The error of the rest is at most slope·deviation·lasting^(players - 1)."""
        RACE_WORK.check((self.absorption.time.minimum or 0) * len(self.absorption.chain.indices))
        for bits in (FIRST_BITS << doubling for doubling in count()):
            followed, head, done = self._at(bits), arb(0), 0
            for tail in followed.tails():
                lasting = followed.lasting[done : tail.turn + 1]
                head += sum_of_rounds(term, lasting, followed.ends[done : tail.turn])
                done, work = tail.turn, tail.turn * followed.distribution.cost
                error = (slope * tail.deviation * lasting[-1].upper() ** (players - 1)).upper()
                wanted = ACCURATE_BITS if work <= RACE_WORK.most else LEAST_BITS
                if not error > (head + slope) / 2**wanted:  # else the rest is not worth summing
                    total = head + rest(tail) + arb(0, error)
                    if total.rel_accuracy_bits() >= wanted:
                        return total
                if tail.is_noise:
                    break
                RACE_WORK.check(work)
                if work > RACE_WORK.most // 10 and error > slope / 2**CONVERGING_BITS:
                    RACE_WORK.check(self._mean_turns * followed.distribution.cost)  # give up early
        raise AssertionError

    @remembered
    def _at(self, bits: int) -> _Followed:
        return _Followed(self.absorption, RACE_BITS.check(bits))

    @cached_property
    def _mean_turns(self) -> int:
        return int(min(self.absorption.float_steps_to_decide, 1e30))
