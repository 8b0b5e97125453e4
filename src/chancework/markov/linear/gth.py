"""Sparse elimination without subtraction (Grassmann, Taksar and Heyman, 1985), in any numbers.

With fractions it is exact. In floating point every entry of the answer keeps its relative
accuracy, however ill-conditioned the system.
"""

import heapq
from collections.abc import Callable
from typing import Any

import numpy as np

from chancework.common.progress import with_progress
from chancework.markov.chain import Array
from chancework.markov.linear.system import Stalled, System

_OUTSIDE = -1
Row = dict[int, Any]


class Elimination:
    """Removes first the state that adds the fewest moves, and stalls past `most_work`.

    `work` counts operations, each at the highest `price` of the numbers that its pivot meets.
    """

    def __init__(
        self,
        system: System,
        number: Callable[[Any], Any],
        most_work: float,
        price: Callable[[Any], float] | None = None,
    ) -> None:
        if 30 * len(system) + 4 * len(system.weights) > most_work:
            raise Stalled
        self.number, self.work = number, 0.0
        self._removed: list[tuple[int, Any, Row, Row]] = []
        leaving, entering = _moves(system, number)

        def fill(state: int) -> tuple[int, int]:
            return len(entering[state]) * len(leaving[state]), state

        heap = sorted(map(fill, leaving))
        for done in with_progress(range(len(system)), "eliminating"):
            size, state = heapq.heappop(heap)
            while state not in leaving or size != fill(state)[0]:
                size, state = heapq.heappop(heap)
            weights = leaving.pop(state)
            escape = sum(weights.values())
            row = {to: weight / escape for to, weight in weights.items()}
            column = {other: leaving[other].pop(state) for other in sorted(entering.pop(state))}
            each = max(map(price, [escape, *row.values(), *column.values()])) if price else 1
            self.work += (len(row) + 1) * (len(column) + 1) * each
            # No state that is left is cheaper than this one, and few of them will become so.
            if self.work + each * size * (len(system) - done) / 3 > most_work:
                raise Stalled
            for to in row:
                entering[to].discard(state)
            for other, share in column.items():
                onward = leaving[other]
                for to, probability in row.items():
                    if to in onward:
                        onward[to] += share * probability
                    elif to != other:
                        onward[to] = share * probability
                        entering[to].add(other)
            row.pop(_OUTSIDE, None)
            self._removed.append((state, escape, row, column))
            for other in column.keys() | row.keys():
                heapq.heappush(heap, fill(other))

    def solve(self, rhs: Array, transposed: bool = False) -> Array:
        """The solution, in the kind of number that the elimination uses."""
        values = list(map(self.number, rhs.tolist()))
        for state, escape, row, column in self._removed:
            if not transposed:
                values[state] /= escape
            for other, share in (row if transposed else column).items():
                values[other] += share * values[state]
        for state, escape, row, column in reversed(self._removed):
            for other, share in (column if transposed else row).items():
                values[state] += share * values[other]
            if transposed:
                values[state] /= escape
        return np.fromiter(values, object, len(values))


def _moves(
    system: System, number: Callable[[Any], Any]
) -> tuple[dict[int, Row], dict[int, set[int]]]:
    """Each state's weights by where they lead, and the states that lead to it."""
    leaving: dict[int, Row] = {state: {} for state in range(len(system))}
    entering: dict[int, set[int]] = {state: set() for state in [*leaving, _OUTSIDE]}
    exits = system.diagonal.tolist()
    entries = (part.tolist() for part in (system.rows, system.columns, system.weights))
    for state, to, weight in zip(*entries, strict=True):
        leaving[state][to] = leaving[state].get(to, 0) + number(weight)
        entering[to].add(state)
        exits[state] -= weight
    for state, weight in enumerate(exits):
        if weight:
            leaving[state][_OUTSIDE] = number(weight)
    return leaving, entering
