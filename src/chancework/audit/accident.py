"""How likely it is that some candidate fits a group of figures by accident."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from chancework.facts.grades import Fact
from chancework.markov.chain import Array
from chancework.search.windows import Window

REACH = 1_000  # rivals are sought within this many times the printed precision
CAUTION = 2
_CLOUDS, _DIRECTIONS = (4, 8, 16, 32), 3
_SHARP = 1e-8 / REACH  # the floating-point filter cannot tell so narrow a window from its reach


def sharp(windows: Sequence[Window]) -> dict[int, float]:
    """The half-widths of the windows so narrow that any search finds their rivals on the way."""
    halves = {n: (high - low) / 2 for n, (_, low, high) in enumerate(windows)}
    return {n: h for n, h in halves.items() if 0 < h < _SHARP * abs(windows[n].low)}


def evidence(
    windows: Sequence[Window], facts: Sequence[Fact], stated: Sequence[Fact]
) -> dict[int, float]:
    """The half-width of each window that can tell candidates apart, by its number.

    `facts` are those of the explanation. One that is as in the `stated` game is no evidence for it.
    A value with a small denominator is easily hit, however many digits are printed of it. Such
    figures count only if there is no other, and then one counts, to the step of its denominator.
    """
    fine: dict[int, float] = {}
    coarse: dict[int, float] = {}
    for number, (window, fact) in enumerate(zip(windows, facts, strict=True)):
        half = (window.high - window.low) / 2
        step = 1 / fact.value.denominator if isinstance(fact.value, Fraction) else 0.0
        if 0 < half < math.inf and fact.decimal != stated[number].decimal:
            (fine if step <= 2 * half else coarse)[number] = max(half, step / 2)
    sharpest = {number: half for number, half in sharp(windows).items() if number in fine}
    return sharpest or fine or dict(sorted(coarse.items(), key=lambda pair: pair[1])[:1])


def widened(windows: Sequence[Window], halves: dict[int, float]) -> list[Window]:
    """The windows, with room for the rivals that are sought around them."""
    return [
        Window(fact, low - REACH * halves.get(number, 0), high + REACH * halves.get(number, 0))
        for number, (fact, low, high) in enumerate(windows)
    ]


def accident(windows: Sequence[Window], halves: dict[int, float], rivals: Array) -> float:
    """`rivals` has a row of values for each other candidate within the widened windows."""
    if not halves:
        return 1.0
    middles = np.array([(windows[n].low + windows[n].high) / 2 for n in halves])
    widths = np.array(list(halves.values()))
    offsets = (rivals[:, list(halves)] - middles) / widths
    offsets = np.nan_to_num(offsets[~np.isnan(rivals).all(axis=1)])
    if len(offsets) < _CLOUDS[0]:
        # A wrong figure is taken to lie within a tenth of the truth, and no further than the reach.
        chance = (len(offsets) + 1) / min(REACH, max((abs(middles) / widths).max() / 10, 1))
    else:
        nearest = offsets[np.argsort(abs(offsets).max(axis=1), kind="stable")]
        chance = max(_cover(nearest[:size]) for size in _CLOUDS if size <= len(nearest))
    return min(1.0, CAUTION * float(chance))


def _cover(cloud: Array) -> float:
    """The expected number of these rivals in the unit box, were they spread evenly.

    Rows of a table move together, so the spread is measured along principal axes, and along few.
    """
    _, sizes, axes = np.linalg.svd(cloud, full_matrices=False)
    extents = sizes[:_DIRECTIONS] * math.sqrt(3 / len(cloud))
    box = abs(axes[:_DIRECTIONS]).sum(axis=1)
    return len(cloud) * float(np.prod(box / np.maximum(extents, box)))
