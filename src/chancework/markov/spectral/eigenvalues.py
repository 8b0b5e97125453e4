"""Eigenvalues, certified as the roots of the exact characteristic polynomial."""

from collections import Counter
from functools import cached_property
from typing import TypeAlias

import numpy as np
from flint import acb, arb, fmpq, fmpq_poly

from chancework.common.errors import InputError, Limit, TooLarge, WorkLimit
from chancework.common.precision import precision
from chancework.markov.chain import Array, Chain, Mask
from chancework.markov.graph import class_labels, communicating_classes
from chancework.markov.spectral.perron import perron_root

SPECTRUM_STATES = Limit(300, "communicating states for a full spectrum")
SPECTRUM_WORK = WorkLimit(200_000, "a full spectrum")  # communicating pairs of states
SPECTRUM_BITS = WorkLimit(100_000, SPECTRUM_WORK.what)  # in the denominators of a class
RANK_DIGITS = 60  # parts of roots that agree this far count as equal
Root: TypeAlias = fmpq | acb


class Spectrum:
    """Of the chain's matrix among the states `inside`."""

    def __init__(self, chain: Chain, inside: Mask) -> None:
        self.chain, self.inside, self.size = chain, inside, int(inside.sum())

    @cached_property
    def _labels(self) -> Array:
        return class_labels(self.chain, self.inside)

    def check_size(self) -> Array:
        """The size of each state's class. Raises TooLarge if they rule out a full spectrum."""
        sizes = np.bincount(self._labels[self.inside], minlength=len(self.chain))
        SPECTRUM_STATES.check(int(sizes.max()))
        SPECTRUM_WORK.check(int((sizes * (sizes - 1)).sum()))
        return sizes[self._labels]

    @cached_property
    def _factors(self) -> Counter[tuple[fmpq, ...]]:
        """The characteristic polynomials of the communicating classes, by their coefficients."""
        chain, alone = self.chain, self.inside & (self.check_size() == 1)
        loops = np.flatnonzero(alone[chain.sources] & (chain.sources == chain.indices))
        diagonal = chain.fractions(loops)
        factors: Counter[tuple[fmpq, ...]] = Counter((-entry, fmpq(1)) for entry in diagonal)
        factors[fmpq(0), fmpq(1)] = int(alone.sum()) - len(loops)
        blocks = communicating_classes(chain, self.inside & ~alone)
        for block in blocks:
            SPECTRUM_BITS.check(sum(total.bit_length() for total in chain.totals[block].tolist()))
        factors.update(
            tuple(chain.submatrix(block.tolist()).charpoly().coeffs()) for block in blocks
        )
        return +factors

    @cached_property
    def digits(self) -> int:
        """To which roots are told apart: more where a probability is so small as to need them."""
        longest = int(self.chain.totals[self.inside].max(initial=1)).bit_length()
        return min(RANK_DIGITS + longest // 64 * 40, 2_000)

    @cached_property
    def eigenvalues(self) -> list[Root]:
        """All, each as often as it occurs, by falling modulus. Rational ones are exact."""
        factors = [(fmpq_poly(list(f)), times) for f, times in self._factors.items()]
        return _ranked(factors, self.digits)

    @cached_property
    def _perron_root(self) -> fmpq | arb:
        return perron_root(self.chain, self.inside, self._labels)

    @precision()
    def eigenvalue(self, rank: int) -> Root:
        """By falling modulus, from 1, with the positive imaginary part first."""
        if not 1 <= rank <= self.size:
            raise InputError(f"the eigenvalues are numbered from 1 to {self.size}")
        try:
            return self.eigenvalues[rank - 1]
        except TooLarge as error:
            if rank > 1:
                raise TooLarge(f"{error.cause}; past it there is only eigenvalue/1") from None
        return self._perron_root if isinstance(self._perron_root, fmpq) else acb(self._perron_root)


def dominant_root(polynomial: fmpq_poly, digits: int) -> Root | None:
    """The root of the largest modulus, if it is simple and no other has that modulus."""
    first, *others = _ranked([(polynomial, 1)], digits)
    return None if others and _rank(others[0], digits)[0] == _rank(first, digits)[0] else first


def _ranked(powers: list[tuple[fmpq_poly, int]], digits: int) -> list[Root]:
    roots: list[tuple[Root, int]] = []
    with precision(root_bits(digits)):
        for polynomial, power in powers:
            for factor, times in polynomial.numer().factor()[1]:
                if factor.degree() == 1:
                    roots.append((fmpq(-factor[0], factor[1]), times * power))
                else:
                    roots += [(root, times * power) for root, _ in factor.complex_roots()]
        roots.sort(key=lambda entry: _rank(entry[0], digits), reverse=True)
    return [root for root, times in roots for _ in range(times)]


def root_bits(digits: int) -> int:
    """The precision at which roots are told apart to so many digits."""
    return digits * 10 // 3 + 56


def _rank(root: Root, digits: int) -> tuple[int, ...]:
    # The odd scale keeps ties off the rounding edge.
    ball, scale = acb(root), arb.pi() * 10**digits
    parts = (abs(ball), ball.real, ball.imag)
    return tuple(int((part * scale + 0.5).mid().floor().unique_fmpz()) for part in parts)
