"""Edits to one row of a chain by the thousand, screened together in floating point."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from flint import fmpq

from chancework.kinds.amounts import Amounts, bisect, reaches
from chancework.kinds.chains.dense import DENSE, Chains, Dense, DenseReward
from chancework.kinds.variations import Budget, Window
from chancework.markov.chain import Array

if TYPE_CHECKING:
    from chancework.kinds.chains.chain.facts import AnyChain

Entries = dict[int, fmpq]
_BATCH_CELLS, _LIVE_PIECES, _OWN_UNIT = 400_000, 200, 10_000


class RowEdit(NamedTuple):
    """New weights for some entries of a row, with the facts that they give, or NaN."""

    state: int
    entries: Entries
    values: Sequence[float] = ()


class Rows:
    """The screens of one group of figures. They share a budget of work."""

    def __init__(self, game: "AnyChain", windows: Sequence[Window], budget: Budget) -> None:
        self.game, self.windows, self.budget, self.tried = game, windows, budget, 0
        self.size, rules = len(game.chain), game.rules
        self.weights = [
            {to: rules.value_of(typed) for to, typed in row.items() if rules.value_of(typed) > 0}
            if state not in game.absorbing
            else {}
            for state, row in enumerate(rules.typed_rows)
        ]
        self.facts = {n: fact for n, one in enumerate(windows) if (fact := self._fact(one.fact))}

    def _fact(self, name: str) -> tuple[Dense, list[Any]] | None:
        declared, indices = self.game.parse_name(name)
        if (dense := DENSE.get(declared.name)) is None or self.game.fact(name).reason:
            return None
        if isinstance(dense, DenseReward):
            amounts = self.game.rewards.typed(*indices).items()
            return dense, [self._vector({s: self.game.rules.value_of(a) for s, a in amounts})]
        names = [index for index in indices if isinstance(index, str)]
        states = self.game.pair(*names) if len(names) == 2 else tuple(map(self.game.state, names))
        return dense, [*indices[: len(indices) - len(names)], *states]

    def _vector(self, entries: Any) -> Array:
        vector = np.zeros(self.size)
        vector[list(entries)] = list(map(float, entries.values()))
        return vector

    @cached_property
    def _matrix(self) -> Array:
        return self.game.chain.matrix().toarray()

    @cached_property
    def _bounds(self) -> Array:
        return np.array([self.windows[number][1:] for number in self.facts])

    def _values(self, state: int, rows: Array) -> Array:
        """The screened facts of the chains that have these weights in the state's row."""
        game, found = self.game, [np.empty((0, len(self.facts)))]
        costs = {dense: dense.cost for dense, _ in self.facts.values()}
        self.budget.spend(len(rows) * self.size**2 * (sum(costs.values()) + len(self.facts) / 20))
        start = self._vector(game.start or {0: 1})
        for first in range(0, len(rows), step := 1 + _BATCH_CELLS // self.size**2):
            some = rows[first : first + step]
            matrices = np.repeat(self._matrix[None], len(some), axis=0)
            matrices[:, state] = some / some.sum(axis=1, keepdims=True)
            chains = Chains(matrices, start, game.chain.mask(game.targets))
            with np.errstate(all="ignore"):
                columns = [dense.of(chains, *indices) for dense, indices in self.facts.values()]
            found.append(np.column_stack(columns))
        return np.concatenate(found)

    def _edit(self, state: int, entries: Entries, screened: Array) -> RowEdit:
        values = np.full(len(self.windows), np.nan)
        values[list(self.facts)] = screened
        return RowEdit(state, entries, values.tolist())

    def exchanges(self) -> Iterator[RowEdit]:
        """Those that may fit, or all if no figure can be screened."""
        for state, row in enumerate(self.weights):
            pairs = combinations(range(self.size), 2) if row else ()
            swaps = [
                {a: row.get(b, fmpq(0)), b: row.get(a, fmpq(0))}
                for a, b in pairs
                if row.get(a) != row.get(b)
            ]
            if not self.facts:
                yield from (RowEdit(state, swap) for swap in swaps)
            elif swaps:
                values = self._values(state, np.array([self._vector(row | one) for one in swaps]))
                self.tried += len(swaps)
                fitting = reaches(values, values, *self._bounds.T).all(axis=1)
                yield from (self._edit(state, swaps[n], values[n]) for n in np.flatnonzero(fitting))

    def moves(self, amounts: Amounts | None) -> Iterator[RowEdit]:
        """Those that may fit. With no `amounts`, by steps of the row's own common denominator."""
        for state, row in enumerate(self.weights):
            unit = math.lcm(*(int((weight / sum(row.values())).q) for weight in row.values()))
            if row and (amounts or unit <= _OWN_UNIT):
                yield from self._moves(state, amounts or Amounts(unit, 1))

    def _moves(self, state: int, amounts: Amounts) -> Iterator[RowEdit]:
        row = self.weights[state]
        total, weights = sum(row.values()), self._vector(row)
        givers, takers = np.array([(a, b) for a in row for b in range(self.size) if a != b]).T
        shares = weights[givers] / weights.sum()
        lasts = np.searchsorted(amounts.values, shares * (1 + 1e-12)) - 1
        units = np.eye(self.size) * weights.sum()
        directions = units[takers] - units[givers]

        def facts(curves: Array, numbers: Array) -> Array:
            rows = weights + amounts.values[numbers, None] * directions[curves]
            return self._values(state, rows.clip(min=0))

        found = bisect(facts, lasts, amounts, self._bounds, _LIVE_PIECES)
        self.tried += int(lasts.sum())
        for curve, number, values in zip(*found, strict=True):
            giver, taker = int(givers[curve]), int(takers[curve])
            if amount := amounts.exact(number) * total:
                entries = {giver: row[giver] - amount, taker: row.get(taker, 0) + amount}
                yield self._edit(state, entries, values)

    def miscounts(self) -> Iterator[RowEdit]:
        """One weight replaced by another whole number, up to ten times the largest of its row."""
        for state, row in enumerate(self.weights):
            if not row or (most := 10 * int(max(row.values()).ceil())) > 100 * _OWN_UNIT:
                continue
            facts, lasts = partial(self._recounted, state), np.full(self.size, most)
            found = bisect(facts, lasts, Amounts(most, 1), self._bounds, _LIVE_PIECES)
            self.tried += self.size * most
            for to, count, values in zip(*found, strict=True):
                if count != row.get(to, 0):
                    yield self._edit(state, {int(to): fmpq(int(count))}, values)

    def _recounted(self, state: int, columns: Array, numbers: Array) -> Array:
        rows = np.tile(self._vector(self.weights[state]), (len(columns), 1))
        rows[np.arange(len(rows)), columns] = numbers
        rows[~rows.any(axis=1), state] = 1
        return self._values(state, rows)
