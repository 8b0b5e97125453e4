"""x = b + Qx in floating point alone, as a cross-check of the exact answers."""

from contextlib import suppress
from typing import Any

import numpy as np
from flint import arb, arf, fmpq

from chancework.common.errors import TooLarge
from chancework.common.precision import precision
from chancework.markov.chain import Array
from chancework.markov.linear.equations import ELIMINATION, Equations
from chancework.markov.linear.gth import Elimination
from chancework.markov.linear.system import Stalled

SETTLED = 1e-13  # the relative error of every entry at which refinement ends
_ROUNDS = 20


def solve_in_floats(equations: Equations, rhs: Array | None = None) -> Array:
    """The solution over all states, zero outside the equations. Left out, b is all ones.

    The entries of b are floats, or fractions where they may be too small for floats.
    """
    inside = equations.inside
    answer = np.zeros(len(inside))
    costs = np.ones(inside.sum()) if rhs is None else rhs[inside]
    if not costs.any():
        return answer
    for method in (_refined, _eliminated):
        with suppress(Stalled):
            answer[inside] = method(equations, costs)
            return answer
    raise TooLarge("the system is too large and too ill-conditioned for floating point")


def _rounded(number: Any) -> arf:
    return arf(number.p) / arf(number.q) if isinstance(number, fmpq) else arf(number)


def _eliminated(equations: Equations, costs: Array) -> Array:
    # These floats have no least or greatest exponent, so nothing underflows on the way.
    with precision(64):
        elimination = Elimination(equations.system, _rounded, ELIMINATION.most)
        totals = equations.chain.totals[equations.inside].tolist()
        rhs = [_rounded(cost) * total for cost, total in zip(costs.tolist(), totals, strict=True)]
        return np.array([float(arb(value)) for value in elimination.solve(np.array(rhs, object))])


def _refined(equations: Equations, costs: Array) -> Array:
    """Refinement with residuals made of differences, which keep their accuracy in a long game."""
    chain, inside, system = equations.chain, equations.inside, equations.system
    moving = (system.diagonal / chain.totals[inside]).astype(float)
    values, costs = np.zeros(len(chain)), costs.astype(float)
    if moving.min() < 1e-280:
        raise Stalled
    before = np.inf
    with np.errstate(all="ignore"):
        for _ in range(_ROUNDS):
            drops = chain.probabilities * (values[chain.sources] - values[chain.indices])
            residual = costs - np.bincount(chain.sources, drops, len(chain))[inside]
            change = equations.refinement.solver.solve(residual / moving, False)
            values[inside] += change
            # The error that is left is about the last change times the rate at which changes fall.
            size = np.nan_to_num(abs(change / values[inside]), nan=0, posinf=np.inf).max()
            if not np.isfinite(values).all() or size > before / 2:
                break
            if size * size <= SETTLED * before < np.inf:
                return values[inside]
            before = size
    raise Stalled
