"""A turn on many boards that differ only in their jumps, in floating point."""

from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from chancework.kinds.edits import Step
from chancework.kinds.races.board.model import after_rolls
from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.races.rules import waits
from chancework.markov.chain import Array

_NEGLIGIBLE = 1e-12  # the share of a turn's players who may still be rolling when it is cut off


class Roll(NamedTuple):
    """Some totals of the dice before any jump: `moved[to, from]`, and the blocked probability."""

    moved: Any
    blocked: Array


class Rolls:
    """The rolls that end a turn, and those that give another. States are as in the chain."""

    def __init__(self, rules: BoardRules) -> None:
        self.rules, self.size, self.waiting = rules, rules.squares + 1, waits(rules.lose_turns)
        self.is_one_roll = not rules.roll_again and not self.waiting

    @cached_property
    def last(self) -> Roll:
        return self._roll(again=False)

    @cached_property
    def again(self) -> Roll:
        return self._roll(again=True)

    @cached_property
    def dense(self) -> Array:
        """The moves of `last`, from a row's square to a column's."""
        return self.last.moved.T.toarray()

    def _roll(self, again: bool) -> Roll:
        from scipy.sparse import csr_array

        size, probabilities = self.size, self.rules.probabilities
        chosen = [(total in self.rules.roll_again) == again for total in probabilities]
        # A roll that moves is entered a whole board further down than one that is blocked.
        reached = after_rolls(self.rules, np.arange(size) + size)[:-1, chosen]
        chances = np.tile(np.array([*map(float, probabilities.values())])[chosen], size - 1)
        entries = reached.ravel(), np.arange(size - 1).repeat(sum(chosen))
        both = csr_array((chances, entries), shape=(2 * size, size))
        return Roll(both[size:], both.diagonal()[:, None])

    def step(self, landings: Array) -> Step:
        """`landings` says where an arrival on each square comes to rest, on each board."""
        size, last, boards = self.size, self.last, landings.shape[1]
        cells, blocked = (landings * boards + np.arange(boards)).ravel(), last.blocked.nonzero()[0]
        forfeits = self._forfeit_chances(landings) if self.rules.forfeit_on_roll else None

        def turn(standing: Array) -> tuple[Array, float]:
            unmoved = free = standing[:size]
            if self.rules.roll_again:
                unmoved, moved, products = self._before_last_roll(free, cells)
                arrived = _landed(last, unmoved + moved, cells) + last.blocked * moved
                arrived[-1] += moved[-1]
            else:
                arrived, products = _landed(last, free, cells), 1
            if self.waiting:
                arrived = self._served @ np.vstack([arrived, standing[size:]])
            arrived[blocked] += last.blocked[blocked] * unmoved[blocked]
            if forfeits is not None:
                arrived[:size] += forfeits * free
            return arrived, products

        return turn

    @cached_property
    def _served(self) -> Any:
        """It takes an arrival to the turns that it loses, and a lost turn off those who wait."""
        from scipy.sparse import csc_array

        number = {standing: self.size + n for n, standing in enumerate(self.waiting)}
        arriving = ((square, self.rules.lose_turns.get(square, 0)) for square in range(self.size))
        later = [*arriving, *((square, left - 1) for square, left in self.waiting)]
        states = [number.get(standing, standing[0]) for standing in later]
        return csc_array((np.ones(len(later)), states, range(len(later) + 1)), (len(later),) * 2)

    def _before_last_roll(self, free: Array, cells: Array) -> tuple[Array, Array, int]:
        """The expected visits to each square before and after a first move, and the products."""
        again, cut_off = self.again, _NEGLIGIBLE * free.sum()
        unmoved, moved = free, np.zeros_like(free)
        all_unmoved, all_moved = unmoved.copy(), moved.copy()
        for number in count(1):
            rolling = unmoved + moved
            if number == self.rules.forfeit_on_roll or rolling[:-1].sum() <= cut_off:
                break
            moved = again.blocked * moved + _landed(again, rolling, cells)
            unmoved = again.blocked * unmoved
            all_unmoved += unmoved
            all_moved += moved
        return all_unmoved, all_moved, 2 * number - 1

    def _forfeit_chances(self, landings: Array) -> Array:
        """By the square on which the turn begins."""
        again, chances = self.again, np.ones(landings.shape)
        for _ in range(self.rules.forfeit_on_roll or 0):
            later = np.take_along_axis(chances, landings, axis=0)
            chances = again.blocked * chances + again.moved.T @ later
        return chances


def _landed(roll: Roll, chances: Array, cells: Array) -> Array:
    arrivals = (roll.moved @ chances).ravel()
    return np.bincount(cells, arrivals, len(arrivals)).reshape(chances.shape)
