"""The floating-point filter: it rules out the variants of a batch that cannot meet the windows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from chancework.kinds.edits import Batch, Editor
from chancework.markov.chain import Array, Mask
from chancework.search.estimates import MOST_TURNS, AtTurn, Total, estimate_of
from chancework.search.sieve import Sieve
from chancework.search.stack import Stack
from chancework.search.turns import Tail, Turns
from chancework.search.windows import (
    OUT_OF_WORK,
    TOLERANCE,
    Budget,
    CutShort,
    Sifted,
    Window,
    reaches,
)

Estimates = dict[int, Any]  # by the number of the window
_MOST_PASSED, _MOST_ORIGINS, _FIRST_CHECK = 30_000, 3, 16
_FOLLOWED_CELLS, _DENSE_CELLS = 60_000, 400_000  # of the variants that are taken together


class Filter:
    """Values have a row for each variant and a column for each window, with NaN for unknown.

    Of facts about several games, it takes those about the game of the worst miss. `editor` makes
    the batches of that game, and `asked` has the facts that can be estimated, by window.
    """

    def __init__(self, editor: Editor[Any], windows: Sequence[Window]) -> None:
        self.windows, self.bounds = windows, np.array([window[1:] for window in windows])
        self.misses = [one.miss(complex(editor.game.fact(one.fact)).real) for one in windows]
        self.worst_first = sorted(range(len(windows)), key=lambda n: -self.misses[n])
        own = editor.unedited()
        self.dense = bool(own and own.dense)
        asked = {n: editor.asked(windows[n].fact) for n in self.worst_first if own}
        usable = {n: one for n, one in asked.items() if own and one and estimate_of(one, own)}
        under = next((one.under for one in usable.values()), None)
        self.asked = {n: one for n, one in usable.items() if one.under == under}
        self.editor = type(editor)(editor.game, under) if under else editor

    def _estimates(self, batch: Batch) -> Estimates:
        return {n: e for n, one in self.asked.items() if (e := estimate_of(one, batch))}

    def sift(self, batch: Batch, budget: Budget, found: Sifted) -> None:
        """Add the variants that pass. Those that the sieve lets through are tested together."""
        budget.spend(batch.work)
        wanted = [(e, self.windows[n], self.misses[n]) for n, e in self._estimates(batch).items()]
        waiting: list[Array] = []
        for tried, rows in Sieve(batch, wanted).passing(budget):
            found.tried += tried - len(rows)
            waiting.append(rows)
            if sum(map(len, waiting)) * len(batch.targets) > _FOLLOWED_CELLS:
                self._test(batch, np.concatenate(waiting), budget, found)
                waiting.clear()
        if waiting:
            self._test(batch, np.concatenate(waiting), budget, found)

    def _test(self, batch: Batch, rows: Array, budget: Budget, found: Sifted) -> None:
        most = 1 + _FOLLOWED_CELLS // len(batch.targets)
        for some in (rows[first : first + most] for first in range(0, len(rows), most)):
            playable = some[batch.playable(some)]
            if batch.dense:
                values = self.solved(batch, playable, budget)
                kept = reaches(values, values, *self.bounds.T).all(axis=1)
            else:
                values, kept = self._followed(batch, playable, budget)
            found.tried += len(some)
            found.add(map(batch.edit, playable[kept].tolist()), values[kept])
            if len(found.passed) > _MOST_PASSED:
                raise CutShort(OUT_OF_WORK)

    def solved(self, batch: Batch, rows: Array, budget: Budget) -> Array:
        """The values of all these variants of a dense batch."""
        values, estimates = np.full((len(rows), len(self.windows)), np.nan), self._estimates(batch)
        cells = len(batch.targets) ** 2
        budget.spend(len(rows) * cells * len(estimates) / 10)
        for first in range(0, len(rows), most := 1 + _DENSE_CELLS // cells):
            some = slice(first, first + most)
            stack = Stack(batch.matrices(rows[some]), batch.start, batch.targets, budget)
            for number, estimate in estimates.items():
                values[some, number] = estimate.solved(stack)
        return values

    def _followed(self, batch: Batch, rows: Array, budget: Budget) -> tuple[Array, Array]:
        """The values, and the numbers of the rows that pass."""
        by_origin: dict[int | None, Estimates] = {}
        for number, estimate in sorted(self._estimates(batch).items()):
            by_origin.setdefault(estimate.origin, {})[number] = estimate
        values, alive = np.full((len(rows), len(self.windows)), np.nan), np.arange(len(rows))
        for origin, estimates in list(by_origin.items())[:_MOST_ORIGINS]:
            if len(alive):
                counted = any(isinstance(one, Total) for one in estimates.values())
                turns = Turns(batch, rows[alive], origin, counted, budget)
                alive = self._follow(turns, estimates, values, alive)
        return values, alive

    def _follow(self, turns: Turns, estimates: Estimates, values: Array, alive: Array) -> Array:
        """Fill in the values, and drop each variant at the first window that it misses."""
        due: dict[int | None, list[int]] = {}
        for number, estimate in estimates.items():
            due.setdefault(estimate.turn if isinstance(estimate, AtTurn) else None, []).append(
                number
            )
        endless = {number: estimates[number] for number in due.get(None, ())}
        settled, check, last = not endless, _FIRST_CHECK, max(turn or 0 for turn in due)
        while len(alive) and turns.turn < (last if settled else MOST_TURNS):
            turns.play()
            fitting = np.ones(len(alive), bool)
            for number in due.get(turns.turn, ()):
                values[alive, number] = found = estimates[number].followed(turns)
                fitting &= self.windows[number].meets(found, found)
            if not settled and turns.turn == check:
                settled = self._extrapolate(Tail(turns), endless, values, alive, fitting)
                check += max(_FIRST_CHECK, check // 4)
            if not fitting.all():
                turns.keep(fitting)
                alive = alive[fitting]
        return alive

    def _extrapolate(
        self, tail: Tail, estimates: Estimates, values: Array, alive: Array, fitting: Mask
    ) -> bool:
        """Clear in `fitting` the variants that cannot fit, and say whether the rest are settled."""
        tail.turns.budget.spend(tail.turns.standing.size + 4 * tail.survival.size * len(estimates))
        unsettled = np.zeros(len(alive), bool)
        for number, estimate in estimates.items():
            window, (value, least, greatest) = self.windows[number], estimate.followed(tail)
            values[alive, number] = np.where(np.isnan(value), values[alive, number], value)
            fitting &= window.meets(least, greatest)
            width = window.high - window.low
            enough = np.maximum(abs(least) * TOLERANCE / 100, width / 1e4 if width < np.inf else 0)
            unsettled |= ~((greatest - least < enough + 1e-15) | tail.over)
        return not (unsettled & fitting).any()
