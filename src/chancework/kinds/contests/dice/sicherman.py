"""All pairs of dice that sum like two ordinary ones, by sharing out cyclotomic factors.

An ordinary die is x times the product of Φ_d over the divisors d > 1 of its sides. By unique
factorisation, a die of such a pair takes each Φ_d up to twice, and leaves the rest to its partner.
See Gallian and Rusin, Cyclotomic polynomials and nonstandard dice (1979).
"""

import math
from functools import cache
from itertools import product

import numpy as np
from flint import fmpz, fmpz_poly

from chancework.common.errors import InputError, Limit, WorkLimit

SICHERMAN_SIDES = Limit(512, "sides in a search for Sicherman dice")
SICHERMAN_SHARES = WorkLimit(5_000_000, "a search for Sicherman dice")
_FILTERED = 24  # coefficients that are checked in bulk, before any die is multiplied out

Faces = tuple[int, ...]


@cache
def sicherman_pairs(sides: int) -> list[tuple[Faces, Faces]]:
    """The pairs with so many positive whole faces each, but for the ordinary pair."""
    if SICHERMAN_SIDES.check(sides) < 1:
        raise InputError("a die needs one side at least")
    # Φ_d(1) is p where d is a power of the prime p, and 1 otherwise. So a die has the right
    # number of sides just if it takes half of the factors that belong to each prime.
    primes = {int(prime): int(power) for prime, power in fmpz(sides).factor()}
    groups = [
        _shares([prime**k for k in range(1, power + 1)], power) for prime, power in primes.items()
    ]
    divisors = (d for d in range(2, sides + 1) if sides % d == 0)
    groups += [_shares([d]) for d in divisors if len(fmpz(d).factor()) > 1]
    SICHERMAN_SHARES.check(math.prod(map(len, groups)))
    left, right = (
        [math.prod(factors, start=fmpz_poly(1)) for factors in product(*half)]
        for half in (groups[::2], groups[1::2])
    )
    # In both lists, what a die leaves to its partner stands as far from the other end.
    hopeful = _nonnegative_starts(left, right)
    hopeful = (hopeful & hopeful[::-1, ::-1]).ravel()
    pairs = []
    for place in np.flatnonzero(hopeful[: len(hopeful) // 2]).tolist():
        i, j = divmod(place, len(right))
        if (one := _faces(left[i] * right[j])) and (other := _faces(left[~i] * right[~j])):
            pairs.append((one, other) if one[::-1] < other[::-1] else (other, one))
    return sorted(pairs)


def _shares(orders: list[int], taken: int | None = None) -> list[fmpz_poly]:
    """The products of these Φ_d, each up to twice, and `taken` in all if that is given."""
    factors = list(map(fmpz_poly.cyclotomic, orders))
    return [
        math.prod(map(pow, factors, powers))
        for powers in product(range(3), repeat=len(orders))
        if taken in (None, sum(powers))
    ]


def _nonnegative_starts(left: list[fmpz_poly], right: list[fmpz_poly]) -> np.ndarray:
    """Which products have no negative coefficient among their first few."""
    lefts, rights = (
        np.array([[float(factor[k]) for k in range(_FILTERED)] for factor in half])
        for half in (left, right)
    )
    hopeful = np.ones((len(left), len(right)), bool)
    for k in range(1, _FILTERED):
        ones, others = lefts[:, : k + 1], rights[:, k::-1]
        if (k + 1) * abs(ones).max() * abs(others).max() < 2**53:  # so that floats are exact
            hopeful &= ones @ others.T >= 0
    return hopeful


def _faces(die: fmpz_poly) -> Faces:
    """Empty if some face would come a negative number of times."""
    counts = die.coeffs()
    if min(counts) < 0:
        return ()
    return tuple(face for face, count in enumerate(counts, 1) for _ in range(count))
