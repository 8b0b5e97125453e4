"""A round of Button Men solved exactly, by backward induction from its last capture.

The dice that are left fix the score, so a position is those dice, their faces and who is to move.
A table holds the mover's expected worth for all faces at once, as whole numbers over one scale.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from flint import fmpq

from chancework.common.errors import Limit, WorkLimit
from chancework.markov.chain import Array

Dice = tuple[int, ...]

EXACT_DICE = Limit(10, "dice in a match of Button Men that is solved exactly")
POSITIONS = WorkLimit(21**6, "an exact match of Button Men")  # with up to three dice a side
LATER_POSITIONS = WorkLimit(7_000_000, POSITIONS.what)  # after the first capture
WIDE_POSITIONS = WorkLimit(2_000_000, POSITIONS.what)  # with more dice
_BLOCK = 2**18  # positions of the opening that are held at once


def _positions(first: Dice, second: Dice) -> tuple[int, Limit]:
    """Their number, as a die shows one of its faces or is captured, and the limit on it."""
    limit = WIDE_POSITIONS if max(len(first), len(second)) > 3 else POSITIONS
    return math.prod(size + 1 for size in first + second), limit


def check_size(first: Dice, second: Dice) -> None:
    """Raise TooLarge for a match that cannot be solved exactly."""
    EXACT_DICE.check(len(first + second))
    positions, limit = _positions(first, second)
    LATER_POSITIONS.check(limit.check(positions) // (min(first + second) + 1))


def effort(first: Dice, second: Dice) -> float:
    """The work on a match, as a share of that on the largest that is solved exactly."""
    positions, limit = _positions(first, second)
    return positions / limit.most


def subsets(count: int) -> Iterator[tuple[int, ...]]:
    """The sets of dice that may attack, single dice first."""
    for size in range(1, count + 1):
        yield from combinations(range(count), size)


def opening_order(faces: Array, dice: int, base: int) -> Array:
    """For each column of faces, a number that ranks its sorted roll as a dictionary would."""
    powers = base ** np.arange(dice - 1, dice - 1 - len(faces), -1)
    return powers @ np.sort(faces, axis=0)


def _rolls(dice: Dice) -> Array:
    """Every roll as a column of faces."""
    return np.indices(dice).reshape(len(dice), -1) + 1


def _without(dice: Dice, *places: int) -> Dice:
    return tuple(size for place, size in enumerate(dice) if place not in places)


def _held(most: int) -> type:
    return np.int64 if most < 2**63 else object


def _most_attacks(dice: int) -> int:
    """On one target. No attacking set holds another, so Sperner's theorem bounds them."""
    return math.comb(dice, dice // 2)


class Table(NamedTuple):
    worth: Array
    scale: int


class Turn(NamedTuple):
    """The side to move (0 or 1), its dice and the opponent's."""

    side: int
    own: Dice
    other: Dice

    def passed(self) -> "Turn":
        return Turn(1 - self.side, self.other, self.own)


def _over_attacks(
    faces: Array, target_size: int, worths: Sequence[Array], combine: np.ufunc
) -> Array:
    """The worths of the legal attacks combined, by the target's face and then as `worths` is.

    There is a worth for each of `subsets`, with a row for each column of `faces`.
    """
    by_face = np.zeros((target_size + 2, *worths[0].shape), worths[0].dtype)
    rolls = np.arange(faces.shape[1])
    for number, (attackers, worth) in enumerate(zip(subsets(len(faces)), worths, strict=True)):
        reach = np.minimum(faces[list(attackers)].sum(axis=0), target_size + 1)
        by_face[reach, rolls] = combine(by_face[reach, rolls], worth)
        if number == len(faces) - 1:  # these were the power attacks, which take lower faces too
            for face in range(target_size, 0, -1):
                combine(by_face[face], by_face[face + 1], out=by_face[face])
    return by_face[1:-1]


def _attack_counts(faces: Array, other: Dice) -> Array:
    """The number of legal attacks, by column of `faces` and by the opponent's roll."""
    ones = [np.ones(faces.shape[1], np.int16)] * (2 ** len(faces) - 1)
    counts = np.zeros((faces.shape[1], 1), np.int16)
    for size in other:
        on_die = _over_attacks(faces, size, ones, np.add).T
        counts = (counts[:, :, None] + on_die[:, None, :]).reshape(len(counts), -1)
    return counts


class Match:
    """The first fighter's expected worth: 1 for a win, and `draw` halves for a level score."""

    def __init__(self, first: Dice, second: Dice, *, best: bool, draw: int) -> None:
        check_size(first, second)
        self.fighters, self.best, self.draw = (first, second), best, draw
        self._combine = np.maximum if best else np.add
        self._replies: dict[Turn, list[Table]] = {}

    def _after_capture(self, turn: Turn) -> list[Table]:
        """For each of `subsets`, the worth to one who has just captured with it, once rerolled.

        `turn` holds the dice that are left. A table runs over all but the rerolled dice.
        """
        if not turn.other:
            return [Table(np.array([self._final(turn)]), 2)] * (2 ** len(turn.own) - 1)
        if turn not in self._replies:
            self._solve(turn)
        return self._replies[turn]

    def _final(self, turn: Turn) -> int:
        """In halves, the worth to one who has captured the last die."""
        # Twice the mover's lead: its captures and half of its dice, less what it has lost.
        own, other = map(sum, (self.fighters[turn.side], self.fighters[1 - turn.side]))
        lead = 2 * other + sum(turn.own) - 2 * (own - sum(turn.own))
        level = 2 - self.draw if turn.side else self.draw
        return level if lead == 0 else 2 * (lead > 0)

    def _keep(self, turn: Turn, table: Table) -> None:
        worth: Array = table.worth.astype(_held(table.scale * math.prod(turn.own)), copy=False)
        sums: dict[tuple[int, ...], Array] = {(): worth.reshape(*turn.own, -1)}
        for attackers in subsets(len(turn.own)):
            sums[attackers] = sums[attackers[:-1]].sum(axis=attackers[-1], keepdims=True)
        self._replies[turn] = [
            Table(total, table.scale * math.prod(turn.own[die] for die in attackers))
            for attackers, total in sums.items()
            if attackers
        ]

    def _attacks(self, turn: Turn, faces: Array, targets: Sequence[int], spare: int = 1) -> Table:
        """The best or the sum of the attacks on these targets, by `faces` and opponent's roll.

        The numbers have room to be multiplied by `spare`.
        """
        after = {
            target: self._after_capture(turn._replace(other=_without(turn.other, target)))
            for target in targets
        }
        scale = math.lcm(*(tables[-1].scale for tables in after.values()))
        held = _held(scale * max(spare, len(targets) * _most_attacks(len(turn.own))))
        rolls = faces.shape[1]
        total: Array = np.zeros((rolls, math.prod(turn.other)), held)
        for target, tables in after.items():
            worths = []
            for worth, own_scale in tables:
                rows = np.broadcast_to(worth, (*turn.own, worth.shape[-1]))[*faces - 1]
                worths.append(rows.astype(held, copy=False) * (scale // own_scale))
            size, before = turn.other[target], math.prod(turn.other[:target])
            by_face = _over_attacks(faces, size, worths, self._combine)
            spread = total.reshape(rolls, before, size, -1)
            aligned = by_face.reshape(size, rolls, before, -1).transpose(1, 2, 0, 3)
            self._combine(spread, aligned, out=spread)
        return Table(total, scale)

    def _moved(self, turn: Turn, counts: Array) -> Table:
        """The mover's worth wherever it can attack."""
        faces, targets = _rolls(turn.own), range(len(turn.other))
        if self.best:
            return self._attacks(turn, faces, targets)
        ways = range(1, int(counts.max()) + 1)
        common = math.lcm(*ways)
        total, scale = self._attacks(turn, faces, targets, spare=common)
        total *= np.array([0, *(common // count for count in ways)], total.dtype)[counts]
        return Table(total, scale * common)

    def _solve(self, turn: Turn) -> None:
        """Keep what it is worth to either side to have left these dice to the other."""
        turns = (turn, turn.passed())
        counts = [_attack_counts(_rolls(one.own), one.other) for one in turns]
        moved = [self._moved(one, count) for one, count in zip(turns, counts, strict=True)]
        scale = math.lcm(*(table.scale for table in moved))
        worths: list[Array] = [
            worth.astype(_held(scale), copy=False) * (scale // own) for worth, own in moved
        ]
        for one, other in ((0, 1), (1, 0)):
            # A side that cannot attack has only lower dice, so after its pass the other can.
            waiting = np.where(counts[other].T > 0, scale - worths[other].T, worths[one])
            self._keep(turns[one], Table(waiting, scale))

    def _opening(self, turn: Turn) -> tuple[int, fmpq]:
        """The opening rolls in which this side makes the first attack, and its worth over them."""
        own, other = _rolls(turn.own), _rolls(turn.other)
        shape = max(map(len, self.fighters)), max(turn.own + turn.other) + 1
        own_order, other_order = opening_order(own, *shape), opening_order(other, *shape)
        targets = range(len(turn.other))
        # Random play is linear, and one target at a time keeps the numbers in 64 bits.
        groups = [targets] if self.best else [range(target, target + 1) for target in targets]
        summed = np.zeros((max(sum(turn.other), *turn.own) + 1, other.shape[1]), bool)
        for attackers in subsets(len(other)):
            summed[other[list(attackers)].sum(axis=0), np.arange(other.shape[1])] = True
        rolls, worth = 0, fmpq(0)
        step = max(1, _BLOCK // other.shape[1])
        for block in (slice(start, start + step) for start in range(0, own.shape[1], step)):
            faces = own[:, block]
            counts = _attack_counts(faces, turn.other)
            starts = own_order[block, None] < other_order
            # The opponent must pass if its dice are all lower and no set of them sums to a face.
            stuck = (other.max(axis=0) < faces.min(axis=0)[:, None]) & ~summed[faces].any(axis=0)
            chosen = np.flatnonzero(starts & (counts > 0) | stuck)
            rolls += len(chosen)
            ways = np.ones(len(chosen), int) if self.best else counts.ravel()[chosen].astype(int)
            for group in groups if len(chosen) else ():
                total, scale = self._attacks(turn, faces, group)
                worth += _sum_of_ratios(total.ravel()[chosen], ways) / scale
        return rolls, worth

    def solve(self) -> tuple[fmpq, fmpq]:
        """The worth, counting a tied opening roll as nothing, and the probability of that tie."""
        turn = Turn(0, *self.fighters)
        (led, own), (followed, other) = self._opening(turn), self._opening(turn.passed())
        rolls = math.prod(turn.own + turn.other)
        return (own + followed - other) / rolls, fmpq(rolls - led - followed, rolls)


def _sum_of_ratios(numerators: Array, divisors: Array) -> fmpq:
    """Exactly, for small divisors. The numerators are summed in halves, which cannot overflow."""
    total = fmpq(0)
    for half, unit in ((numerators >> 32, 2**32), (numerators & (2**32 - 1), 1)):
        sums = np.zeros(divisors.max() + 1, numerators.dtype)
        np.add.at(sums, divisors, half)
        total += unit * sum(fmpq(n, d) for d, n in enumerate(sums.tolist()) if n)
    return total


def score_can_tie(first: Dice, second: Dice) -> bool:
    """Whether the survivor's lead, 3/2 of its dice left less its excess of sides, can be 0."""
    return any(
        3 * sum(own[die] for die in left) == 2 * (sum(own) - sum(other))
        for own, other in ((first, second), (second, first))
        for left in subsets(len(own))
    )
