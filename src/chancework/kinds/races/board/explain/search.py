"""The variants of a dice board that an audit searches, family by family."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import get_args

import numpy as np

from chancework.common.errors import InputError
from chancework.kinds.races.board.explain.batch import Rolls, screen
from chancework.kinds.races.board.explain.edits import Block, as_patch, double_edits, unedited
from chancework.kinds.races.board.explain.sieve import Sieve, can_sieve
from chancework.kinds.races.board.patches import patched, plain_sides
from chancework.kinds.races.board.rules import BoardRules, Finish
from chancework.kinds.races.screen import Target, can_screen
from chancework.kinds.variations import (
    NO_SCREEN,
    OUT_OF_WORK,
    Budget,
    OutOfWork,
    Patch,
    Screened,
    Variant,
)
from chancework.markov.chain import Array

EDITED_SQUARES, SCREENED_MOVES = 600, 200_000
WORK, MOST_PASSED = 3e9, 30_000
STARTS, SIDES = 100, 20
_BATCH_CELLS, _WORK_PER_MOVE = 60_000, 200
Blocks = Callable[[BoardRules, bool | None], Iterator[Block]]


def other_finishes(rules: BoardRules) -> list[Patch]:
    """A patch for each other finish rule."""
    return [{"finish": finish} for finish in get_args(Finish) if finish != rules.finish]


def other_dice(rules: BoardRules) -> list[Patch]:
    """A patch for each other plain die."""
    own = plain_sides(rules)
    return [{"die": sides} for sides in range(1, SIDES + 1) if sides != own]


def _distance(rules: BoardRules, patch: Patch) -> int:
    """How many squares the ends of the jumps have moved. A jump is seldom made up from nothing."""
    moved = patch.get("jumps", {})
    gone = [(int(s), rules.jumps[int(s)]) for s in moved if int(s) in rules.jumps]
    come = [(int(start), end) for start, end in moved.items() if end is not None]
    ways = ([abs(a - c) + abs(b - d) for a, b in gone] for c, d in come)
    return sum(min(way, default=2 * rules.squares) for way in ways) or 2


class BoardSearch:
    """The screens of one group of figures. They share a budget of work.

    The targets are facts of each variant once the patch `under` is laid over it.
    """

    def __init__(
        self, rules: BoardRules, targets: Sequence[Target], misses: Sequence[float], under: Patch
    ) -> None:
        self.rules, self.targets, self.misses, self.under = rules, targets, misses, under
        self.budget = Budget(WORK)
        self.screenable = any(can_screen(target, rules.squares) for target in targets)
        self.small = rules.squares * len(rules.totals) <= SCREENED_MOVES

    def keys(self, patches: Iterable[Patch]) -> Screened:
        return self._each(self._board, patches)

    def starts(self, patches: Iterable[Patch]) -> Screened:
        """Other starts, under each of the patches."""
        return self._each(self._starts, patches)

    def jumps(self, blocks: Blocks, patches: Iterable[Patch]) -> Screened:
        """Edits to the jumps, under each of the patches."""
        found = self._each(partial(self._edit, blocks), patches, EDITED_SQUARES)
        found.passed.sort(key=lambda variant: _distance(self.rules, variant.patch))
        return found

    def _each(
        self,
        attempt: Callable[[Patch, Screened], None],
        patches: Iterable[Patch],
        most_squares: float = math.inf,
    ) -> Screened:
        if not self.small or self.rules.squares > most_squares:
            return Screened(cut_short="the board is too large")
        if not self.screenable:
            return Screened(cut_short=NO_SCREEN)
        found = Screened()
        try:
            for patch in patches:
                with suppress(InputError):  # such as a die that never rolls a total of `enter_on`
                    attempt(patch, found)
        except OutOfWork:
            found.cut_short = OUT_OF_WORK
        return found

    def _board(self, patch: Patch, found: Screened) -> None:
        rolls = self._rolls(patch)
        self._play(rolls, patch, unedited(rolls.rules), found)
        found.tried += 1

    def _starts(self, patch: Patch, found: Screened) -> None:
        rolls = self._rolls(patch)
        rules = rolls.rules
        # The start stops a move back, and `enter_on` holds there. Elsewhere the moves are shared.
        shared = rules.squares + 1 - (max(rules.totals) if rules.finish == "bounce" else 0)
        if rules.enter_on or min(rules.totals) < 0 or rules.start > shared:
            shared = -1
        starts = np.setdiff1d(np.arange(min(rules.squares, STARTS)), rules.start)
        alike = starts[starts <= shared]
        edits = unedited(rules).repeat(len(alike), axis=0)
        kept, values = screen(rolls, edits, self.targets, self.budget, alike)
        for start, row in zip(alike[kept].tolist(), values, strict=True):
            found.passed.append(Variant(patch | {"start": start}, values=row))
        found.tried += len(alike)
        for start in starts[starts > shared].tolist():
            self._board(patch | {"start": start}, found)

    def _rolls(self, patch: Patch) -> Rolls:
        rules = patched(self.rules, patch)
        rules = patched(rules, self.under) if self.under else rules
        self.budget.spend(_WORK_PER_MOVE * rules.squares * len(rules.totals))
        return Rolls(rules)

    def _edit(self, blocks: Blocks, patch: Patch, found: Screened) -> None:
        rolls = self._rolls(patch)
        rules = rolls.rules
        sieve = Sieve(rolls, self.targets, self.misses) if can_sieve(rules) else None
        if blocks is double_edits:
            boards = math.comb(len(rules.jumps), 2) * (2 * rules.squares) ** 2
            if boards * (4 if sieve and sieve.probes else 20 * rules.squares) > self.budget.left:
                found.cut_short = "they are too many for the budget of work"
                return
        joined = True if "chain_jumps" in patch else False if rules.chain_jumps is None else None
        waiting, tried = [unedited(rules)[:0]], 0
        for block in blocks(rules, joined):
            self.budget.spend(block.valid.size + 10 * rules.squares + 20_000)
            waiting.append(
                block.chosen(sieve.passing(block, self.budget) if sieve else block.valid)
            )
            tried += int(block.valid.sum())
            if sum(map(len, waiting)) * rules.squares > _BATCH_CELLS:
                self._play(rolls, patch, np.concatenate(waiting), found)
                found.tried += tried
                waiting, tried = [unedited(rules)[:0]], 0
        self._play(rolls, patch, np.concatenate(waiting), found)
        found.tried += tried

    def _play(self, rolls: Rolls, patch: Patch, edits: Array, found: Screened) -> None:
        size = 1 + _BATCH_CELLS // rolls.rules.squares
        for first in range(0, len(edits), size):
            some = edits[first : first + size]
            kept, values = screen(rolls, some, self.targets, self.budget)
            for edit, row in zip(some[kept].tolist(), values, strict=True):
                found.passed.append(Variant(patch | as_patch(rolls.rules, edit), values=row))
            if len(found.passed) > MOST_PASSED:
                raise OutOfWork
