"""The facts of a chain's first passage to its targets."""

import math
from itertools import accumulate
from typing import TYPE_CHECKING

from flint import fmpq

from chancework.common.memo import remembered
from chancework.facts.declarations import BY_TURN, COUNTS_TURNS, PROBABILITY, fact
from chancework.facts.grades import Undefined
from chancework.kinds.chains.formula import Formula
from chancework.kinds.kind import Analysis
from chancework.kinds.length import check_percentile
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.reals import Real, square_root

if TYPE_CHECKING:
    from chancework.kinds.chains.game import ChainGame  # noqa: F401

NO_START = Undefined("it depends on where the chain starts, and the study has no `start`")
NEVER = Undefined("no target is ever reached")
_BARS = 300
Answer = Real | float | Undefined


class FirstPassage(Analysis["ChainGame"]):
    @remembered
    def _from(self, source: int) -> Absorption:
        return self.game.absorption.starting({source: fmpq(1)})

    @fact(
        "reach_chance",
        "Probability of reaching a target",
        PROBABILITY,
        Formula(lambda f: f.hitting_probability()),
    )
    def reach_chance(self) -> Real | Undefined:
        """The probability of ever standing on a target."""
        if self.game.start:
            return self.game.absorption.probability()
        if self.game.targets and self.game.absorption.from_anywhere.trapped.any():
            return NO_START
        return fmpq(int(bool(self.game.targets)))

    @fact(
        "expected_steps",
        "Mean number of steps to a target",
        COUNTS_TURNS,
        Formula(lambda f: f.expected_steps()),
    )
    def expected_steps(self) -> Answer:
        """The mean steps to a target; `inf` if the targets may be missed."""
        if not self.game.targets:
            return math.inf
        return self.game.absorption.expected_steps() if self.game.start else NO_START

    @fact(
        "variance_steps",
        "Variance of the steps to a target",
        Formula(lambda f: f.variance()),
    )
    def variance_steps(self) -> Answer:
        """The variance of the steps to a target."""
        return self.game.absorption.variance() if self.game.start else NO_START

    @fact("deviation_steps", "Standard deviation of the steps to a target")
    def deviation_steps(self) -> Answer:
        """The standard deviation of the steps to a target."""
        variance = self.variance_steps()
        return variance if isinstance(variance, float | Undefined) else square_root(variance)

    @fact(
        "reach_on_step/N",
        "Probability of first reaching a target on step {N}",
        PROBABILITY,
        BY_TURN,
        Formula(lambda f, step: f.reached_on(step)),
    )
    def reach_on_step(self, step: int) -> Real | Undefined:
        """The probability that a target is first reached on step N."""
        return self.game.absorption.time.pmf(step) if self.game.start else NO_START

    @fact(
        "reach_by_step/N",
        "Probability of reaching a target by step {N}",
        PROBABILITY,
        BY_TURN,
        Formula(lambda f, step: f.reached_by(step)),
    )
    def reach_by_step(self, step: int) -> Real | Undefined:
        """The probability that a target is reached within N steps."""
        return self.game.absorption.time.cdf(step) if self.game.start else NO_START

    @fact("median_steps", "Median number of steps to a target", COUNTS_TURNS)
    def median_steps(self) -> int | Undefined:
        """The least N with `reach_by_step/N` of 1/2 or more."""
        return self.percentile_steps(50)

    @fact("percentile_steps/P", "Steps to reach a target with probability {P}%", COUNTS_TURNS)
    def percentile_steps(self, percent: int) -> int | Undefined:
        """The least N with `reach_by_step/N` of P% or more."""
        check_percentile(percent)
        if not self.game.start:
            return NO_START
        steps = self.game.absorption.time.quantile(fmpq(percent, 100))
        often = "half" if percent == 50 else f"{percent}%"
        unreached = Undefined(f"no number of steps is enough to reach a target {often} of the time")
        return unreached if steps is None else steps

    @fact("mode_steps", "Most likely number of steps to a target", COUNTS_TURNS)
    def mode_steps(self) -> int | Undefined:
        """The likeliest number of steps to a target; the least, if several tie."""
        if not self.game.start:
            return NO_START
        return NEVER if (mode := self.game.absorption.time.mode()) is None else mode

    @fact(
        "expected_steps_given/S",
        "Mean number of steps, if {S} is the first target",
        COUNTS_TURNS,
        Formula(lambda f, state: f.steps_given(state)),
    )
    def expected_steps_given(self, name: str) -> Real | Undefined:
        """The mean steps to a target, given that S is the first one reached."""
        if (state := self.game.state(name)) not in self.game.targets:
            return Undefined("this state is not a target")
        if not self.game.start:
            return NO_START
        mean = self.game.absorption.steps_given([state])
        return Undefined("this target is never the first reached") if mean is None else mean

    @fact(
        "reach_chance_from/S",
        "Probability of reaching a target from state {S}",
        PROBABILITY,
        Formula(lambda f, state: f.probability_from(state)),
    )
    def reach_chance_from(self, name: str) -> Real:
        """`reach_chance` from the state S."""
        return self.game.absorption.from_anywhere.probability_from(self.game.state(name))

    @fact(
        "expected_steps_from/S",
        "Mean number of steps to a target from state {S}",
        COUNTS_TURNS,
        Formula(lambda f, state: f.steps_from(state)),
    )
    def expected_steps_from(self, name: str) -> Real | float:
        """`expected_steps` from the state S."""
        return self.game.absorption.from_anywhere.steps_from(self.game.state(name))

    @fact(
        "first_target/S",
        "Probability that {S} is the first target reached",
        PROBABILITY,
        Formula(lambda f, state: f.hitting_probability([state])),
    )
    def first_target(self, name: str) -> Real | Undefined:
        """The probability that S is the first target reached."""
        if (state := self.game.state(name)) not in self.game.targets:
            return fmpq(0)
        return self.game.absorption.hitting_probability([state]) if self.game.start else NO_START

    @fact(
        "first_target_from/FROM/TO",
        "Probability that {TO} is the first target from {FROM}",
        PROBABILITY,
        Formula(lambda f, source, to: f.between(source).hitting_probability([to])),
    )
    def first_target_from(self, first: str, rest: str) -> Real:
        """The probability that TO is the first target reached from the state FROM."""
        source, to = self.game.pair(first, rest)
        if source in self.game.targets or to not in self.game.targets:
            return fmpq(int(source == to and to in self.game.targets))
        return self.game.absorption.from_anywhere.hitting_probabilities(to)[source]

    @fact(
        "visits/FROM/TO",
        "Mean number of visits to {TO} from {FROM}",
        Formula(lambda f, source, to: f.between(source).visits(to)),
    )
    def visits(self, first: str, rest: str) -> Real | float:
        """The fundamental matrix: mean times on TO before a target, time 0 too."""
        source, to = self.game.pair(first, rest)
        return self._from(source).visits(to)

    @fact(
        "passage_steps/FROM/TO",
        "Mean first passage time from {FROM} to {TO}",
        COUNTS_TURNS,
        Formula(lambda f, source, to: f.between(source, [to]).expected_steps()),
    )
    def passage_steps(self, first: str, rest: str) -> Real | float:
        """The mean steps from one state until it first stands on another."""
        source, to = self.game.pair(first, rest)
        return Absorption(self.game.chain, [to], {source: fmpq(1)}).expected_steps()

    def length(self) -> dict[str, list[float]]:
        """The distribution function at evenly spaced steps, until 99% of arrivals are past."""
        time = self.game.absorption.time
        last = max(time.nearly_over(0.01), 4)
        stride = 1 if last <= _BARS else 6 * math.ceil(last / _BARS / 6)  # whole periods of 2 or 3
        steps = range(0, last + stride + 1, stride)
        arrivals = [float(time.pmf(0)), *map(time.ending.estimate, range(steps[-1]))]
        return {"steps": list(steps), "reached": list(accumulate(arrivals))[::stride]}

    def float_answers(self) -> dict[str, float]:
        if not self.game.start:
            return {}
        absorption = self.game.absorption
        return {
            "reach_chance": absorption.float_probability(),
            "expected_steps": absorption.float_steps(),
        }
