"""The total reward of one strategy from every state, and what each other action would change."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from flint import arb, fmpq, fmpz

from chancework.common.precision import precision
from chancework.markov.chain import Array, entries_of
from chancework.markov.decision.problem import Problem
from chancework.markov.graph import recurrent
from chancework.markov.linear.equations import Equations
from chancework.markov.linear.system import Stalled


class Values(NamedTuple):
    """By state the totals, and by action the advantage: its total less that of its state.

    Differences within `tolerance` mean nothing. If that is 0, the floats have exact signs, and the
    totals are `numerators` over `denominator`.
    """

    totals: Array
    advantages: Array
    tolerance: float
    numerators: Array = np.zeros(0)
    denominator: fmpz = fmpz(1)


@dataclass
class Evaluator:
    """It keeps the factors of the last strategy, which serve other rewards too."""

    _last: tuple[bytes, Equations] | None = None

    def _equations(self, problem: Problem, strategy: Array) -> Equations:
        if self._last is None or self._last[0] != strategy.tobytes():
            self._last, chain = None, problem.process.induced(strategy)
            self._last = strategy.tobytes(), Equations(chain, problem.finite & ~recurrent(chain))
        return self._last[1]

    def in_floats(
        self, problem: Problem, strategy: Array, tolerance: float | None = None
    ) -> Values:
        """The values in floating point. Raises Stalled if that cannot solve the chain."""
        process, equations = problem.process, self._equations(problem, strategy)
        inside, totals = equations.inside, np.zeros(len(process))
        moving = (equations.system.diagonal / equations.chain.totals[inside]).astype(float)
        advantages = problem.floats
        with np.errstate(all="ignore"):
            for _ in range(4):  # iterative refinement
                residual = advantages[strategy[inside]]
                if abs(residual).max(initial=0) <= (noise := abs(totals).max() * 2.0**-51):
                    break
                totals[inside] += equations.refinement.solver.solve(residual / moving)
                advantages = problem.floats + process.matrix @ totals - totals[process.owner]
        if not np.isfinite(advantages).all():
            raise Stalled
        return Values(totals, advantages, (tolerance or 32 * noise) + 1e-300)

    @precision()
    def exactly(self, problem: Problem, strategy: Array) -> Values:
        """The values in integers. Raises Stalled past the sizes that are solved exactly."""
        process, equations = problem.process, self._equations(problem, strategy)
        earning = np.flatnonzero(problem.signs[strategy] * equations.inside)
        amounts = {
            s: problem.reward[a]
            for s, a in zip(earning.tolist(), strategy[earning].tolist(), strict=True)
        }
        gains, losses = (
            equations.solve({state: sign * r for state, r in amounts.items() if sign * r > 0})
            for sign in (1, -1)
        )
        if not gains.is_exact or not losses.is_exact:
            raise Stalled
        numerators = gains.numerators * losses.denominator - losses.numerators * gains.denominator
        denominator = gains.denominator * losses.denominator

        others, rows = np.flatnonzero(problem.allowed & ~process.chosen(strategy)), process.actions
        entries, advantages = entries_of(rows.indptr, others), np.zeros(len(rows))
        if len(others):
            terms = rows.weights[entries].astype(object) * numerators[rows.indices[entries]]
            lengths, totals = np.diff(rows.indptr)[others], rows.totals[others].astype(object)
            sums = np.add.reduceat(terms, np.cumsum(lengths) - lengths)
            sums -= totals * numerators[process.owner[others]]
            rewards = [problem.reward.get(action, fmpq(0)) for action in others.tolist()]
            units, earned = (np.array([getattr(r, part) for r in rewards], object) for part in "qp")
            sums = sums * units + earned * totals * denominator
            advantages[others] = _signed_floats(sums, denominator, totals * units)
        return Values(
            _signed_floats(numerators, denominator), advantages, 0.0, numerators, denominator
        )


def _signed_floats(numerators: Array, denominator: fmpz, divisors: Array | int = 1) -> Array:
    """Floats that are 0 only where the fraction is."""
    sizes = abs((numerators * (1 / arb(denominator)) / divisors).astype(float))
    return ((numerators > 0).astype(int) - (numerators < 0)) * sizes.clip(1e-300, 1e300)
