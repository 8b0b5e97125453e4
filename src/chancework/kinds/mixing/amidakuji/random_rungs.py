"""One path down a ladder whose rungs are independent and uniform over the gaps.

The path is a walk on a cycle of 2n places, folded in half: a step off either end stays put.
"""

from bisect import bisect_left
from functools import lru_cache, reduce

import numpy as np
from flint import acb, arb, fmpq, fmpz_poly

from chancework.common.errors import Limit
from chancework.common.precision import precision
from chancework.markov.chain import Array
from chancework.markov.reals import Real

RANDOM_RUNGS = Limit(10**12, "random rungs")
FAIR = fmpq(1, 100)
EXACT_BITS, EXACT_WORK = 200_000, 20_000_000  # the length of a denominator, and that times lines


def landing_probability(lines: int, rungs: int, start: int, end: int) -> Real:
    """The probability that the path from `start` lands on `end`."""
    cycle, unit = _cycle(lines, rungs, _is_exact(lines, rungs))
    return (cycle[end - start] + cycle[end + start - 1]) * unit


def line_distance(lines: int, rungs: int) -> Real:
    """The largest total variation of one path's landing from uniform."""
    return _worst(*_cycle(lines, rungs, _is_exact(lines, rungs)))


def rungs_needed(lines: int) -> int:
    """The fewest that are fair. The distance never rises: floats bisect, and balls settle it."""

    def is_fair(rungs: int) -> bool:
        distance = _worst(*_cycle(lines, rungs, False))
        return (
            _worst(*_cycle(lines, rungs, True)) if distance.overlaps(FAIR) else distance
        ) <= FAIR

    rungs = bisect_left(range(lines**3), -float(FAIR), key=lambda k: -float_distance(lines, k))
    while not is_fair(rungs):
        rungs += 1
    while rungs and is_fair(rungs - 1):
        rungs -= 1
    return rungs


def float_landings(lines: int, rungs: int) -> Array:
    """The probability from each line to each line, from the eigenvectors in floating point."""
    angles = np.pi * np.arange(lines) / lines
    losses = 4 * np.sin(angles / 2) ** 2 / max(lines - 1, 1)
    # A power of a float near 1 would lose as many digits as there are in `rungs`.
    powers = np.exp(rungs * np.log1p(-losses)) if lines > 4 else (1 - losses) ** rungs
    cycle = np.fft.irfft(np.append(powers, 0))
    starts, ends = np.ogrid[:lines, :lines]
    return cycle[ends - starts] + cycle[ends + starts + 1]


def float_distance(lines: int, rungs: int) -> float:
    return float(np.abs(float_landings(lines, rungs) - 1 / lines).sum(axis=1).max() / 2)


def _is_exact(lines: int, rungs: int) -> bool:
    bits = RANDOM_RUNGS.check(rungs) * max(lines - 2, 0).bit_length()
    return bits <= EXACT_BITS and bits * lines <= EXACT_WORK


@lru_cache(maxsize=4)
@precision()
def _cycle(lines: int, rungs: int, exact: bool) -> tuple[Array, Real]:
    """The weight of each move around the cycle, and the probability of one unit of weight."""
    if lines <= 2:
        # No rung fits beside one line, and every rung between two exchanges them.
        move = rungs % lines * 2
        return np.array([int(place == move) for place in range(2 * lines)], object), fmpq(1)
    places = 2 * lines
    if exact:
        power = fmpz_poly([1])
        for bit in f"{rungs:b}":
            power = power**2 * fmpz_poly([1, lines - 3, 1]) ** int(bit)
            while power.degree() >= places:
                power = power.truncate(places) + power.right_shift(places)
        weights = [power[(move + rungs) % places] for move in range(places)]
        return np.array(weights, object), fmpq(1, lines - 1) ** rungs
    cosines = (arb.cos_pi_fmpq(fmpq(wave, lines)) for wave in range(places))
    powers = [acb(((lines - 3 + 2 * cosine) / (lines - 1)) ** rungs) for cosine in cosines]
    return np.array([weight.real for weight in acb.dft(powers)], object), arb(1) / places


def _worst(cycle: Array, unit: Real) -> Real:
    lines = len(cycle) // 2
    ends, whole = np.arange(lines), 1 / unit
    even = whole.p if isinstance(whole, fmpq) else whole
    # The ladder is its own mirror image, so half of the starts will do.
    sums = [
        np.abs(lines * (cycle[ends - start] + cycle[ends + start + 1]) - even).sum()
        for start in range((lines + 1) // 2)
    ]
    largest = max(sums) if isinstance(unit, fmpq) else reduce(arb.max, sums)
    return largest * unit / (2 * lines)
