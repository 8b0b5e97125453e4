"""Rounds of Button Men under random play, many at once."""

import numpy as np

from chancework.kinds.contests.button_men.model import Dice, opening_order, subsets
from chancework.markov.chain import Array

_BATCH = 10_000
_ABSENT = -1_000  # the face of a captured die: no set that holds it attacks, and none takes it


def round_cost(first: Dice, second: Dice) -> int:
    """The work on a round, in rounds of five dice: each turn tries every set on every target."""
    dice = max(len(first), len(second))
    return max(1, 2**dice * dice**2 // (2**5 * 5**2))


def play(first: Dice, second: Dice, rounds: int, random: np.random.Generator) -> Array:
    """Each round's result for the first fighter: 1 for a win, 0 for a draw, -1 for a loss."""
    batches = (min(_BATCH, rounds - done) for done in range(0, rounds, _BATCH))
    return np.concatenate([_batch((first, second), batch, random) for batch in batches])


def _batch(fighters: tuple[Dice, Dice], rounds: int, random: np.random.Generator) -> Array:
    sizes = [np.array(dice)[:, None] for dice in fighters]
    faces = [random.integers(1, dice + 1, (len(dice), rounds), np.int16) for dice in sizes]
    shape = max(map(len, fighters)), max(map(max, fighters)) + 1
    orders = [opening_order(rolled, *shape) for rolled in faces]
    played = orders[0] != orders[1]
    # The sides take turns in step, and the first sits out its first turn if the other starts.
    side, moving = 0, orders[0] < orders[1]
    while (running := played & (faces[0].max(axis=0) > 0) & (faces[1].max(axis=0) > 0)).any():
        now = np.flatnonzero(running & moving)
        own, other = faces[side][:, now], faces[1 - side][:, now]
        _attack(own, other, sizes[side], random)
        faces[side][:, now], faces[1 - side][:, now] = own, other
        side, moving = 1 - side, played
    kept = [(dice * (left > 0)).sum(axis=0) for dice, left in zip(sizes, faces, strict=True)]
    scores = [sum(fighters[1 - side]) - kept[1 - side] + kept[side] / 2 for side in (0, 1)]
    return np.sign(scores[0] - scores[1]).astype(int) * played


def _attack(own: Array, other: Array, sizes: Array, random: np.random.Generator) -> None:
    """Make one of the legal attacks in each round that has any, all equally likely."""
    dice, rounds = own.shape
    members = np.array([[die in some for die in range(dice)] for some in subsets(dice)])
    sums = np.array([own[chosen].sum(axis=0, dtype=np.int16) for chosen in members])
    targets = np.where(other > 0, other, -_ABSENT)
    legal = sums[:, None] == targets
    legal[:dice] = sums[:dice, None] >= targets
    legal = legal.reshape(len(members) * len(other), rounds)
    # Count down a random rank through the attacks: the one where it runs out is chosen.
    counts = legal.sum(axis=0, dtype=np.int16)
    rank = random.integers(0, np.maximum(counts, 1), dtype=np.int16)
    choice = np.zeros(rounds, np.int16)
    for row in legal:
        rank -= row
        choice += rank >= 0
    able = np.flatnonzero(counts)
    attackers, target = np.divmod(choice[able], len(other))
    other[target, able] = _ABSENT
    rerolled = random.integers(1, sizes + 1, (dice, len(able)), np.int16)
    own[:, able] = np.where(members[attackers].T, rerolled, own[:, able])
