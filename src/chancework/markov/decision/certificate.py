"""Proved bounds on the value, from floating point: a potential that no action can improve on.

Against one side's strategy the other side faces a decision process. Solved with a small bonus on
every action, it gives a vector that satisfies Bellman's inequalities with room for the rounding.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from chancework.markov.chain import Array
from chancework.markov.decision.end_components import end_components
from chancework.markov.decision.evaluation import Evaluator
from chancework.markov.decision.problem import NoOptimum, Problem
from chancework.markov.decision.strategy_iteration import iterate
from chancework.markov.linear.system import Stalled

_BONUSES = (6, 600, 600_000)  # in multiples of the largest rounding error of one action


def bound(
    problem: Problem, strategy: Array, totals: Array, side: int, evaluator: Evaluator
) -> Array | None:
    """By state, the best that this side can do against the strategy, or None if that is unproved.

    It is an upper bound on the value for the maximiser, and a lower one for the minimiser.
    """
    process, allowed = problem.process, problem.against(strategy, side)
    labels, idle = end_components(process, problem.idle & allowed)
    resting = np.unique(process.owner[idle])
    for bonus in np.array(_BONUSES) * problem.rounding(totals)[allowed].max(initial=0):
        eased = replace(
            problem, allowed=allowed, idle=idle, floats=problem.floats + side * bonus * ~idle
        )
        with suppress(Stalled, NoOptimum):
            strategy, values = iterate(
                eased, strategy, partial(evaluator.in_floats, tolerance=bonus / 4)
            )
            potential, highest = side * values.totals, np.zeros(len(process))
            # A side moves freely within an idle end component, and may stay for a total of 0.
            np.maximum.at(highest, labels[resting], potential[resting])
            potential[resting] = highest[labels[resting]]
            slack = potential[process.owner] - side * problem.floats - process.matrix @ potential
            if (slack > problem.rounding(potential))[allowed & ~idle].all():
                return side * potential
    return None
