"""Turn down tiles that add up to the roll. The score is the sum of the tiles that are left."""

from itertools import combinations


def start(play, tiles):
    return tuple(range(1, tiles + 1))


def turn(up, play):
    dice = play.choose([2, 1]) if max(up) <= 6 else 2
    total = sum(play.rolls(dice, 6))
    sets = [some for size in range(1, 5) for some in combinations(up, size) if sum(some) == total]
    if not sets:
        return play.end(sum(up))
    down = play.choose(sets)
    return tuple(tile for tile in up if tile not in down) or play.end(0)
