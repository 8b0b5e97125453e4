"""The probability generating function of an absorption time, which is a rational function."""

import math
from functools import cached_property

import numpy as np
from flint import acb_poly, fmpq, fmpq_poly, fmpz, nmod_mat, nmod_poly

from chancework.common.errors import Limit, WorkLimit
from chancework.common.precision import precision
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.graph import communicating_classes
from chancework.markov.spectral.roots import Root, Roots, root_bits

POLYNOMIAL_STATES = Limit(1_000, "states for `tail_coefficient`")
POLYNOMIAL_WORK = WorkLimit(3_000_000_000, "`tail_coefficient`, or two players exactly")
_ONE_BLOCK = 200  # states; more are split into their communicating classes
_PRIME_BITS, _MOST_BITS = 26, 10_000  # with such primes, no sum along a row overflows


class GeneratingFunction:
    """The sum of P(T = n) zⁿ is `numerator` / `denominator`, in lowest terms.

    With Q the chain among the states that can reach a target, det(I - zQ) is a denominator, and its
    product with the series, cut off, is the numerator. `scale` must make both integral; the product
    of the rows' denominators does. The determinant's roots lie outside the unit disc, which bounds
    the coefficients, so that their residues modulo a few primes determine them.
    """

    def __init__(self, absorption: Absorption, scale: int | None = None) -> None:
        self.absorption, inside = absorption, absorption.can_reach
        self.size = POLYNOMIAL_STATES.check(int(inside.sum()))
        self.scale = scale or math.prod(absorption.chain.totals[inside].tolist())

    @cached_property
    def polynomials(self) -> tuple[fmpq_poly, fmpq_poly]:
        """The numerator and the denominator."""
        absorption, size = self.absorption, self.size
        chain, inside = absorption.chain, absorption.can_reach
        unit = math.lcm(*(int(p.q) for p in absorption.start.values()))
        scale, totals = self.scale * unit, chain.totals[inside].tolist()
        place = np.where(inside, np.cumsum(inside) - 1, size)  # the targets come last
        used = np.flatnonzero(inside[chain.sources] & ~absorption.trapped[chain.indices])
        rows, columns = place[chain.sources[used]], place[chain.indices[used]]
        weights, start = chain.weights[used], np.zeros(size + 1, object)
        for state in (state for state in absorption.start if not absorption.trapped[state]):
            start[place[state]] += int((absorption.start[state] * unit).p)
        blocks = (
            [np.flatnonzero(inside)] if size <= _ONE_BLOCK else communicating_classes(chain, inside)
        )
        work = size * len(used) + sum(len(block) ** 3 for block in blocks) // 4
        POLYNOMIAL_WORK.check(work * (scale.bit_length() + size) // _PRIME_BITS)

        found, modulus, prime = np.zeros((2, size + 1), object), 1, 2**_PRIME_BITS
        while modulus <= scale << (size + 1):
            prime -= 1
            if not fmpz(prime).is_prime() or not all(total % prime for total in totals):
                continue
            inverses = np.array([pow(total, -1, prime) for total in totals])
            shares = (weights % prime).astype(np.int64) * inverses[rows] % prime
            matrix = np.zeros((size, size + 1), np.int64)
            np.add.at(matrix, (rows, columns), shares)
            determinant = nmod_poly([self.scale % prime], prime)
            for block in blocks:
                part = matrix[np.ix_(place[block], place[block])]
                determinant *= nmod_mat(part.tolist(), prime).charpoly().reverse()
            vector, series = (start % prime).astype(np.int64), []
            for _ in range(size + 1):
                series.append(int(vector[-1]))
                moved, vector = vector[rows] * shares % prime, np.zeros_like(vector)
                np.add.at(vector, columns, moved)
                vector %= prime
            pair = determinant * nmod_poly(series, prime), determinant * (unit % prime)
            residues = np.array([[int(poly[k]) for k in range(size + 1)] for poly in pair], object)
            found += modulus * ((residues - found) * pow(modulus, -1, prime) % prime)
            modulus *= prime
        signed = (found + modulus // 2) % modulus - modulus // 2
        numerator, denominator = map(fmpq_poly, signed.tolist())
        common = numerator.gcd(denominator)
        return numerator // common, denominator // common

    def tail_coefficient(self, digits: int) -> Root | None:
        """The a for which P(T = n) tends to a·ρⁿ, if the nearest pole 1/ρ is simple and alone.

        `digits` are those to which the moduli of poles are first enclosed.
        """
        numerator, denominator = self.polynomials
        while denominator.degree():
            with precision(root_bits(digits)):
                rates = Roots([(fmpq_poly(denominator.coeffs()[::-1]), 1)], digits)
                if (rate := rates.dominant()) is None:
                    break
                pole, slope = 1 / rate, denominator.derivative()
                if isinstance(pole, fmpq):
                    return -rate * numerator(pole) / slope(pole)
                found = -rate * acb_poly(numerator)(pole) / acb_poly(slope)(pole)
            if found.rel_accuracy_bits() > 110 or root_bits(digits) > _MOST_BITS:
                return found
            digits *= 2
        return None
