"""Eigenvalues, certified as the roots of the exact characteristic polynomial."""

from collections import Counter
from functools import cached_property

import numpy as np
from flint import acb, arb, fmpq, fmpq_poly

from chancework.common.errors import InputError, Limit, TooLarge, WorkLimit
from chancework.common.precision import precision
from chancework.markov.chain import Array, Chain, Mask
from chancework.markov.graph import class_labels, communicating_classes
from chancework.markov.spectral.perron import perron_root
from chancework.markov.spectral.roots import Root, Roots

SPECTRUM_STATES = Limit(300, "communicating states for a full spectrum")
SPECTRUM_WORK = WorkLimit(200_000, "a full spectrum")  # communicating pairs of states
SPECTRUM_BITS = WorkLimit(100_000, SPECTRUM_WORK.what)  # in the denominators of a class
_FIRST_DIGITS = 60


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
        """To which roots are first enclosed: more where a probability is tiny."""
        longest = int(self.chain.totals[self.inside].max(initial=1)).bit_length()
        return min(_FIRST_DIGITS + longest // 64 * 40, 2_000)

    @cached_property
    def roots(self) -> Roots:
        factors = [(fmpq_poly(list(f)), times) for f, times in self._factors.items()]
        return Roots(factors, self.digits)

    @cached_property
    def _perron_root(self) -> fmpq | arb:
        return perron_root(self.chain, self.inside, self._labels)

    @precision()
    def eigenvalue(self, rank: int) -> Root:
        """By falling modulus, from 1, with the positive imaginary part first."""
        if not 1 <= rank <= self.size:
            raise InputError(f"the eigenvalues are numbered from 1 to {self.size}")
        try:
            roots = self.roots
        except TooLarge as error:
            if rank > 1:
                raise TooLarge(f"{error.cause}; past it there is only eigenvalue/1") from None
            leading = self._perron_root
            return leading if isinstance(leading, fmpq) else acb(leading)
        return roots.ranked(rank)
