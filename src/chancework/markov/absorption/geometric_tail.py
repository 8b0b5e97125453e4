"""A transient distribution that has settled near its quasi-stationary shape.

Its later steps lie between two geometric sequences, by the bounds of Collatz and Wielandt.
"""

from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from flint import arb

from chancework.common.precision import BITS, precision
from chancework.common.progress import with_progress
from chancework.markov.chain import Array, Mask
from chancework.markov.transient import FLOAT, TINY, TransientDistribution, give_or_take

_LOOK_EVERY = 16
_FADING = 1e-4  # a state that empties this much faster than the slowest is left to die out


class Tail(NamedTuple):
    """m steps after `step`, the distribution is that at `step` times a number in `rate`^m.

    The upper bound holds for all states, and the lower for all but a mass of `stray`.
    If `falling`, no state's probability ever rises from `step` on.
    """

    step: int
    rate: arb
    stray: arb
    falling: bool


def tails(
    distribution: TransientDistribution, among: Mask, steps: int, bits: int
) -> Iterator[Tail]:
    """Ever narrower tails, within so many steps. No state outside `among` may lead into it."""
    pairs = islice(pairwise(distribution.float_steps(bits)), 0, None, _LOOK_EVERY)
    looks = with_progress(range(0, steps, _LOOK_EVERY), "waiting for the probabilities to settle")
    settling = False
    for step, (now, then) in zip(looks, pairs, strict=False):
        now, then = now[among], then[among]
        held = now > 0
        if not held.any() or bits == FLOAT and _may_underflow(distribution, now[held]):
            return
        if step > steps / 6 and not settling:
            return
        if not (then[~held] > 0).any():
            with precision(max(bits, BITS)):
                tail = _tail(distribution, step, now[held], then[held], bits)
            settling = tail.rate.rad() < 0.01
            yield tail


def _may_underflow(distribution: TransientDistribution, probabilities: Array) -> bool:
    """Whether a product could, in the steps up to the next look."""
    least = min(distribution.chain.probabilities.min(), *map(float, distribution.start.values()))
    return bool(probabilities.min() * least ** (_LOOK_EVERY + 1) < TINY)


def _tail(
    distribution: TransientDistribution, step: int, now: Array, then: Array, bits: int
) -> Tail:
    ratios = then / now
    highest = ratios.max()
    kept = np.array(ratios >= highest * (1 - _FADING), bool)
    stray = now[~kept].sum() * 2
    lowest = ((then[kept] - stray) / now[kept]).min()
    # The rate is that of the computed vector, so it bears the rounding of one step alone.
    once, so_far = (give_or_take(2 * distribution.roundings(n), bits) for n in (1, step + 1))
    rate = (arb(lowest) * once).union(arb(highest) * once)
    return Tail(step, rate, arb(stray), bool(arb(highest) * so_far < 1))
