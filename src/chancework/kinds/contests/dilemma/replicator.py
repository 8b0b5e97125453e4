"""Discrete replicator dynamics: each share is multiplied by its mean payoff against the whole."""

from collections.abc import Sequence

from flint import arb, arb_mat, fmpq, fmpq_mat

from chancework.common.errors import quoted
from chancework.common.precision import BITS, precision
from chancework.facts.grades import NoAnswer
from chancework.kinds.contests.dilemma.rules import GENERATIONS
from chancework.markov.reals import Real

EXACT_BITS = 20_000  # of the shares' common denominator, whose length doubles each generation
# A relative error doubles each generation too, so each costs a bit of precision.
PRECISION = BITS + GENERATIONS.most


class Evolution:
    """Starts from equal shares. Exact while the fractions are short, and then in balls."""

    def __init__(self, names: Sequence[str], payoffs: list[list[fmpq]]) -> None:
        self.names, self.payoffs = names, payoffs
        self._fractions = fmpq_mat(payoffs)
        with precision(PRECISION):
            self._balls = arb_mat(self._fractions)
        self._weights: list[list[Real] | str] = [[fmpq(1, len(names))] * len(names)]

    def _fitness(self, weights: list[Real]) -> list[Real]:
        matrix = self._fractions if _exact(weights) else self._balls
        return (matrix * type(matrix)([[weight] for weight in weights])).entries()

    def _following(self, weights: list[Real]) -> list[Real] | str:
        """Weights proportional to the next generation's shares, or why there are none."""
        grown = [w * fitness for w, fitness in zip(weights, self._fitness(weights), strict=True)]
        where = f"in generation {len(self._weights) - 1}"
        advice = "so it cannot multiply a share; add a constant to all four payoffs"
        for name, weight in zip(self.names, grown, strict=True):
            if not weight >= 0:
                sign = "is negative" if weight < 0 else "may be negative"
                return f"the mean payoff of {quoted(name)} {sign} {where}, {advice}"
        if not (total := sum(grown, fmpq(0))) > 0:
            return f"every mean payoff is 0 {where}, {advice}"
        if not _exact(grown):
            # Any scale will do, and an exact one adds no error.
            return [weight / total.mid() for weight in grown]
        shares = [weight / total for weight in grown]
        if max(share.q.bit_length() for share in shares) > EXACT_BITS:
            return [arb(share) for share in shares]
        return shares

    @precision(PRECISION)
    def _generation(self, generation: int) -> list[Real]:
        while len(self._weights) <= GENERATIONS.check(generation):
            last = self._weights[-1]
            self._weights.append(last if isinstance(last, str) else self._following(last))
        if isinstance(weights := self._weights[generation], str):
            raise NoAnswer(weights)
        return weights

    def share(self, generation: int, strategy: int) -> Real:
        weights = self._generation(generation)
        return fmpq(0) if weights[strategy] == 0 else weights[strategy] / sum(weights)

    def mean_payoff(self, generation: int) -> Real:
        weights = self._generation(generation)
        earned = sum(w * f for w, f in zip(weights, self._fitness(weights), strict=True))
        return fmpq(0) if earned == 0 else earned / sum(weights) ** 2

    def leaders(self, generation: int) -> list[str]:
        weights = self._generation(generation)
        top = [one for one, w in enumerate(weights) if not any(other > w for other in weights)]
        # Balls cannot show a tie, but strategies with the same payoffs keep the same share.
        if not _exact(weights) and any(self.payoffs[one] != self.payoffs[top[0]] for one in top):
            raise NoAnswer("the largest shares are too close to tell apart")
        return [self.names[one] for one in top]


def _exact(weights: Sequence[Real]) -> bool:
    return isinstance(weights[0], fmpq)
