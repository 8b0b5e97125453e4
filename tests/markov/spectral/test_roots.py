import pytest
from flint import acb, fmpq, fmpq_poly

from chancework.common.errors import TooLarge
from chancework.markov.spectral.roots import Roots

pytestmark = pytest.mark.usefixtures("fine_balls")
X = fmpq_poly([0, 1])
CUBIC = 7 * X**3 - 5 * X - 1


def roots_of(*factors):
    return Roots([(factor, 1) for factor in factors], 60)


@pytest.mark.parametrize("digits", [70, 200, 800])
def test_a_near_tie_is_told_apart(digits):
    roots = roots_of(2 * X**2 - 1, X**2 + fmpq(1, 2) + fmpq(1, 10**digits))
    found = [complex(roots.ranked(rank)) for rank in (1, 2, 3, 4)]
    assert found == pytest.approx([unit * 0.5**0.5 for unit in (1j, -1j, 1, -1)])
    leading = fmpq(1, 2) + fmpq(1, 10**digits)
    assert roots_of(X - leading, 4 * X**2 + 1).dominant() == leading


def test_a_tie_that_is_neither_proved_nor_broken_refuses_only_its_ranks():
    roots = roots_of(X - 1, 2 * X**2 - 1, X**2 + fmpq(1, 2) + fmpq(1, 10**3000), 3 * X - 1)
    assert (roots.ranked(1), roots.ranked(6)) == (1, fmpq(1, 3))
    with pytest.raises(TooLarge, match="too close in modulus"):
        roots.ranked(2)


@pytest.mark.parametrize(
    ("factors", "tied"),
    [
        ([2 * X - 1, 2 * X + 1], 2),
        ([X**60 - fmpq(1, 2**60)], 60),
        ([CUBIC(X**5)], 5),
        ([CUBIC, CUBIC(-X)], 2),
        ([CUBIC(X**6), CUBIC(-(X**6))], 12),
        ([X - 1, 5 * X**2 - 6 * X + 5], 3),  # (3 + 4i)/5 is no root of unity
        ([X**2 - 2, X**2 - X + 2, X**2 + 2 * X + 2], 6),
    ],
)
def test_true_ties_are_proved_and_go_by_falling_real_part(factors, tied):
    roots = roots_of(*factors)
    circle = [complex(acb(roots.ranked(rank + 1))) for rank in range(tied)]
    assert list(map(abs, circle)) == pytest.approx([abs(circle[0])] * tied)
    assert circle == sorted(circle, key=lambda root: (-root.real, -root.imag))
    assert roots.dominant() is None
