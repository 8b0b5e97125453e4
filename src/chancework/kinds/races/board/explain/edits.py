"""Edits to a board's jumps by the million, as arrays.

Every edit drops at most one jump and adds at most one. The goal stands in for "none": no jump
starts there, and one from the goal to itself changes nothing.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from chancework.common.progress import with_progress
from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.variations import Patch
from chancework.markov.chain import Array


class Block(NamedTuple):
    """The boards that lack the `dropped` jumps, and have one of `first` and one of `second`.

    Those two hold a row of starts over a row of ends. `valid` marks the pairs that make a board.
    """

    dropped: tuple[int, int]
    first: Array
    second: Array
    valid: Array

    def chosen(self, mask: Array) -> Array:
        """A row for each marked board: two dropped starts, then two added starts, then ends."""
        one, other = np.nonzero(mask)
        dropped = np.broadcast_to(self.dropped, (len(one), 2))
        added = np.stack([self.first[:, one], self.second[:, other]], axis=1).reshape(4, -1)
        return np.hstack([dropped, added.T])


def unedited(rules: BoardRules) -> Array:
    """The one row of edits that changes nothing."""
    return np.full((1, 6), rules.squares)


def additions(rules: BoardRules, joined: bool | None) -> Block:
    """`joined` asks for the boards where a jump ends on another's start, or the others, or all."""
    goal = rules.squares
    added = np.mgrid[1:goal, 0 : goal + 1].reshape(2, -1)
    return _block(rules, (goal, goal), added, np.full((2, 1), goal), joined)


def single_edits(rules: BoardRules, joined: bool | None) -> Iterator[Block]:
    """The boards with one jump moved, dropped, reversed or added."""
    goal = rules.squares
    for start in sorted(rules.jumps):
        nothing = np.full((2, 1), goal)
        yield _block(rules, (start, goal), _replacements(rules, start), nothing, joined)
    yield additions(rules, joined)


def double_edits(rules: BoardRules, joined: bool | None) -> Iterator[Block]:
    """The boards with two jumps moved, dropped or reversed."""
    replacements = {start: _replacements(rules, start) for start in sorted(rules.jumps)}
    for one, other in with_progress(list(combinations(replacements, 2)), "pairs of jumps"):
        yield _block(rules, (one, other), replacements[one], replacements[other], joined)


def _replacements(rules: BoardRules, start: int) -> Array:
    """Nothing, the jump reversed, or the jump with one end moved."""
    goal, end = rules.squares, rules.jumps[start]
    found = [(goal, goal), *([(end, start)] if 0 < end < goal else [])]
    found += [(start, square) for square in range(goal + 1) if square != end]
    found += [(square, end) for square in range(1, goal) if square != start]
    return np.array(found).T


def _block(
    rules: BoardRules, dropped: tuple[int, int], first: Array, second: Array, joined: bool | None
) -> Block:
    goal = rules.squares
    kept = {start: end for start, end in rules.jumps.items() if start not in dropped}
    is_start, is_end = np.zeros((2, goal + 1), bool)
    is_start[list(kept)] = is_end[list(kept.values())] = True
    is_end[goal] = False

    def possible(jumps: Array) -> Array:
        starts, ends = jumps
        allowed = ~is_start[starts] & ((starts != ends) | (starts == goal))
        if joined is not None:
            allowed &= (is_end[starts] | is_start[ends]) == (joined and jumps is first)
        return jumps[:, allowed]

    ones, others = possible(first), possible(second)
    (start, end), (other_start, other_end) = ones[:, :, None], others
    valid = (start != other_start) | (start == goal)
    if joined is False:
        valid &= ((end != other_start) | (end == goal)) & ((other_end != start) | (start == goal))
    return Block(dropped, ones, others, valid)


def jump_table(rules: BoardRules, edits: Array) -> Array:
    """Where one jump leads from each square, with a column for each row of edits."""
    ends = np.arange(rules.squares + 1)
    ends[list(rules.jumps)] = list(rules.jumps.values())
    table, boards = np.repeat(ends[:, None], len(edits), axis=1), np.arange(len(edits))[:, None]
    table[edits[:, :2], boards] = edits[:, :2]
    table[edits[:, 2:4], boards] = edits[:, 4:]
    return table


def landing_table(rules: BoardRules, edits: Array) -> tuple[Array, Array]:
    """Where an arrival comes to rest, and for each board whether its jumps avoid a circle."""
    table = rests = jump_table(rules, edits)
    if not rules.chain_jumps:
        return table, np.ones(len(edits), bool)
    for _ in range((len(rules.jumps) + 1).bit_length()):
        rests = np.take_along_axis(rests, rests, axis=0)
    return rests, (np.take_along_axis(table, rests, axis=0) == rests).all(axis=0)


def as_patch(rules: BoardRules, edit: list[int]) -> Patch:
    """A row of edits as the keys of a study."""
    ends = dict.fromkeys(edit[:2]) | dict(zip(edit[2:4], edit[4:], strict=True))
    ends.pop(rules.squares, None)
    jumps = {str(s): end for s, end in sorted(ends.items()) if rules.jumps.get(s) != end}
    return {"jumps": jumps} if jumps else {}
