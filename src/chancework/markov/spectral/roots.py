"""The roots of exact polynomials in a proved order: by modulus, then by real and imaginary part."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import gcd
from typing import NamedTuple, TypeAlias

from flint import acb, acb_poly, arb, fmpq, fmpq_poly, fmpz

from chancework.common.errors import TooLarge
from chancework.common.memo import remembered
from chancework.common.precision import precision

Root: TypeAlias = fmpq | acb
Coefficients: TypeAlias = tuple[fmpz, ...]
_HIGHEST_ORDER = 1_000  # of a root of unity
_MOST_WORK = 500_000_000  # in bits, for the polynomial that proves one tie


def root_bits(digits: int) -> int:
    """The precision at which roots are enclosed to so many digits."""
    return digits * 10 // 3 + 56


class _Upper(NamedTuple):
    """A real root, or one above the real axis, which stands for its conjugate too."""

    value: Root
    factor: Coefficients
    times: int

    def spread(self) -> list[Root]:
        root = self.value
        pair = [root] if isinstance(root, fmpq) or root.imag == 0 else [root, root.conjugate()]
        return [one for one in pair for _ in range(self.times)]


class Roots:
    """Of a product of powers of polynomials. Rational ones are exact."""

    def __init__(self, powers: Iterable[tuple[fmpq_poly, int]], digits: int) -> None:
        self._bits = root_bits(digits)
        self._factors: Counter[Coefficients] = Counter()
        for polynomial, power in powers:
            for factor, times in polynomial.numer().factor()[1]:
                self._factors[tuple(factor.coeffs())] += times * power

    def unproved_order(self) -> list[Root]:
        """All, each as often as it occurs. It will do for a plot."""
        with precision(self._bits):
            clusters = self._clusters(self._bits)
            return [root for cluster in clusters for one in cluster for root in one.spread()]

    def ranked(self, rank: int) -> Root:
        """By falling modulus, from 1. Equal moduli go by falling real, then imaginary part."""
        before, circle = self._circle(rank)
        return circle[rank - 1 - before]

    def dominant(self) -> Root | None:
        """The root of the largest modulus, if it is simple and no other has that modulus."""
        first, *others = self._circle(1)[1]
        return None if others else first

    def _circle(self, rank: int) -> tuple[int, list[Root]]:
        """The number of roots of a larger modulus than this one's, and all of the same."""
        for bits in (self._bits, 4 * self._bits, 16 * self._bits):
            with precision(bits):
                before = 0
                for number, cluster in enumerate(self._clusters(bits)):
                    roots = [root for one in cluster for root in one.spread()]
                    if before + len(roots) >= rank:
                        if self._is_proved(bits, number):
                            return before, roots
                        break
                    before += len(roots)
        raise TooLarge("two eigenvalues are too close in modulus for their order to be proved")

    @remembered
    def _clusters(self, bits: int) -> list[list[_Upper]]:
        """Every modulus in a cluster is surely above all in the next."""
        roots = [
            _Upper(root, factor, times)
            for factor, times in self._factors.items()
            for root in _upper_roots(factor, bits)
        ]
        clusters: list[list[_Upper]] = []
        lowest = arb("inf")
        for one in sorted(roots, key=lambda one: acb(one.value).abs_upper(), reverse=True):
            if acb(one.value).abs_upper() < lowest:
                clusters.append([])
            clusters[-1].append(one)
            lowest = min(lowest, acb(one.value).abs_lower())
        return [sorted(ones, key=lambda one: -acb(one.value).real.mid()) for ones in clusters]

    @remembered
    def _is_proved(self, bits: int, number: int) -> bool:
        """Whether the roots of a cluster have one modulus, and surely falling real parts."""
        cluster = self._clusters(bits)[number]
        if not all(acb(a.value).real > acb(b.value).real for a, b in pairwise(cluster)):
            return False
        simplest = sorted(cluster, key=lambda one: len(one.factor))
        return all(
            any(_same_modulus(earlier, one) for earlier in simplest[:place])
            for place, one in enumerate(simplest)
            if place
        )


