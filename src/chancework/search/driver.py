"""The search: it lists the families of edits, and keeps of each the variants that may fit."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from chancework.kinds.edits import Batch, Curves, Edit, Family, Patch
from chancework.markov.chain import Array
from chancework.search.amounts import bisect
from chancework.search.filter import Filter
from chancework.search.key_edits import KeyEdits
from chancework.search.variants import Reading, Solver
from chancework.search.windows import Budget, Candidate, CutShort, Sifted, Window

WORK = 3e9
NO_FILTER = "none of these facts can be estimated in floating point"
_FILTERED_PIECES, _SOLVED_PIECES, _KEPT = 200, 8, 64


class Search:
    """For the variants of a study whose facts lie in all the windows.

    The families share one budget of work, but for the known ones, which are never crowded out.
    """

    def __init__(self, solver: Solver, windows: Sequence[Window]) -> None:
        self.solver, self.windows, self.budget = solver, windows, Budget(WORK)
        self.filter = Filter(solver.variants.editor, windows)
        self.editor, self._filtered = self.filter.editor, len(self.filter.asked)
        self.key_edits = KeyEdits(self.editor, self.editor.own_keys(self._filtered))

    def families(self) -> list[Family]:
        """Those of the kind, and those that follow from its keys, but for other keywords."""
        return [*self.editor.families(self._filtered), *self.key_edits.families()]

    def sift(self, family: Family) -> Sifted:
        """The candidates of a family, the slightest edits first."""
        found = Sifted(cut_short=family.untried)
        with found.until_cut_short():
            if family.untried:
                return found
            if family.curves:
                self._turn(family.curves, found)
            elif family.batches:
                self._filter(family.batches, self.budget, found)
            elif self._filtered and (batches := self.editor.batches(family.patches)) is not None:
                self._filter(batches, Budget(WORK) if family.known else self.budget, found)
            else:
                self._solve(family.patches, found)
        found.passed.sort(key=lambda one: one.distance)
        if self.filter.dense and (family.curves or family.batches):
            # Each patch restates the matrix. Beside the slightest, those that fit best are kept.
            found.passed[_KEPT:] = sorted(found.passed[_KEPT:], key=self._offset)[:_KEPT]
        return found

    def solved(self, patch: Patch, reading: Reading | None = None) -> list[float] | None:
        """The values of a variant that is solved in full, if they lie in the windows."""
        value = partial(self.solver.value, patch, reading=reading)
        ordered = (self.windows[number] for number in self.filter.worst_first)
        fits = all(_meets(value(window.fact), window) for window in ordered)
        return [value(window.fact) for window in self.windows] if fits else None

    def _solve(self, patches: Iterable[Patch], found: Sifted, counted: bool = True) -> None:
        for patch in patches:
            if patch and (values := self.solved(patch)) is not None:
                found.passed.append(Candidate(patch, values))
            found.tried += counted

    def _filter(self, batches: Iterable[Batch], budget: Budget, found: Sifted) -> None:
        if not self._filtered:
            raise CutShort(NO_FILTER)
        for batch in batches:
            self.filter.sift(batch, budget, found)

    def _turn(self, all_curves: Iterable[Curves], found: Sifted) -> None:
        """Without a batch, the worst miss gives the amounts, and the other windows test them."""
        unsolved: list[Edit] = []
        for curves in all_curves:
            if not (self._filtered if curves.batch else self.windows):
                raise CutShort(NO_FILTER)
            amounts = curves.amounts.fractions()[0]
            lasts = np.searchsorted(amounts, curves.ends * (1 + 1e-12)) - 1
            if curves.batch:
                facts = partial(self.filter.solved, curves.batch, budget=self.budget)
                rows, values = bisect(facts, lasts, amounts, self.filter.bounds, _FILTERED_PIECES)
                found.add(map(curves.edit, rows.tolist()), values)
            else:
                bounds = self.filter.bounds[self.filter.worst_first[:1]]
                rows, _ = bisect(
                    partial(self._worst, curves), lasts, amounts, bounds, _SOLVED_PIECES
                )
                unsolved += map(curves.edit, rows.tolist())
            found.tried += int(lasts.sum())
        unsolved.sort(key=lambda edit: edit.distance)
        self._solve((edit.patch for edit in unsolved), found, counted=False)

    def _worst(self, curves: Curves, rows: Array) -> Array:
        name = self.windows[self.filter.worst_first[0]].fact
        return np.array([[self.solver.value(curves.edit(r).patch, name)] for r in rows.tolist()])

    def _offset(self, candidate: Candidate) -> float:
        """The largest distance of a value from the middle of its window, in widths."""
        low, high = self.filter.bounds.T
        with np.errstate(all="ignore"):
            return np.nan_to_num(abs(candidate.values - (low + high) / 2) / (high - low)).max()


def _meets(value: float, window: Window) -> bool:
    return not math.isnan(value) and bool(window.meets(np.array(value), np.array(value)))
