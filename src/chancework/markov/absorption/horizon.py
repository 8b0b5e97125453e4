"""How far a search through the values of an absorption time may go, forecast before it starts."""

import math
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import tee

from flint import arb

from chancework.common.errors import TooLarge, WorkLimit
from chancework.common.progress import with_progress
from chancework.markov.absorption.geometric_tail import Tail, tails
from chancework.markov.absorption.hitting import Hitting
from chancework.markov.linear.enclosure import HUGE_STATES
from chancework.markov.linear.equations import DENSE_STATES
from chancework.markov.transient import FLOAT, PRECISE, STEP_BY_STEP, TransientDistribution

SEARCH_WORK = WorkLimit(4_000_000_000, STEP_BY_STEP)  # steps times transitions
STEP_OVERHEAD = 20_000  # what a step costs beside its transitions, in transitions
QUICK_WORK = 40_000_000  # of a search that is made before any forecast
SETTLING_WORK, FEWEST_SETTLING_STEPS = 400_000_000, 100
FLOAT_MEAN = 300_000  # past this mean, floats cannot tell one length from the next
_MEANS_TO_THE_END = 10  # the lengths, in means, that the mode and the peaks may have to look at


class Horizon:
    """The lengths from `first` on: a few at once, and more only if the mean makes that sensible."""

    def __init__(
        self, absorption: Hitting, distribution: TransientDistribution, first: int
    ) -> None:
        self.absorption, self.distribution, self.first = absorption, distribution, first
        self._step_work = len(distribution.entries) + STEP_OVERHEAD
        self.quick = range(first, QUICK_WORK // self._step_work)
        self._most = SEARCH_WORK.most // self._step_work

    @cached_property
    def _mean(self) -> float:
        if self.first > self._most:
            raise self._refusal(f"a game takes at least {self.first:,} turns")
        # At these sizes floating point is no quicker, and the mean is seldom left unasked.
        middling = DENSE_STATES < len(self.absorption.chain) <= HUGE_STATES
        if not middling and not self.absorption.trapped.any():
            mean = float(arb(self.absorption.expected_steps()))
        else:
            mean = self.absorption.float_steps_to_decide
        if math.isinf(mean):
            raise self._refusal("a game takes over 1e308 turns on average")
        return mean

    @cached_property
    def bits(self) -> int:
        """Enough to tell apart lengths near the mean."""
        return FLOAT if self._mean < FLOAT_MEAN else PRECISE + 2 * int(math.log2(self._mean))

    def tails(self) -> Iterator[Tail]:
        """Ever narrower geometric tails, each computed once."""
        return copy(self._tails)

    @cached_property
    def _tails(self) -> Iterator[Tail]:
        steps = min(SETTLING_WORK // self._step_work, int(self._mean))
        if self.bits > FLOAT:
            steps = min(steps, self.distribution.precise_steps(self.bits))
        worthwhile = steps >= max(FEWEST_SETTLING_STEPS, self.first)
        return tee(
            tails(self.distribution, self.absorption.can_reach, steps * worthwhile, self.bits), 1
        )[0]

    def beyond(self, means: float) -> Iterator[int]:
        """The lengths after the quick ones, for a search that may need so many means."""
        forecast = self._mean * means
        if forecast <= self._most:
            steps = range(max(self.first, self.quick.stop), self._most + 1)
            yield from with_progress(steps, "lengths tried, of the most that are allowed")
        raise self._refusal(f"a game takes about {self._mean:.3g} turns")

    def all(self, means: float) -> Iterator[int]:
        """The lengths, for a search that may need so many means."""
        yield from self.quick
        yield from self.beyond(means)

    def until_falling(self) -> Iterator[int]:
        """The lengths, up to one after which P(T = n) never rises, if that can be proved."""
        yield from (early := self.quick[:FEWEST_SETTLING_STEPS])
        falling = None
        with suppress(TooLarge):
            falling = next((tail for tail in self.tails() if tail.falling), None)
        if falling:
            yield from range(self.first + len(early), max(self.first, falling.step + 1) + 1)
        else:
            yield from self.quick[len(early) :]
            yield from self.beyond(_MEANS_TO_THE_END)

    def _refusal(self, cause: str) -> TooLarge:
        return TooLarge(f"{cause}, and at this size {self._most:,} can be followed one by one")
