"""Rational reconstruction (Wang, 1981): fractions from their expansions, checked exactly."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from flint import fmpz

from chancework.common.progress import with_progress
from chancework.markov.chain import Array
from chancework.markov.linear.system import System

MARGIN = 64  # spare bits, by which a true fraction is told from an accident
Fractions = tuple[Array, fmpz]
"""Numerators, and their common denominator."""


def multiplier(residue: fmpz, modulus: fmpz, small: fmpz, clear: int = MARGIN // 2) -> fmpz | None:
    """The least q that brings q residue within `small` of a multiple of the modulus.

    None unless it comes `clear` bits closer than chance would bring it.
    """
    above, below, earlier, factor = modulus, residue % modulus, fmpz(0), fmpz(1)
    while below > small:
        times, rest = divmod(above, below)
        above, below, earlier, factor = below, rest, factor, earlier + times * factor
    return factor if (factor * below) << clear < modulus else None


def probe(size: int) -> Array:
    """Weights for a sum of the unknowns, whose denominator lacks at most a small factor."""
    return np.random.default_rng(0).integers(1, 32, size)


def recognised(
    entries: Iterable[fmpz],
    denominator: fmpz,
    modulus: fmpz,
    split: Callable[[fmpz], tuple[fmpz, fmpz]],
) -> Fractions | None:
    """The fractions behind expansions, from most of their denominator.

    `split` takes an expansion times the denominator to its numerator and a rest, which is small
    against the modulus if the denominator is complete.
    """
    numerators: list[fmpz] = []
    small, repairs = modulus >> MARGIN, 0
    for entry in entries:
        numerator, rest = split(entry * denominator)
        if abs(rest) > small:
            repairs += 1
            if repairs > MARGIN or (factor := multiplier(rest, modulus, small, 0)) is None:
                return None
            denominator *= factor
            numerators = [earlier * factor for earlier in numerators]
            numerator, _ = split(entry * denominator)
        numerators.append(numerator)
    return np.fromiter(numerators, object, len(numerators)), denominator


def checked(system: System, rhs: Array, found: Fractions | None) -> Fractions | None:
    """The fractions, if they solve the system exactly."""
    return (
        found if found and (system.times(found[0]) == rhs.astype(object) * found[1]).all() else None
    )


def attempts(digits: Iterator[Array], count: int) -> Iterator[tuple[list[Array], list[int]]]:
    """The digits so far and their probes, at a few lengths, as a fraction may be a short one."""
    stops = {stop for n in range(30) if (stop := count * 2**n // 3**n) >= 16} | {count}
    kept: list[Array] = []
    sums: list[int] = []
    for done, digit in zip(with_progress(range(1, count + 1), "lifting"), digits, strict=False):
        if not sums:
            weights = probe(len(digit))
        sums.append(int(weights @ digit))
        if done <= count // 2 + 32:
            kept.append(digit)
        if done in stops:
            yield kept, sums


def binary_fractions(entries: Iterable[fmpz], denominator: fmpz, bits: int) -> Fractions | None:
    """The fractions that lie very near each entry divided by 2^bits."""
    modulus = fmpz(1) << bits
    half = modulus >> 1

    def split(product: fmpz) -> tuple[fmpz, fmpz]:
        numerator = (product + half) >> bits
        return numerator, product - (numerator << bits)

    return recognised(entries, denominator, modulus, split)
