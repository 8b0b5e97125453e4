"""A decision process with its rewards and sides, brought into the form that the solvers need."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from chancework.markov.chain import Array, Distribution, Mask
from chancework.markov.decision.end_components import end_components, unbounded
from chancework.markov.decision.process import DecisionProcess


class NoOptimum(ValueError):
    """The expected total is not defined, or has no best value."""


MIXED = NoOptimum("play can go on for ever while the total both rises and falls")


@dataclass(frozen=True, eq=False)
class Problem:
    """`reward` is by action, with `floats` and `signs` beside it; `sides` is 1 or -1 by state.

    The value is finite at the states that have an `allowed` action. `idle` marks the actions of end
    components without a reward. If the problem is `costly`, other end components have rewards,
    which the minimiser avoids.
    """

    process: DecisionProcess
    reward: Distribution
    floats: Array
    signs: Array
    sides: Array
    allowed: Mask
    idle: Mask
    costly: bool

    @cached_property
    def finite(self) -> Mask:
        """The states of finite value."""
        return self.process.first_of(self.allowed) >= 0

    def against(self, strategy: Array, side: int) -> Mask:
        """The actions that are left if only this side may depart from the strategy."""
        return self.allowed & (self.process.chosen(strategy) | (self.action_sides == side))

    def rounding(self, totals: Array) -> Array:
        """By action, a bound on the error of its advantage, the rounding of its data included."""
        process, sizes = self.process, abs(totals)
        terms = abs(self.floats) + process.matrix @ sizes + sizes[process.owner]
        roundings = np.diff(process.actions.indptr) + 4
        return roundings * (2.0**-52 * terms + 1e-300 * (1 + sizes.max()))

    @cached_property
    def action_sides(self) -> Array:
        """The side that takes each action."""
        return self.sides[self.process.owner]


def normal_form(
    process: DecisionProcess, reward: Distribution, maximizing: Mask
) -> tuple[Problem, int, Array]:
    """The problem, the sign that its totals were given, and a strategy where they are infinite.

    The sign is chosen so that end components have no negative reward or, if they have both signs,
    so that the one side with a choice minimises.
    """
    everything = np.ones(len(process.actions), bool)
    floats, signs = np.zeros(len(everything)), np.zeros(len(everything), np.int8)
    floats[list(reward)] = list(map(float, reward.values()))
    signs[list(reward)] = [(amount > 0) - (amount < 0) for amount in reward.values()]
    sides = np.where(maximizing, 1, -1).astype(np.int8)
    _, endless = end_components(process, everything)
    recurring, choosers = set(np.unique(signs[endless])) - {0}, np.unique(sides[process.has_choice])
    if len(recurring) == 2 and len(choosers) == 2:
        raise MIXED
    if len(recurring) == 2:
        sign = -1 if 1 in choosers else 1
    else:
        sign = -1 if -1 in recurring or not (signs > 0).any() else 1
    if sign < 0:
        reward = {action: -amount for action, amount in reward.items()}
    problem = Problem(
        process,
        reward,
        sign * floats,
        sign * signs,
        sign * sides,
        everything,
        endless,
        bool(recurring),
    )
    strategy = process.first[:-1].copy()
    if len(recurring) == 1:
        strategy, allowed = _infinite_play(problem, endless & (signs != 0))
        problem = replace(problem, allowed=allowed)
    if recurring:
        idle = end_components(process, endless & problem.allowed & (signs == 0))[1]
        problem = replace(problem, idle=idle)
    return problem, sign, strategy


def _infinite_play(problem: Problem, gains: Mask) -> tuple[Array, Mask]:
    """A strategy for the states of infinite value, and the actions that stay clear of those."""
    process, maximizing = problem.process, problem.sides > 0
    region, strategy, allowed = unbounded(process, problem.allowed, maximizing, gains)
    first = process.first[:-1]
    if (region & maximizing & process.has_choice).any():
        # The first action that can stay in the region is kept wherever that is enough.
        staying = process.actions.mask(process.leading_to(np.flatnonzero(region)))
        first = np.where(region & maximizing, process.first_of(staying), first)
        fixed = process.chosen(first) | (problem.action_sides < 0)
        first = np.where(unbounded(process, fixed, maximizing, gains).states, first, strategy)
    return np.where(region & maximizing, first, process.first[:-1]), allowed
