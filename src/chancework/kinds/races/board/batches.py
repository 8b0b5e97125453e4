"""Boards that differ only in their jumps and their start, as one batch."""

from collections.abc import Iterable

import numpy as np

from chancework.common.errors import TooLarge
from chancework.kinds.edits import Batch, Edit, Patch, Step
from chancework.kinds.races.board.jump_blocks import JumpBlock, jump_table
from chancework.kinds.races.board.rolls import Rolls
from chancework.kinds.races.board.rules import BoardRules
from chancework.markov.chain import Array, Mask

_WORK_PER_MOVE, _MOST_WORK = 200, 6e9
_LEAK = 1e-14  # keeps a matrix with a trap invertible


class Boards(Batch):
    """The rules are those that `patch` leads to. Without `blocks`, the jumps stay as they are.

    Each of the `starts` must leave the moves as they are under the rules' own.
    """

    def __init__(self, rules: BoardRules, patch: Patch, starts: list[int] | None = None) -> None:
        self.rules, self.patch, self.rolls = rules, patch, Rolls(rules)
        self.starts = [rules.start] if starts is None else starts
        self.blocks: Iterable[JumpBlock] | None = None
        self.squares = np.array([*range(rules.squares + 1), *(s for s, _ in self.rolls.waiting)])
        states = np.arange(len(self.squares))
        self.start, self.targets = 1.0 * (states == rules.start), states == rules.squares
        self.work = _WORK_PER_MOVE * rules.squares * len(rules.totals)

    def parts(self) -> Iterable[Array | JumpBlock]:
        if self.blocks is None:
            return [np.array([[start, *[self.rules.squares] * 6] for start in self.starts])]
        return self.blocks if self.rolls.is_one_roll else (b.rows(b.valid) for b in self.blocks)

    def edit(self, row: list[int]) -> Edit:
        """Its distance is how far the ends of jumps have moved. A jump is seldom made up."""
        goal, own = self.rules.squares, self.rules.jumps
        ends = dict.fromkeys(row[1:3]) | dict(zip(row[3:5], row[5:], strict=True))
        jumps = {s: end for s, end in sorted(ends.items()) if s != goal and own.get(s) != end}
        gone = [(start, own[start]) for start in jumps if start in own]
        come = [(start, end) for start, end in jumps.items() if end is not None]
        moves = ([abs(a - c) + abs(b - d) for a, b in gone] for c, d in come)
        patch = self.patch | ({"jumps": {str(s): end for s, end in jumps.items()}} if jumps else {})
        patch |= {"start": row[0]} if row[0] != self.rules.start else {}
        return Edit(patch, sum(min(move, default=2 * goal) for move in moves) or 2)

    def origins(self, rows: Array, square: int | None) -> Array | int:
        return rows[:, 0] if square is None else square

    def step(self, rows: Array) -> Step:
        return self.rolls.step(self._landings(rows))

    def playable(self, rows: Array) -> Mask:
        """Jumps that go on must not go round in a circle."""
        if not self.rules.chain_jumps:
            return super().playable(rows)
        rests = self._landings(rows)
        return (np.take_along_axis(jump_table(self.rules, rows), rests, 0) == rests).all(axis=0)

    def mean_turns(self, rows: Array) -> Array:
        """Of each board from its whole matrix, and huge where a game may not end."""
        means, states = np.full(len(rows), np.inf), np.eye(len(self.start))
        for number in np.flatnonzero(self.playable(rows)):
            matrix, products = self.step(rows[[number] * len(states)])(states)
            if len(rows) * (products + len(matrix) / 20) * matrix.size > _MOST_WORK:
                raise TooLarge("with these rules the board is too large to try every jump")
            visits = np.linalg.solve((1 + _LEAK) * states - matrix, self.start)
            means[number] = visits[~self.targets].sum()
        return means

    def _landings(self, rows: Array) -> Array:
        rests = jump_table(self.rules, rows)
        for _ in range((len(self.rules.jumps) + 1).bit_length() * bool(self.rules.chain_jumps)):
            rests = np.take_along_axis(rests, rests, axis=0)
        return rests
