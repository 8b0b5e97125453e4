"""The facts of the `dilemma` kind."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

import numpy as np
from flint import fmpq

from chancework.common.errors import TooLarge
from chancework.common.memo import remembered
from chancework.facts.declarations import BY_TURN, PROBABILITY, fact
from chancework.kinds.contests.contest import Contest
from chancework.kinds.contests.dilemma import exhibits
from chancework.kinds.contests.dilemma.model import Ending, endings, match
from chancework.kinds.contests.dilemma.replicator import Evolution
from chancework.kinds.contests.dilemma.rules import DilemmaRules, Strategy
from chancework.kinds.contests.pairings import Odds
from chancework.kinds.kind import Show
from chancework.markov.reals import Real

STORED_GENERATIONS = 40


class Dilemma(Contest[DilemmaRules]):
    """The repeated prisoner's dilemma among memory-one strategies, and their evolution."""

    rules_model = DilemmaRules
    entrants = "strategies"
    tables, figures = staticmethod(exhibits.tables), staticmethod(exhibits.figures)

    def _strategies(self, one: int, other: int) -> tuple[Strategy, Strategy]:
        return self.rules.strategies[self.names[one]], self.rules.strategies[self.names[other]]

    @remembered
    def _endings(self, one: int, other: int) -> list[Ending]:
        if one > other:
            return [Ending(e.probability, e.other, e.own) for e in self._endings(other, one)]
        return list(endings(*self._strategies(one, other), self.rules.payoffs.by_round))

    def _payoff(self, one: int, other: int) -> fmpq:
        return sum(ending.probability * ending.own for ending in self._endings(one, other))

    def odds(self, one: int, other: int) -> Odds:
        """To win a match is to earn more a round than the opponent, in the long run."""
        ends = self._endings(one, other)
        wins = sum((e.probability for e in ends if e.own > e.other), fmpq(0))
        losses = sum((e.probability for e in ends if e.own < e.other), fmpq(0))
        return Odds(wins, 1 - wins - losses, losses)

    @cached_property
    def _evolution(self) -> Evolution:
        everyone = range(len(self.names))
        return Evolution(self.names, [[self._payoff(a, b) for b in everyone] for a in everyone])

    @fact("payoff/A/B", "Payoff per round of {A} against {B}")
    def payoff(self, one: str, other: str) -> fmpq:
        """A's expected payoff a round against B, in the long run."""
        return self._payoff(*self.pair(one, other))

    @fact("share/GENERATION/A", "Share of {A} in generation {GENERATION}", PROBABILITY, BY_TURN)
    def share(self, generation: int, name: str) -> Real:
        """A's share of the population. Shares are equal in generation 0; then each is multiplied by
        its mean payoff against the population, itself included, and they are normalised."""
        return self._evolution.share(generation, self.number(name))

    @fact("mean_payoff/GENERATION", "Mean payoff in generation {GENERATION}", BY_TURN)
    def mean_payoff(self, generation: int) -> Real:
        """The mean payoff a round of the whole population."""
        return self._evolution.mean_payoff(generation)

    @fact("final_payoff", "Mean payoff in the last generation")
    def final_payoff(self) -> Real:
        """`mean_payoff` after the study's `generations`."""
        return self.mean_payoff(self.rules.generations)

    @fact("leaders", "Commonest strategies in the last generation")
    def leaders(self) -> list[str]:
        """The strategies with the largest share after the study's `generations`."""
        return self._evolution.leaders(self.rules.generations)

    def headline(self) -> list[str]:
        last = self.rules.generations
        shares = (f"share/{last}/{name}" for name in self.names if len(self.names) <= 12)
        return ["leaders", f"mean_payoff/{last}", *shares]

    def compared(self) -> list[str]:
        return ["leaders", "final_payoff"]

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        yield "unbeaten"
        yield from (f"payoff/{one}/{other}" for one, other in product(self.names, repeat=2))
        last = self.rules.generations
        steps = range(STORED_GENERATIONS + 1)
        for generation in sorted({last * step // STORED_GENERATIONS for step in steps}):
            yield f"mean_payoff/{generation}"
            yield from (f"share/{generation}/{name}" for name in self.names)

    def float_answers(self) -> dict[str, float]:
        """Payoffs from a huge power of the lazy chain, which has no period."""
        pays = np.array([float(pay) for pay in self.rules.payoffs.by_round.values()])
        # Payoffs of both signs would cancel, and a tiny probability would need a higher power.
        rare = any(0 < min(abs(n), abs(1 - n)) * 10**9 < 1 for n in self.rules.numbers())
        if rare or pays.min() < 0 < pays.max():
            raise TooLarge("floating point cannot follow so rare a move, or payoffs of both signs")
        pairs = list(product(range(min(len(self.names), 16)), repeat=2))
        matches = [match(*self._strategies(*pair)) for pair in pairs]
        lazy = np.array([np.eye(4) / 2] * len(pairs))
        for matrix, (chain, _) in zip(lazy, matches, strict=True):
            matrix[chain.sources, chain.indices] += chain.probabilities / 2
        for _ in range(256):
            lazy = lazy @ lazy
            lazy /= lazy.sum(axis=2, keepdims=True)
        return {
            f"payoff/{self.names[one]}/{self.names[other]}": float(
                sum(float(chance) * limit[state] @ pays for state, chance in start.items())
            )
            for (one, other), (_, start), limit in zip(pairs, matches, lazy, strict=True)
        }
