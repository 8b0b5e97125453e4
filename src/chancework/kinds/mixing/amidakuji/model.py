"""One fixed ladder. Lines count from 1, rung i joins lines i and i + 1, and lists run downwards."""

from collections.abc import Sequence
from itertools import combinations


def trace(lines: int, rungs: Sequence[int]) -> list[int]:
    """The line on which the path from each line ends."""
    on_line = list(range(lines))
    for rung in rungs:
        on_line[rung - 1], on_line[rung] = on_line[rung], on_line[rung - 1]
    return [1 + line for line in sorted(range(lines), key=on_line.__getitem__)]


def crossings(lands: Sequence[int]) -> int:
    """The pairs of paths that change sides. Each needs a rung of its own."""
    return sum(left > right for left, right in combinations(lands, 2))


def shortest(lands: Sequence[int]) -> list[int]:
    """The rungs of an odd-even sort: one for each crossing, on no more heights than lines."""
    bound_for, rungs = list(lands), []
    for height in range(len(lands)):
        for rung in range(1 + height % 2, len(lands), 2):
            if bound_for[rung - 1] > bound_for[rung]:
                bound_for[rung - 1], bound_for[rung] = bound_for[rung], bound_for[rung - 1]
                rungs.append(rung)
    return rungs


def spread(lines: int, rungs: Sequence[int]) -> list[float]:
    """A depth between 0 and 1 for each rung, halfway between the highest and the lowest it fits."""

    def packed(rungs: Sequence[int]) -> list[int]:
        taken, heights = [0] * (lines + 1), []
        for rung in rungs:
            taken[rung] = taken[rung + 1] = 1 + max(taken[rung], taken[rung + 1])
            heights.append(taken[rung])
        return heights

    above, below = packed(rungs), packed(rungs[::-1])[::-1]
    span = max(above, default=0) + 1
    return [(up + span - down) / (2 * span) for up, down in zip(above, below, strict=True)]


def paths(
    lines: int, rungs: Sequence[int], depths: Sequence[float]
) -> list[list[tuple[int, float]]]:
    """The corners of the path from each line, as line and depth."""
    found = [[(line, 0.0)] for line in range(1, lines + 1)]
    on_line = list(found)
    for rung, depth in zip(rungs, depths, strict=True):
        left, right = on_line[rung - 1], on_line[rung]
        left += [(rung, depth), (rung + 1, depth)]
        right += [(rung + 1, depth), (rung, depth)]
        on_line[rung - 1], on_line[rung] = right, left
    return [[*path, (path[-1][0], 1.0)] for path in found]
