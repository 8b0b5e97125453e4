"""The moments of a game's length on a board with extra rolls, from single rolls and not turns.

A turn of any number of rolls can end almost anywhere, so the matrix of turns is dense. The matrix
of rolls is as sparse as that of a plain board, and is solved exactly to the same size.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from flint import fmpq, fmpz_mat

from chancework.common.memo import remembered
from chancework.common.precision import precision
from chancework.kinds.races.board.model import STEPPED_SQUARES, Rolling, rolls_from
from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.races.rules import standings
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.absorption.generating_function import GeneratingFunction
from chancework.markov.chain import Chain, Distribution
from chancework.markov.explore import explore
from chancework.markov.linear.solution import Solution
from chancework.markov.reals import Real
from chancework.model.model import Model

_DETERMINANT_SQUARES = 400


class _RollsAsTurns(Absorption):
    """The chain of rolls, in which a roll that ends a turn has that turn as its reward."""

    def __init__(self, chain: Chain, rules: BoardRules, start: Distribution) -> None:
        super().__init__(chain, [rules.squares], start)
        self._rules = rules

    def starting(self, start: Distribution) -> Absorption:
        return _RollsAsTurns(self.chain, self._rules, start)

    def _endings(self, state: int) -> Iterator[tuple[int, int, fmpq]]:
        """The rolls that end a turn: the square, the turns that this costs, and the probability."""
        for after, again, probability in rolls_from(self._rules, self.chain.states[state]):
            if not again or after.square == self._rules.squares:
                yield after.square, 1 + after.lost, probability

    @cached_property
    def steps(self) -> Solution:
        sure = np.flatnonzero(self.almost_sure).tolist()
        return self.rewards(
            {s: sum((n * p for _, n, p in self._endings(s)), fmpq(0)) for s in sure}
        )

    @remembered
    @precision()
    def variance(self) -> Real | float:
        """A roll that costs r turns, with m more to come, adds r² + 2rm to the second moment."""
        if isinstance(mean := self.expected_steps(), float):
            return mean
        ways, steps = sum(self._rules.totals.values()), self.steps
        numerators, radii = np.zeros(len(self.chain), object), np.zeros(len(self.chain))
        for state in np.flatnonzero(self.almost_sure).tolist():
            for square, cost, probability in self._endings(state):
                gain = cost * int(steps.denominator) + 2 * steps.numerators[square]
                numerators[state] += gain * cost * int((probability * ways).p)
                if steps.radii is not None:
                    radii[state] += 2 * cost * float(probability) * steps.radii[square]
        is_exact = steps.radii is None
        gains = Solution(
            steps.inside, numerators, steps.denominator * ways, None if is_exact else radii
        )
        return self.expected_visits.dot(gains) - mean * mean


@dataclass(frozen=True, eq=False, kw_only=True)
class FreeRolls(Model):
    """The model of such a board, whose moments need no matrix of turns."""

    rules: BoardRules

    @cached_property
    def moments(self) -> Absorption:
        rules = self.rules
        goal = STEPPED_SQUARES.check(rules.squares)

        def step(before: Rolling) -> Iterator[tuple[Rolling, fmpq]]:
            for after, again, probability in rolls_from(rules, before):
                yield after if again and after.square < goal else Rolling(after.square), probability

        chain = replace(explore(map(Rolling, range(goal + 1)), step), exact=rules.exact)
        return _RollsAsTurns(chain, rules, self.start)

    @cached_property
    def absorption(self) -> Absorption:
        return _WholeTurns(self)

    @cached_property
    def generating_function(self) -> GeneratingFunction:
        return GeneratingFunction(self.absorption, determinant_scale(self.rules))


class _WholeTurns(Absorption):
    """The chain of turns, whose expected times are taken from the chain of rolls."""

    def __init__(self, model: FreeRolls) -> None:
        super().__init__(model.chain, model.targets, model.start)
        self._model, self._rules = model, model.rules

    @cached_property
    def steps(self) -> Solution:
        steps, sure = self._model.moments.steps, self.almost_sure
        square, lost = np.array(standings(self._rules.squares, self._rules.lose_turns)).T
        waited = lost.astype(object) * int(steps.denominator)
        numerators = np.where(sure, steps.numerators[square] + waited, 0)
        radii = None if steps.radii is None else steps.radii[square]
        return replace(steps, inside=sure, numerators=numerators, radii=radii, sharper=None)

    def variance(self) -> Real | float:
        return self._model.moments.variance()


def determinant_scale(rules: BoardRules) -> int | None:
    """A short number that clears the denominators of any determinant of the matrix of turns.

    They all come from one determinant: that of I - A, for the extra rolls A.
    """
    if rules.squares > _DETERMINANT_SQUARES:
        return None
    ways = sum(rules.totals.values())
    arrived = [Rolling(*entry) for entry in rules.lose_turns.items() if entry[1]]
    place = {state: i for i, state in enumerate([*map(Rolling, range(rules.squares)), *arrived])}
    matrix = fmpz_mat(len(place), len(place))
    for before, row in place.items():
        matrix[row, row] = ways
        for after, again, probability in rolls_from(rules, before):
            if again and after in place:
                matrix[row, place[after]] -= (probability * ways).p
    return int(matrix.det())
