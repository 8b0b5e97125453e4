"""The facts of many small chains at once, in floating point, by which an audit rules most out."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chancework.markov.chain import Array, Mask

# Discounts that keep a matrix invertible whatever its closed classes.
_LEAK, _RESTART = 1e-14, 1e-7
_ENDLESS, _NEVER, _MOST_STEPS = 1e11, 1e-12, 64


class Chains:
    """A stack of transition matrices with one start and one set of targets.

    Each answer has the chains along its first axis.
    """

    def __init__(self, matrices: Array, start: Array, targets: Mask) -> None:
        self.matrices, self.targets = matrices, targets
        self.start = np.broadcast_to(start, matrices.shape[:2])
        self._powers: dict[tuple[int, bool], Array] = {}

    @cached_property
    def _going(self) -> Array:
        """The steps between states that are no targets."""
        return self.matrices * np.outer(~self.targets, ~self.targets)

    @cached_property
    def visits(self) -> Array:
        """The fundamental matrix."""
        return _resolvent(self._going, _LEAK) * ~self.targets

    def first_at(self, goals: Mask) -> Array:
        """From each state, the probability that the first target reached is one of these."""
        return _times(self.visits, self.matrices @ (goals & self.targets)) + (goals & self.targets)

    def from_start(self, values: Array) -> Array:
        return (self.start * values).sum(axis=1)

    def total(self, reward: Array | float = 1.0) -> Array:
        """From each state, the mean total of a reward before a target is reached."""
        found = _times(self.visits, np.broadcast_to(reward, self.start.shape))
        return found.clip(-_ENDLESS, _ENDLESS)

    def variance(self) -> Array:
        steps = self.total()
        return self.from_start(self.total(2 * steps - 1)) - self.from_start(steps) ** 2

    def steps_given(self, target: int) -> Array:
        chances = self.first_at(np.arange(len(self.targets)) == target)
        return self.from_start(self.total(chances)) / self.from_start(chances)

    def towards(self, target: int) -> "Chains":
        return Chains(self.matrices, self.start[0], np.arange(len(self.targets)) == target)

    def power(self, steps: int, stopped: bool = False) -> Array:
        """With `stopped`, of the steps between states that are no targets."""
        if (steps, stopped) not in self._powers:
            matrices = self._going if stopped else self.matrices
            earlier = self._powers.get((steps - 1, stopped))
            found = (
                np.linalg.matrix_power(matrices, steps) if earlier is None else earlier @ matrices
            )
            if len(self._powers) > _MOST_STEPS:
                self._powers.clear()
            self._powers[steps, stopped] = found
        return self._powers[steps, stopped]

    def reached_by(self, steps: int) -> Array:
        if steps < 0:
            return np.zeros(len(self.start))
        return 1 - self.from_start(self.power(steps, stopped=True) @ ~self.targets)

    @cached_property
    def limit(self) -> Array:
        """From each state, the long-run shares: a power of the chain that is seldom restarted."""
        shares = _resolvent(self.matrices, _RESTART) * _RESTART
        for _ in range(2):
            shares = shares @ shares
        return shares / shares.sum(axis=2, keepdims=True)

    @cached_property
    def shares(self) -> Array:
        return np.einsum("ci,cij->cj", self.start, self.limit)

    def in_class(self, state: int) -> Array:
        return self.limit[:, state, state].clip(min=1 / _ENDLESS / 1e4)

    def class_chance(self, state: int) -> Array:
        closed = self.in_class(state) > _NEVER
        return closed * self.shares[:, state] / self.in_class(state)

    @cached_property
    def _spectrum(self) -> Array:
        roots = np.linalg.eigvals(self.matrices)
        order = np.lexsort((-roots.real, -abs(roots).round(9)))
        return np.take_along_axis(roots, order, axis=1)

    def eigenvalue(self, rank: int) -> Array:
        return self._spectrum[:, rank - 1].real


def _resolvent(matrices: Array, discount: float) -> Array:
    # Elimination on the transpose needs no pivoting, and so keeps the zeros of the inverse exact.
    system = (1 + discount) * np.eye(matrices.shape[1]) - matrices.transpose(0, 2, 1)
    return np.linalg.inv(system).transpose(0, 2, 1)


def _times(matrices: Array, vectors: Array) -> Array:
    return np.einsum("cij,cj->ci", matrices, vectors)


@dataclass(eq=False)
class Dense:
    """`of` takes the chains and the fact's indices, states by number and a reward by its amounts.

    `cost` counts the matrix products or inversions that it takes.
    """

    of: Callable[..., Array]
    cost: int = 1


class DenseReward(Dense):
    """The index names a reward."""


def _only(chains: Chains, state: int) -> Mask:
    return np.arange(len(chains.targets)) == state


DENSE = {
    "reach_chance": Dense(lambda c: c.from_start(c.first_at(c.targets))),
    "reach_chance_from": Dense(lambda c, state: c.first_at(c.targets)[:, state]),
    "first_target": Dense(lambda c, state: c.from_start(c.first_at(_only(c, state)))),
    "first_target_from": Dense(lambda c, source, to: c.first_at(_only(c, to))[:, source]),
    "deviation_steps": Dense(lambda c: np.sqrt(abs(c.variance()))),
    "expected_steps": Dense(lambda c: c.from_start(c.total())),
    "variance_steps": Dense(Chains.variance),
    "expected_steps_from": Dense(lambda c, state: c.total()[:, state]),
    "expected_steps_given": Dense(Chains.steps_given),
    "reach_on_step": Dense(lambda c, step: c.reached_by(step) - c.reached_by(step - 1)),
    "reach_by_step": Dense(Chains.reached_by),
    "visits": Dense(lambda c, source, to: c.visits[:, source, to]),
    "passage_steps": Dense(lambda c, source, to: c.towards(to).total()[:, source], cost=2),
    "stationary": Dense(lambda c, state: c.shares[:, state]),
    "stationary_in_class": Dense(Chains.in_class),
    "mean_return": Dense(lambda c, state: 1 / c.in_class(state)),
    "absorb_chance": Dense(Chains.class_chance),
    "after_steps": Dense(lambda c, steps, state: c.from_start(c.power(steps)[:, :, state])),
    "step_chance": Dense(lambda c, steps, source, to: c.power(steps)[:, source, to]),
    "eigenvalue": Dense(Chains.eigenvalue, cost=10),
    "expected_reward": DenseReward(lambda c, reward: c.from_start(c.total(reward))),
    "reward_per_step": DenseReward(lambda c, reward: c.shares @ reward),
}