@lru_cache(256)  # the poles of a generating function are mostly the eigenvalues over again
def _upper_roots(factor: Coefficients, bits: int) -> tuple[Root, ...]:
    if len(factor) == 2:
        return (fmpq(-factor[0], factor[1]),)
    with precision(bits):
        roots = fmpq_poly(list(factor)).numer().complex_roots()
    # FLINT gives a real root an imaginary part of exactly 0.
    return tuple(root for root, _ in roots if not root.imag.mid() < 0)


def _same_modulus(one: _Upper, other: _Upper) -> bool:
    """True is a proof, and False is none."""
    if isinstance(one.value, fmpq) and isinstance(other.value, fmpq):
        return bool(abs(one.value) == abs(other.value))
    a, b = acb(one.value), acb(other.value)
    for twin in (b, b.conjugate()):
        turn = float((a.arg() - twin.arg()).mid() / (2 * arb.pi()))
        order = Fraction(turn).limit_denominator(_HIGHEST_ORDER).denominator
        if (a**order).overlaps(twin**order):
            powers = _powers(one.factor, order), _powers(other.factor, order)
            return _same_root(a**order, twin**order, *powers)
    products = _products(one.factor), _products(other.factor)
    return _same_root(a * a.conjugate(), b * b.conjugate(), *products)


def _same_root(a: acb, b: acb, of_a: fmpq_poly | None, of_b: fmpq_poly | None) -> bool:
    """A polynomial is one-to-one on a box, if a box around its derivative there misses 0."""
    if of_a is None or of_b is None:
        return False
    both = of_a if of_a == of_b else of_a * of_b
    square_free = both // both.gcd(both.derivative())
    return not acb_poly(square_free.derivative())(a.union(b)).contains(0)


@lru_cache(16)
def _powers(factor: Coefficients, order: int) -> fmpq_poly | None:
    """A polynomial among whose roots are these powers of the factor's, unless it is too large."""
    shared = gcd(order, *(power for power, entry in enumerate(factor) if entry))
    factor, order = factor[::shared], order // shared
    polynomial, x = fmpq_poly(list(factor)), fmpq_poly([0, 1])
    if order == 1:
        return polynomial
    if (rest := x**order % polynomial).degree() < 1:
        return x - rest
    sums = _power_sums(factor, polynomial.degree() * order, polynomial.degree())
    return _with_power_sums(sums[::order]) if sums else None


@lru_cache(16)
def _products(factor: Coefficients) -> fmpq_poly | None:
    """The polynomial of the products of two roots of the factor, unless it is too large."""
    degree = len(factor) * (len(factor) - 1) // 2
    if not (sums := _power_sums(factor, 2 * degree, degree)):
        return None
    return _with_power_sums([(sums[n] ** 2 + sums[2 * n]) / 2 for n in range(degree + 1)])


def _power_sums(factor: Coefficients, last: int, wanted_degree: int) -> list[fmpq]:
    """The sums of the roots' powers from 0 to `last`, by Newton's identities; none if too large."""
    degree = len(factor) - 1
    bits = last * max(entry.bit_length() for entry in factor) // degree
    if last * wanted_degree * max(bits, 1_000) > _MOST_WORK:
        return []
    monic, sums = [fmpq(entry, factor[-1]) for entry in reversed(factor)], [fmpq(degree)]
    for n in range(1, last + 1):
        own = n * monic[n] if n <= degree else fmpq(0)
        sums.append(-sum((monic[k] * sums[n - k] for k in range(1, min(n, degree + 1))), own))
    return sums


def _with_power_sums(sums: list[fmpq]) -> fmpq_poly:
    monic = [fmpq(1)]
    for n in range(1, len(sums)):
        monic.append(-sum((monic[k] * sums[n - k] for k in range(n)), fmpq(0)) / n)
    return fmpq_poly(monic[::-1])
