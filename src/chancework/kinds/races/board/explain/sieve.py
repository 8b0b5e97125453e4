"""One fact of a whole block of edited boards at once, as a low-rank update (Woodbury's identity).

With G = (I - zT)^-1 for the board that lacks the dropped jumps, G r is the generating function of
a reward r. An added jump changes T by a matrix of rank one, so two of them need a 2 by 2 solve.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple, cast

import numpy as np

from chancework.kinds.races.board.explain.batch import Rolls
from chancework.kinds.races.board.explain.edits import Block, jump_table
from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.races.screen import Target, can_screen
from chancework.kinds.screens import MEAN, MEAN_FROM, PERRON_ROOT, VISITS, AtTurn
from chancework.kinds.variations import Budget
from chancework.markov.chain import Array

_ALIASING = 1e-7  # the share of a later row that Cauchy's formula mixes into the one wanted
_WORST_CONDITION, _BOARDS_PER_POINT, _MOST_SUMS = 1e9, 40, 3


def can_sieve(rules: BoardRules) -> bool:
    """Other house rules make an edit more than an update of rank one."""
    return not rules.roll_again and not any(rules.lose_turns.values())


class Update:
    """The block's boards at one point z. Raises LinAlgError where that point is of no use."""

    def __init__(self, rolls: Rolls, block: Block, z: complex) -> None:
        rules, self.block = rolls.rules, block
        goal = rules.squares
        hops = jump_table(rules, np.array([[*block.dropped, *[goal] * 4]]))[:, 0]
        squares = np.arange(goal + 1)
        rests, passed = hops, np.eye(goal + 1)
        if rules.chain_jumps:
            rests = squares
            while (hops[rests] != rests).any():
                rests = hops[rests]
                passed[squares, rests] = 1
            passed[goal, goal] = 0
        step = np.diag(rolls.last.blocked[:, 0]) + rolls.dense * (rests == squares)
        for start in np.flatnonzero(rests != squares):
            step[:, rests[start]] += rolls.dense[:, start]
        self.system = np.eye(goal + 1) - z * step
        self.green = np.linalg.inv(self.system)
        if not abs(self.green).max() < _WORST_CONDITION:
            raise np.linalg.LinAlgError
        self.arrivals = self.after_jump = z * (self.green @ rolls.dense)
        self.rests = rests if rules.chain_jumps else squares
        if rules.chain_jumps:
            self.arrivals = self.arrivals @ passed
            self.after_jump = passed + self.arrivals[rests]

    @cached_property
    def _matrix(self) -> tuple[Array, Array, Array, Array]:
        """I - D, where D[i, j] is what taking added jump i does to the arrivals at added jump j."""
        (start, end), (other_start, other_end) = self.block.first, self.block.second
        stay, jump = self.arrivals, self.after_jump
        return (
            (1 + stay[start, start] - jump[end, start])[:, None],
            stay[:, other_start][start] - jump[:, other_start][end],
            (stay[other_start] - jump[other_end]).T[start],
            1 + stay[other_start, other_start] - jump[other_end, other_start],
        )

    @cached_property
    def determinant(self) -> Array:
        """Of I - zT, as a multiple of that without the added jumps."""
        a, b, c, d = self._matrix
        return a * d - b * c

    def value(self, reward: Array, origin: int) -> Array:
        (start, end), (other_start, other_end) = self.block.first, self.block.second
        worth, (a, b, c, d) = self.green @ reward, self._matrix
        gain = (worth[self.rests[end]] - worth[start])[:, None]
        other_gain = worth[self.rests[other_end]] - worth[other_start]
        meets, other_meets = self.arrivals[origin, start, None], self.arrivals[origin, other_start]
        change = meets * (d * gain - b * other_gain) + other_meets * (a * other_gain - c * gain)
        return worth[origin] + change / self.determinant


At = Callable[[complex], Update]


class Probe(NamedTuple):
    """A test of a block that needs so many real points. A complex one counts as three."""

    points: int
    passes: Callable[[At], Array]


class Sieve:
    """`misses` says by how many windows the unedited board misses each target."""

    def __init__(self, rolls: Rolls, targets: Sequence[Target], misses: Sequence[float]) -> None:
        self.rolls, rules = rolls, rolls.rules
        usable = [
            (min(miss, 1e3), target)
            for miss, target in zip(misses, targets, strict=True)
            if can_screen(target, rules.squares) and target.high - target.low < np.inf
        ]
        usable.sort(key=lambda pair: -pair[0])
        sums = (MEAN, MEAN_FROM, VISITS)
        self.probes = [Probe(1, partial(_sum, rules, t)) for _, t in usable if t.screen in sums]
        del self.probes[_MOST_SUMS:]
        for _, target in usable:
            if target.screen is PERRON_ROOT and 1e-3 < target.low > target.high - 1e-3:
                self.probes.append(Probe(2, partial(_root, target)))
        # An early row is cheap, but one that the board nearly meets lets most of its edits through.
        rows = [
            (miss / (1 + t.indices[0]) ** 2, t)
            for miss, t in usable
            if isinstance(t.screen, AtTurn)
        ]
        if rows:
            row = max(rows, key=lambda pair: pair[0])[1]
            self.probes.append(Probe(3 * (row.indices[0] + 3) // 2, partial(_row, rules, row)))

    def passing(self, block: Block, budget: Budget) -> Array:
        """The block's boards that no probe rules out."""
        left, size = block.valid, self.rolls.rules.squares
        for probe in self.probes:
            if left.sum() <= _BOARDS_PER_POINT * probe.points:
                continue
            budget.spend(probe.points * (size**3 / 40 + 12 * size**2 + 2 * left.size))
            try:
                with np.errstate(all="ignore"):
                    left = left & probe.passes(partial(Update, self.rolls, block))
            except np.linalg.LinAlgError:
                continue
        return left


def _sum(rules: BoardRules, target: Target, at: At) -> Array:
    squares, update = np.arange(rules.squares + 1), at(1.0)
    if target.screen is VISITS:
        square = target.indices[0]
        value = update.value(1.0 * (squares == square), rules.start) - (square == rules.start)
    else:
        value = update.value(1.0 * (squares < rules.squares), (*target.indices, rules.start)[0])
    slack = 1e-14 * abs(update.green).max() ** 2 / abs(update.determinant)
    # Where an edit closes a trap, the determinant is rounding noise and proves nothing.
    return target.meets(value - slack, value + slack) | (abs(update.determinant) < 1e-9)


def _root(target: Target, at: At) -> Array:
    """The characteristic polynomial changes sign across a simple eigenvalue."""
    ends = [at(1 / (target.low - 1e-6)), at(1 / (target.high + 1e-6))]
    low, high = (np.linalg.slogdet(end.system)[0] * end.determinant for end in ends)
    return ~(low * high > 0)


def _row(rules: BoardRules, target: Target, at: At) -> Array:
    """A coefficient of the generating function, by Cauchy's formula on a small circle."""
    screen = cast(AtTurn, target.screen)
    turn, goal = target.indices[0], rules.squares
    points = turn + 2 - turn % 2
    radius, total = _ALIASING ** (1 / points), np.zeros(())
    for point in range(points // 2):  # the other half are their conjugates
        z = radius * np.exp(1j * np.pi * (2 * point + 1) / points)
        reward = np.arange(goal + 1) * complex(screen.by_square)
        reward[goal] = (reward[goal] or 1) / (1 - z if screen.cumulative else 1)
        total = total + (at(z).value(reward, rules.start) * (2 / points / z**turn)).real
    slack = 2 * _ALIASING * (goal if screen.by_square else 1)
    return target.meets(total - slack, total + slack)
