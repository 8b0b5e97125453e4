import math
from decimal import Decimal
from fractions import Fraction

import pytest
from flint import arb, fmpq

from chancework.kinds.processes import large_numbers

KIND = "kind: large_numbers\n"


@pytest.mark.parametrize("chance", ["0", "3/10", "1/2", "1"])
@pytest.mark.parametrize("tosses", [1, 10, 37])
def test_the_tail_is_the_binomial_sum(study, chance, tosses):
    p, solved = Fraction(chance), study(KIND + f"chance: {chance}\nruns: 10000")
    strays = (k for k in range(tosses + 1) if abs(Fraction(k, tosses) - p) >= Fraction(1, 10))
    expected = sum(math.comb(tosses, k) * p**k * (1 - p) ** (tosses - k) for k in strays)
    assert solved.fact(f"stray_chance/{tosses}").value == expected
    assert float(solved.fact(f"simulated_stray/{tosses}")) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("heads", [301, 400, 1000])
def test_a_ball_holds_the_exact_tail(fine_balls, monkeypatch, heads):
    exact = large_numbers.at_least(heads, 1000, fmpq(3, 10))
    monkeypatch.setattr(large_numbers, "EXACT_BITS", 0)
    ball = large_numbers.at_least(heads, 1000, fmpq(3, 10))
    assert ball.overlaps(arb(exact)) and ball.rel_accuracy_bits() > 100


def test_the_bounds(study):
    solved = study(KIND)
    assert solved.fact("chebyshev_bound/100").value == Fraction(1, 4)
    later = math.fsum(2 * math.exp(-n / 50) for n in range(500, 5000))
    assert float(solved.fact("ever_again_bound/500")) == pytest.approx(later)


def test_refusals(refusal):
    assert "at least one toss" in refusal(KIND, fact="stray_chance/0")
    assert "not above 0" in refusal(KIND + "margin: 0")


def test_a_probability_with_millions_of_zeros_is_printed(study):
    coin = study(KIND)
    tail, bound = (coin.fact(f"{name}/1e9") for name in ("stray_chance", "hoeffding_bound"))
    assert 0 < Decimal(tail.decimal) < Decimal(bound.decimal)
    assert Decimal(bound.decimal).adjusted() == -8_685_890  # 2 exp(-20,000,000)
