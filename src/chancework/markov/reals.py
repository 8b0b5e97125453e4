"""Exact and certified real numbers: FLINT's rationals, and its balls (Johansson, Arb, 2017)."""

from typing import TypeAlias

from flint import arb, fmpq

from chancework.common.precision import precision

Real: TypeAlias = fmpq | arb
"""An exact answer or, past the sizes that can be solved exactly, a ball that holds it."""

POOR_BITS = 35  # a ball that knows fewer bits than this is worth a second, slower method


@precision()
def square_root(number: Real) -> Real:
    """The root, which is exact where it is rational."""
    if isinstance(number, fmpq) and number.p.is_square() and number.q.is_square():
        return fmpq(number.p.isqrt(), number.q.isqrt())
    return arb(number).nonnegative_part().sqrt()
