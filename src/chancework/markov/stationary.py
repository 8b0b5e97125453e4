"""The stationary distributions of a chain, and the share of time in each state in the long run."""

from functools import cached_property

from flint import arb, fmpq

from chancework.common.memo import remembered
from chancework.common.precision import precision
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.chain import Array, Chain, Distribution
from chancework.markov.graph import communicating_classes, recurrent
from chancework.markov.linear.equations import Equations
from chancework.markov.linear.solution import Solution
from chancework.markov.reals import Real


class LongRun:
    """Cesàro averages, so periodic chains and several closed classes need no special care."""

    def __init__(self, chain: Chain, start: Distribution) -> None:
        self.chain, self.start = chain, start
        self.closed: list[Array] = communicating_classes(chain, recurrent(chain))
        self.class_of = {s: c for c, members in enumerate(self.closed) for s in members.tolist()}

    @cached_property
    def _settling(self) -> Absorption:
        return Absorption(self.chain, self.class_of, self.start)

    @remembered
    def _excursion(self, number: int) -> tuple[Solution, Real]:
        """The visits between two on the class's first state, and the mean return time (Kac)."""
        home, others = int(self.closed[number][0]), self.chain.mask(self.closed[number][1:])
        visits = Equations(self.chain, others).solve(self.chain.row(home), transposed=True)
        return visits, 1 + visits.total()

    @precision()
    def share_in_class(self, state: int) -> Real:
        """The state's entry in the stationary distribution of its class; 0 if it is transient."""
        if state not in self.class_of:
            return fmpq(0)
        visits, return_time = self._excursion(self.class_of[state])
        return (visits[state] if visits.inside[state] else fmpq(1)) / return_time

    @remembered
    def class_probability(self, number: int) -> Real:
        """The probability of ending in `closed[number]`, from the start."""
        alone = len(self.closed) == 1
        return fmpq(1) if alone else self._settling.hitting_probability(self.closed[number])

    @precision()
    def share(self, state: int) -> Real:
        """The long-run share of time in the state, from the start."""
        if state not in self.class_of:
            return fmpq(0)
        return self.class_probability(self.class_of[state]) * self.share_in_class(state)

    @precision()
    def ranked(self, *, weighted: bool) -> list[int]:
        """The states of the closed classes by falling share, as far as 12 digits tell them apart.

        The shares are those within a class, or `weighted` by its probability.
        """
        found: dict[int, float] = {}
        for number, members in enumerate(self.closed):
            scale = arb(self.class_probability(number) if weighted else 1)
            shares = [scale]
            if len(members) > 1:
                visits, return_time = self._excursion(number)
                home = scale / return_time
                unit = home / visits.denominator
                shares = [home, *(unit * entry for entry in visits.numerators[members[1:]])]
            found |= zip(members.tolist(), map(float, shares), strict=True)
        return sorted(sorted(found), key=lambda state: -float(f"{found[state]:.12g}"))

    @precision()
    def mean_reward(self, reward: Distribution) -> Real:
        """The long-run mean a step of a reward of either sign, from the start."""
        by_class: dict[int, dict[int, fmpq]] = {}
        for state, amount in reward.items():
            if state in self.class_of:
                by_class.setdefault(self.class_of[state], {})[state] = amount
        mean = fmpq(0)
        for number, amounts in by_class.items():
            visits, return_time = self._excursion(number)
            earned = visits.weighted(amounts) + amounts.get(int(self.closed[number][0]), 0)
            mean += self.class_probability(number) * earned / return_time
        return mean
