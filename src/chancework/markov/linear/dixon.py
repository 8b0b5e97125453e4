"""Exact solutions by p-adic lifting (Dixon, 1982), on which ill-conditioning has no effect."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from flint import fmpz, fmpz_poly, nmod_mat

from chancework.markov.chain import Array, Sparse
from chancework.markov.linear.reconstruction import (
    MARGIN,
    Fractions,
    attempts,
    checked,
    multiplier,
    recognised,
)
from chancework.markov.linear.system import Stalled, System, narrowed

CORE_STATES = 4_000  # that may be left for a dense inverse
_SMALL_CORE = 100
_DENSE = 0.2  # the share of entries at which elimination gives way to the dense inverse


class _Round(NamedTuple):
    """States that are no neighbours of each other, and so are eliminated together."""

    removed: Array
    kept: Array
    inverses: Array
    lower: Sparse
    upper: Sparse


class ModularFactors:
    """A sparse LU modulo a prime. A pivot that the prime divides raises ZeroDivisionError."""

    def __init__(self, system: System, prime: int) -> None:
        residues = ((part % prime).astype(np.int64) for part in (system.diagonal, system.weights))
        matrix = system.sparse(*residues)
        matrix.data %= prime
        self.prime, self.rounds = prime, []
        while (size := matrix.shape[0]) > _SMALL_CORE and matrix.nnz < _DENSE * size**2:
            if matrix.nnz > _DENSE * CORE_STATES**2:
                raise Stalled
            chosen = independent_states(matrix)
            removed, kept = np.flatnonzero(chosen), np.flatnonzero(~chosen)
            if not (pivots := matrix.diagonal()[removed]).all():
                raise ZeroDivisionError
            inverses = np.array([pow(pivot, -1, prime) for pivot in pivots.tolist()])
            remaining = matrix[kept]
            lower, upper = remaining[:, removed], matrix[removed][:, kept]
            lower.data = lower.data * inverses[lower.indices] % prime
            self.rounds.append(_Round(removed, kept, inverses, lower, upper))
            matrix = remaining[:, kept] - lower @ upper
            matrix.data %= prime
        if size > CORE_STATES:
            raise Stalled
        inverse = nmod_mat(size, size, matrix.toarray().ravel().tolist(), prime).inv()
        self.core = np.fromiter(map(int, inverse.entries()), np.int64).reshape(size, size)

    def solve(self, rhs: Array) -> Array:
        """The solution modulo the prime."""
        prime, parts = self.prime, []
        for one in self.rounds:
            parts.append(rhs[one.removed])
            rhs = (rhs[one.kept] - one.lower @ parts[-1]) % prime
        found = self.core @ rhs % prime
        for one, part in zip(self.rounds[::-1], parts[::-1], strict=True):
            known, found = found, np.empty(len(found) + len(part), np.int64)
            found[one.kept] = known
            found[one.removed] = (part - one.upper @ known) % prime * one.inverses % prime
        return found


def independent_states(matrix: Sparse) -> Array:
    """States that would fill in less than all their neighbours would."""
    size, entries = matrix.shape[0], matrix.tocoo()
    fill = np.diff(matrix.indptr) * np.bincount(entries.col, minlength=size)
    score = np.frexp(fill)[1] + np.random.default_rng(size).permutation(size) / size
    chosen = score <= np.median(score) + 1
    chosen[entries.row[score[entries.row] > score[entries.col]]] = False
    chosen[entries.col[score[entries.col] > score[entries.row]]] = False
    return chosen


def _factors(system: System) -> ModularFactors:
    # With such a prime no sum of products along a row overflows.
    prime = math.isqrt(2**63 // (len(system) + 2))
    while True:
        prime -= 1
        try:
            if fmpz(prime).is_prime():
                return ModularFactors(system, prime)
        except ZeroDivisionError:
            continue


def dixon_lift(system: System, rhs: Array) -> Fractions:
    """The exact solution. Raises Stalled if the factors fill in too far."""
    factors = _factors(system)
    prime, base = factors.prime, fmpz(factors.prime)

    def digits(residual: Array) -> Iterator[Array]:
        while True:
            digit = factors.solve((residual % prime).astype(np.int64))
            residual = narrowed(system.residual(residual, digit) // prime)
            yield digit

    # By Cramer's rule a numerator has at most this many bits more than the longest minor.
    extra = (32 * len(system) * int(abs(rhs.astype(object)).sum())).bit_length()
    width = math.log2(prime)
    count = math.ceil((2 * (system.bits + extra) + 3 * MARGIN) / width)
    for kept, sums in attempts(digits(narrowed(rhs)), count):
        modulus = base ** len(sums)
        if denominator := multiplier(fmpz_poly(sums)(base), modulus, modulus.isqrt()):
            used = kept[: len(sums) // 2 + math.ceil(2 * MARGIN / width)]
            if found := checked(system, rhs, _fractions(used, base, denominator)):
                return found
    raise Stalled


def _fractions(digits: list[Array], base: fmpz, denominator: fmpz) -> Fractions | None:
    modulus = base ** len(digits)

    def split(product: fmpz) -> tuple[fmpz, fmpz]:
        rest = product % modulus
        return rest, rest

    entries = (fmpz_poly(row.tolist())(base) for row in np.array(digits, np.int32).T)
    return recognised(entries, denominator, modulus, split)
