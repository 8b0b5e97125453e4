"""A parametric chain's answers as rational functions, by state elimination (Daws, 2004)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property

import numpy as np
from flint import acb, fmpq

from chancework.common.errors import Limit, TooLarge, WorkLimit
from chancework.markov.absorption.hitting import Hitting
from chancework.markov.chain import Chain, Mask
from chancework.markov.graph import communicating_classes, recurrent
from chancework.markov.parametric.rational_function import PRODUCT_WORK, RationalFunction

FORMULA_STATES = Limit(500, "states for formulas")
FORMULA_WORK = WorkLimit(400_000, PRODUCT_WORK.what)  # terms written
FORMULA_STEPS = Limit(200, "steps for a formula")
FORMULA_CLASS = Limit(
    12, "communicating states for the formula of an eigenvalue or `kemeny_constant`"
)
Vector = Mapping[int, RationalFunction]


class _Work:
    def __init__(self) -> None:
        self.terms = 0

    def add(
        self, vector: dict[int, RationalFunction], state: int, amount: RationalFunction
    ) -> None:
        vector[state] = vector[state] + amount if state in vector else amount
        self.terms = FORMULA_WORK.check(self.terms + 5 + vector[state].size)


class Formulas:
    """Each holds wherever the rows are distributions and none of their entries is zero.

    `spare` is a variable that no probability holds. An answer that is infinite is None.
    """

    def __init__(
        self,
        rows: Sequence[Vector],
        start: Vector,
        targets: Collection[int],
        spare: RationalFunction,
    ) -> None:
        FORMULA_STATES.check(len(rows))
        self.start, self.targets = start, targets
        self.rows, self.spare, self.zero, self.one = rows, spare, spare * 0, spare.lifted(1)
        evenly = [dict.fromkeys(row, fmpq(1, len(row))) for row in rows]
        self.shape = Chain.from_rows([""] * len(rows), evenly)
        self.closed = [
            members.tolist() for members in communicating_classes(self.shape, recurrent(self.shape))
        ]
        self._solved: dict[tuple[str, bytes, bool], Vector | TooLarge] = {}

    def between(self, source: int | None, targets: Collection[int] | None = None) -> "Formulas":
        """The same chain from another state, or to other targets."""
        other = copy(self)
        other.start = self.start if source is None else {source: self.one}
        other.targets = self.targets if targets is None else targets
        vars(other).pop("_anywhere", None)
        return other

    def _visits(self, start: Vector, inside: Mask, backward: bool = False) -> Vector:
        """The expected times on each state of `inside`, until the chain leaves it.

        If `backward`, `start` is a reward, and the answer its expected total from each state.
        """
        key = repr(start), inside.tobytes(), backward
        if key not in self._solved:
            try:
                states = np.flatnonzero(inside).tolist()
                self._solved[key] = self._eliminated(start, states, backward)
            except TooLarge as error:
                self._solved[key] = error
        if isinstance(found := self._solved[key], TooLarge):
            raise found
        return found

    def _eliminated(self, start: Vector, states: list[int], backward: bool) -> Vector:
        """x = start + xQ, or x = start + Qx, by taking out one state at a time."""
        work = _Work()
        rows: dict[int, dict[int, RationalFunction]] = {state: {} for state in states}
        for state in states:
            for to in filter(rows.__contains__, self.rows[state]):
                first, second = (to, state) if backward else (state, to)
                rows[first][second] = self.rows[state][to]
        arriving, removed = dict(start), []
        while rows:
            state = min(rows, key=lambda s: len(rows[s]))
            row = rows.pop(state)
            returns = 1 / (1 - row.pop(state, self.zero))
            into = {s: other.pop(state) * returns for s, other in rows.items() if state in other}
            direct = arriving.get(state, self.zero) * returns
            for to, probability in row.items():
                work.add(arriving, to, direct * probability)
                for source, share in into.items():
                    work.add(rows[source], to, share * probability)
            removed.append((state, direct, into))
        visits: dict[int, RationalFunction] = {}
        for state, direct, into in reversed(removed):
            visits[state] = direct
            for source, share in into.items():
                work.add(visits, state, visits[source] * share)
        return visits

    def _absorption(self) -> Hitting:
        evenly = dict.fromkeys(self.start, fmpq(1, len(self.start)))
        return Hitting(self.shape, self.targets, evenly)

    def hitting_probability(self, goals: Collection[int] | None = None) -> RationalFunction:
        """The probability that a target is reached, and that the first is one of the goals."""
        absorption = self._absorption()
        wanted = set(self.targets).intersection(self.targets if goals is None else goals)
        if not absorption.trapped.any() and wanted == set(self.targets):
            return self.one
        visits = self._visits(self.start, absorption.can_reach)
        later = (visits[s] * p for s in visits for to, p in self.rows[s].items() if to in wanted)
        return sum((p for s, p in self.start.items() if s in wanted), sum(later, self.zero))

    def expected_steps(self) -> RationalFunction | None:
        """The mean absorption time."""
        if (absorption := self._absorption()).trapped.any():
            return None
        return sum(self._visits(self.start, absorption.transient).values(), self.zero)

    @cached_property
    def _anywhere(self) -> Hitting:
        return Hitting(self.shape, self.targets, {}).from_anywhere

    def steps_from(self, state: int) -> RationalFunction | None:
        """`expected_steps` from one state. One elimination serves them all, if it is affordable."""
        if (sure := self._anywhere.almost_sure)[state]:
            with suppress(TooLarge):
                ones = dict.fromkeys(np.flatnonzero(sure).tolist(), self.one)
                return self._visits(ones, sure, backward=True)[state]
        return self.between(state).expected_steps()

    def probability_from(self, state: int) -> RationalFunction:
        """`hitting_probability` from one state, in the same way."""
        anywhere = self._anywhere
        if (unsure := anywhere.can_reach & ~anywhere.almost_sure)[state]:
            safe = anywhere.almost_sure | anywhere.targets
            with suppress(TooLarge):
                steps = {
                    source: sum((p for to, p in self.rows[source].items() if safe[to]), self.zero)
                    for source in np.flatnonzero(unsure).tolist()
                }
                return self._visits(steps, unsure, backward=True)[state]
        return self.between(state).hitting_probability()

    def steps_given(self, target: int) -> RationalFunction | None:
        """The mean absorption time, given that this target is the first reached."""
        inside = self._absorption().can_reach
        weighted = self._visits(self._visits(self.start, inside), inside)
        ends = (weighted[s] * self.rows[s][target] for s in weighted if target in self.rows[s])
        return sum(ends, self.zero) / self.hitting_probability([target])

    def expected_reward(self, reward: Vector) -> RationalFunction | None:
        """The expected total of a reward before a target is reached."""
        total = self.zero
        for state, amount in reward.items():
            if (visits := self.visits(state)) is None:
                return None
            total += visits * amount
        return total

    def mean_reward(self, reward: Vector) -> RationalFunction:
        """The long-run mean of a reward a step."""
        terms = (self.class_probability(s) * self.share_in_class(s) * r for s, r in reward.items())
        return sum(terms, self.zero)

    def reached_by(self, steps: int) -> RationalFunction:
        """The probability that a target is reached within so many steps."""
        targets, work = set(self.targets), _Work()
        left = {state: p for state, p in self.start.items() if state not in targets}
        for _ in range(FORMULA_STEPS.check(steps)):
            left = {s: p for s, p in self._step(left, work).items() if s not in targets}
        return 1 - sum(left.values(), self.zero)

    def reached_on(self, step: int) -> RationalFunction:
        """The probability that the first passage takes so many steps."""
        return self.reached_by(step) - (self.reached_by(step - 1) if step else self.zero)

    def variance(self) -> RationalFunction | None:
        """The variance of the absorption time."""
        if (mean := self.expected_steps()) is None:
            return None
        inside = self._absorption().transient
        pairs = sum(self._visits(self._visits(self.start, inside), inside).values(), self.zero)
        return 2 * pairs - mean - mean * mean

    def visits(self, state: int) -> RationalFunction | None:
        """The expected number of times on a state before a target is reached."""
        absorption = self._absorption()
        if (endless := absorption.trapped & recurrent(self.shape))[state]:
            return None
        return self._visits(self.start, absorption.transient & ~endless).get(state, self.zero)

    def _class_of(self, state: int) -> list[int]:
        return next((members for members in self.closed if state in members), [])

    def share_in_class(self, state: int) -> RationalFunction:
        """The state's entry in the stationary distribution of its class."""
        if not (members := self._class_of(state)):
            return self.zero
        tour = self._visits(self.rows[members[0]], self.shape.mask(members[1:]))
        return tour.get(state, self.one) / sum(tour.values(), self.one)

    def class_probability(self, state: int) -> RationalFunction:
        """The probability of ending in the closed class of this state."""
        if not (members := self._class_of(state)):
            return self.zero
        return self.between(None, sum(self.closed, [])).hitting_probability(members)

    def kemeny_constant(self) -> RationalFunction:
        """The trace of the fundamental matrix with state 0 as the target, less the mean time to
        that state from the stationary distribution."""
        states = range(1, FORMULA_CLASS.check(len(self.rows)))
        total = self.zero
        for state in states:
            visits = self._visits({state: self.one}, self.shape.mask(states))
            total += visits[state] - self.share_in_class(state) * sum(visits.values(), self.zero)
        return total

    def column_mean(self, state: int) -> RationalFunction:
        """The probability of this state one step after a uniform start."""
        return sum((row[state] for row in self.rows if state in row), self.zero) / len(self.rows)

    def _step(self, vector: Vector, work: _Work) -> dict[int, RationalFunction]:
        moved: dict[int, RationalFunction] = {}
        for state, share in vector.items():
            for to, probability in self.rows[state].items():
                work.add(moved, to, share * probability)
        return moved

    def after(self, steps: int, state: int) -> RationalFunction:
        """The probability of this state after so many steps."""
        start, work = self.start, _Work()
        for _ in range(FORMULA_STEPS.check(steps)):
            start = self._step(start, work)
        return start.get(state, self.zero)

    def _characteristic(self, members: list[int]) -> RationalFunction:
        """The class's characteristic polynomial in `spare`, by the Faddeev-LeVerrier algorithm."""
        work, polynomial = _Work(), self.one
        matrix = {state: {state: self.one} for state in members}
        for order in range(1, len(members) + 1):
            moved = ((state, self._step(row, work)) for state, row in matrix.items())
            matrix = {s: {to: p for to, p in row.items() if to in members} for s, row in moved}
            coefficient = sum((matrix[s].get(s, self.zero) for s in members), self.zero) / -order
            polynomial = polynomial * self.spare + coefficient
            for state in members:
                work.add(matrix[state], state, coefficient)
        return polynomial

    @cached_property
    def _root_factors(self) -> list[list[RationalFunction]]:
        """The characteristic polynomial's factors of degree 1 or 2, as their coefficients."""
        last, found = len(self.spare.numerator.degrees()) - 1, []
        for members in communicating_classes(self.shape):
            if len(members) > FORMULA_CLASS.most:
                continue
            try:
                factors = self._characteristic(members.tolist()).numerator.factor()[1]
            except TooLarge:
                continue
            for factor, times in factors:
                if 1 <= (degree := int(factor.degrees()[last])) <= 2:
                    slope = factor.derivative(last)
                    parts = [factor, slope, slope.derivative(last) // 2][: degree + 1]
                    found += [
                        [RationalFunction(p.subs({last: 0}), self.one.numerator) for p in parts]
                    ] * times
        return sorted(found, key=len)

    def eigenvalues(
        self, names: Sequence[str], values: Sequence[fmpq]
    ) -> Iterator[tuple[str, acb]]:
        """Those that need a square root at most: each as written, and at these values."""
        for *lower, leading in self._root_factors:
            if not leading.at(values):
                continue
            middle = -lower[-1] / leading / len(lower)
            if len(lower) == 1:
                yield middle.written(names), acb(middle.at(values))
                continue
            square = middle * middle - lower[0] / leading
            for sign, direction in (("+", 1), ("-", -1)):
                text = f"{middle.written(names)} {sign} sqrt({square.written(names)})"
                root = middle.at(values) + direction * acb(square.at(values)).sqrt()
                yield text.removeprefix("0 ").removeprefix("+ "), root
