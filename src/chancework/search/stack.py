"""Variants of few states, solved together by dense linear algebra."""

from functools import cached_property

import numpy as np

from chancework.markov.chain import Array, Mask
from chancework.search.windows import Budget

# Discounts that keep a matrix invertible whatever its closed classes.
_LEAK, _RESTART = 1e-14, 1e-7
_ENDLESS, _NEVER, _KEPT_POWERS = 1e11, 1e-12, 64


class Stack:
    """Transition matrices with one start and one set of targets, along the first axis."""

    def __init__(self, matrices: Array, start: Array, targets: Mask, budget: Budget) -> None:
        self.matrices, self.start, self.targets, self.budget = matrices, start, targets, budget
        self._powers: dict[int, Array] = {}
        self._totals: dict[bytes, Array] = {}

    def ending_on(self, targets: Mask) -> "Stack":
        return Stack(self.matrices, self.start, targets, self.budget)

    @cached_property
    def stopped(self) -> "Stack":
        """Whoever reaches a target stays."""
        staying = np.where(self.targets[:, None], np.eye(len(self.start)), self.matrices)
        return Stack(staying, self.start, self.targets, self.budget)

    def _resolvent(self, matrices: Array, discount: float) -> Array:
        self.budget.spend(2 * matrices.size)
        # Elimination on the transpose needs no pivoting, and so keeps the inverse's zeros exact.
        system = (1 + discount) * np.eye(len(self.start)) - matrices
        return np.linalg.inv(system.transpose(0, 2, 1)).transpose(0, 2, 1)

    @cached_property
    def _fundamental(self) -> Array:
        return self._resolvent(self.matrices * ~self.targets[:, None], _LEAK)

    def totals(self, reward: Array) -> Array:
        """From each state, the mean sum of a reward, up to and with the first target."""
        if (key := reward.tobytes()) not in self._totals:
            found = self._fundamental @ reward[..., None].astype(float)
            self._totals[key] = found[..., 0].clip(-_ENDLESS, _ENDLESS)
        return self._totals[key]

    def at(self, values: Array, origin: int | None = None) -> Array:
        """Values by state, seen from one state or from the start."""
        return values @ self.start if origin is None else values[:, origin]

    def variance(self) -> Array:
        steps = self.totals(~self.targets)
        return self.at(self.totals((2 * steps - 1) * ~self.targets)) - self.at(steps) ** 2

    def steps_given(self, target: Mask) -> Array:
        chances = self.totals(target & self.targets)
        return self.at(self.totals(chances * ~self.targets)) / self.at(chances)

    def power(self, steps: int) -> Array:
        if steps < 2:
            return np.linalg.matrix_power(self.matrices, steps)
        if steps not in self._powers:
            self.budget.spend(self.matrices.size / 10)
            found = self.power(steps // 2) @ self.power(steps - steps // 2)
            if len(self._powers) > _KEPT_POWERS:
                self._powers.clear()
            self._powers[steps] = found
        return self._powers[steps]

    @cached_property
    def _limit(self) -> Array:
        """From each state, the long-run shares: a power of the chain that is seldom restarted."""
        shares = np.linalg.matrix_power(self._resolvent(self.matrices, _RESTART) * _RESTART, 4)
        return shares / shares.sum(axis=2, keepdims=True)

    @cached_property
    def shares(self) -> Array:
        return self.start @ self._limit

    def in_class(self, state: int) -> Array:
        return self._limit[:, state, state].clip(min=1 / _ENDLESS / 1e4)

    def class_chance(self, state: int) -> Array:
        return (self.in_class(state) > _NEVER) * self.shares[:, state] / self.in_class(state)

    @cached_property
    def spectrum(self) -> Array:
        self.budget.spend(20 * self.matrices.size)
        roots = np.linalg.eigvals(self.matrices)
        order = np.lexsort((-roots.real, -abs(roots).round(9)))
        return np.take_along_axis(roots, order, axis=1).real
