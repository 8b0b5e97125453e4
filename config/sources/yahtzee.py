"""Three throws of five dice, keeping any between them, to get five of a kind."""

from itertools import combinations


def start(play):
    return (), 3


def turn(state, play):
    kept, throws = state
    dice = tuple(sorted(kept + play.rolls(5 - len(kept), 6)))
    if len(set(dice)) == 1:
        return play.end("yahtzee")
    if throws == 1:
        return play.end("miss")
    keeps = sorted({keep for size in range(5) for keep in combinations(dice, size)})
    return play.choose(keeps), throws - 1
