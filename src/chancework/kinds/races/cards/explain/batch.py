"""Many card boards of one length, followed turn by turn together in floating point."""

from collections.abc import Sequence

import numpy as np

from chancework.kinds.races.cards.rules import CardRules
from chancework.kinds.races.cards.simulation import Dealer
from chancework.kinds.races.rules import waits
from chancework.markov.chain import Array


class Batch:
    """The boards' chains are the blocks of one sparse matrix, with a column for each state left."""

    def __init__(self, boards: Sequence[CardRules], origin: int | None) -> None:
        from scipy.sparse import csc_array

        self.goal, self.turn, self.products = boards[0].goal, 0, 0
        tables = [Dealer(rules).following for rules in boards]
        sizes = np.array([len(table) for table in tables])
        firsts, self.states = sizes.cumsum() - sizes, int(sizes.max())
        cards = np.repeat([table.shape[1] for table in tables], sizes)
        moves = (
            np.concatenate([np.tile(_draws(b), n) for b, n in zip(boards, sizes, strict=True)]),
            np.concatenate([t.ravel() + first for t, first in zip(tables, firsts, strict=True)]),
            np.concatenate([[0], cards.cumsum()]),
        )
        self._moves = csc_array(moves, shape=(sizes.sum(),) * 2)
        self._board = np.repeat(np.arange(len(boards)), sizes)
        self._space = np.concatenate([_spaces(rules) for rules in boards])
        self._chances = np.zeros(sizes.sum())
        self._chances[firsts + [_resting(rules, origin or 0) for rules in boards]] = 1
        self._count = len(boards)

    @property
    def standing(self) -> Array:
        cells = self._space * self._count + self._board
        shape = self.goal + 1, self._count
        return np.bincount(cells, self._chances, shape[0] * shape[1]).reshape(shape)

    def play_turn(self) -> Array:
        self.turn, self.products = self.turn + 1, self.products + 1
        self._chances = self._moves @ self._chances
        at_goal = self._space == self.goal
        finished = self._chances[at_goal]
        self._chances[at_goal] = 0
        return finished

    def keep(self, races: Array) -> None:
        states = np.flatnonzero(races[self._board])
        self._moves = self._moves[:, states][states]
        self._board = (races.cumsum() - 1)[self._board[states]]
        self._space, self._chances = self._space[states], self._chances[states]
        self._count = int(races.sum())


def _draws(rules: CardRules) -> Array:
    return np.array([card.copies for card in rules.cards]) / rules.deck_size


def _spaces(rules: CardRules) -> Array:
    return np.array([*range(rules.goal + 1), *(space for space, _ in waits(rules.lose_turns))])


def _resting(rules: CardRules, space: int) -> int:
    """A shortcut's start counts as its end, unless a player can rest there."""
    return space if space in rules.landings.values() else rules.landings.get(space, space)
