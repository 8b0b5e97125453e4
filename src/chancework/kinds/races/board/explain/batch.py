"""Many boards that differ only in their jumps, followed turn by turn together in floating point."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from chancework.kinds.races.board.explain.edits import landing_table
from chancework.kinds.races.board.model import after_roll
from chancework.kinds.races.board.patches import patched
from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.races.screen import Target, screen_races
from chancework.kinds.variations import Budget
from chancework.markov.chain import Array

_NEGLIGIBLE = 1e-12  # the share of a turn's players who may still be rolling when it is cut off


class Roll(NamedTuple):
    """Some totals of the dice before any jump: `moved[to, from]`, and the blocked probability."""

    moved: Any
    blocked: Array


class Rolls:
    """The rolls that end a turn and those that give another."""

    def __init__(self, rules: BoardRules) -> None:
        self.rules = rules
        self._bare = patched(rules, {"jumps": dict.fromkeys(map(str, rules.jumps))})

    @cached_property
    def last(self) -> Roll:
        return self._roll([t for t in self.rules.totals if t not in self.rules.roll_again])

    @cached_property
    def again(self) -> Roll:
        return self._roll([t for t in self.rules.totals if t in self.rules.roll_again])

    @cached_property
    def dense(self) -> Array:
        """The moves of `last`, from a row's square to a column's."""
        return self.last.moved.T.toarray()

    def _roll(self, totals: list[int]) -> Roll:
        from scipy.sparse import csr_array

        size = self.rules.squares + 1
        # A blocked roll is entered in an extra row.
        reached = [after_roll(self._bare, s, total) for total in totals for s in range(size - 1)]
        rows = np.array([size if square is None else square for square in reached], int)
        chances = np.repeat([float(self.rules.probabilities[total]) for total in totals], size - 1)
        columns = np.tile(np.arange(size - 1), len(totals))
        both = csr_array((chances, (rows, columns)), shape=(size + 1, size))
        return Roll(both[:size], both[size:].toarray().T)


class Batch:
    """Arrays have a row for each square and a column for each board.

    `standing` is the probability to be on each square, without those who have finished.
    """

    def __init__(self, rolls: Rolls, landings: Array, origins: Array | int) -> None:
        self.rolls, self.rules, self.landings = rolls, rolls.rules, landings
        self.free = np.zeros(landings.shape)
        self.free[origins, np.arange(landings.shape[1])] = 1
        self.held: list[tuple[int, int, Array]] = []  # turn of release, square, chances
        self.turn = self.products = 0
        self.states = len(landings) + sum(self.rules.lose_turns.values())
        self._index()

    def _index(self) -> None:
        boards = self.landings.shape[1]
        self._cells = (self.landings * boards + np.arange(boards)).ravel()
        self._forfeits = self._forfeit_chances() if self.rules.forfeit_on_roll else None

    def keep(self, boards: Array) -> None:
        self.landings, self.free = (a.compress(boards, axis=1) for a in (self.landings, self.free))
        self.held = [(turn, square, chances[boards]) for turn, square, chances in self.held]
        self._index()

    @property
    def standing(self) -> Array:
        standing = self.free.copy() if self.held else self.free
        for _, square, chances in self.held:
            standing[square] += chances
        return standing

    def play_turn(self) -> Array:
        """The probability that each game ends on this turn."""
        self.turn += 1
        rules, last = self.rules, self.rolls.last
        unmoved, moved, finished = self._before_last_roll()
        arrived = self._landed(last, unmoved if moved is None else unmoved + moved)
        if moved is not None:
            arrived += last.blocked * moved
        finished = finished + arrived[-1]
        arrived[-1] = 0
        for square, lost in rules.lose_turns.items():
            self.held.append((self.turn + lost, square, arrived[square].copy()))
            arrived[square] = 0
        blocked = np.flatnonzero(last.blocked)
        arrived[blocked] += last.blocked[blocked] * unmoved[blocked]
        if self._forfeits is not None:
            arrived += self._forfeits * self.free
        for turn, square, chances in self.held:
            if turn == self.turn:
                arrived[square] += chances
        self.free, self.held = arrived, [entry for entry in self.held if entry[0] > self.turn]
        return finished

    def _landed(self, roll: Roll, chances: Array) -> Array:
        self.products += 1
        arrivals = (roll.moved @ chances).ravel()
        return np.bincount(self._cells, arrivals, len(arrivals)).reshape(chances.shape)

    def _before_last_roll(self) -> tuple[Array, Array | None, Array | float]:
        """The expected rolls from each square before and after a first move, and early wins."""
        if not self.rules.roll_again:
            return self.free, None, 0.0
        again, cut_off = self.rolls.again, _NEGLIGIBLE * self.free.sum()
        unmoved, moved = self.free, np.zeros_like(self.free)
        all_unmoved, all_moved, finished = unmoved.copy(), moved.copy(), np.zeros_like(moved[0])
        for number in count(1):
            rolling = unmoved + moved
            if number == self.rules.forfeit_on_roll or rolling.sum() <= cut_off:
                break
            moved = again.blocked * moved + self._landed(again, rolling)
            unmoved = again.blocked * unmoved
            finished += moved[-1]
            moved[-1] = 0
            all_unmoved += unmoved
            all_moved += moved
            self.products += 1
        return all_unmoved, all_moved, finished

    def _forfeit_chances(self) -> Array:
        """By the square on which the turn begins."""
        again = self.rolls.again
        once = again.blocked + again.moved.sum(axis=0)[:, None]
        chances = np.broadcast_to(once, self.landings.shape)
        for _ in range((self.rules.forfeit_on_roll or 1) - 1):
            later = np.take_along_axis(chances, self.landings, axis=0)
            chances = again.blocked * chances + again.moved.T @ later
        return chances


def screen(
    rolls: Rolls,
    edits: Array,
    targets: Sequence[Target],
    budget: Budget,
    starts: Array | None = None,
) -> tuple[Array, Array]:
    """The numbers of the rows of `edits` that may meet all targets, and their values or NaN.

    `starts` gives each board a start of its own, which must not change how a roll moves.
    """
    own = np.full(len(edits), rolls.rules.start) if starts is None else starts
    landings, playable = landing_table(rolls.rules, edits)

    def batch_of(boards: Array, origin: int | None) -> Batch:
        return Batch(rolls, landings.take(boards, 1), own[boards] if origin is None else origin)

    return screen_races(batch_of, playable, rolls.rules.squares, targets, budget)
