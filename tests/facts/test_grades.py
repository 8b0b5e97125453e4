import math
from decimal import Context, Decimal
from fractions import Fraction

import pytest
from flint import acb, arb, fmpq
from hypothesis import given
from hypothesis import strategies as st

from chancework.exhibits.style import shown
from chancework.facts.grades import Estimate, Fact, Undefined, graded


@pytest.mark.parametrize(
    ("answer", "written"),
    [
        (7, {"value": "7", "decimal": "7"}),
        (700, {"value": "700", "decimal": "700"}),
        (fmpq(73, 46656), {"value": "73/46656", "decimal": "0.00156464334705075445816186556927"}),
        (math.inf, {"value": "inf", "decimal": "inf"}),
        (True, {"value": True}),
        ("7", {"value": "7"}),
        (["HHT", 99], {"value": ["HHT", "99"]}),
        (Undefined("why"), {"value": None, "reason": "why"}),
    ],
)
def test_the_json_of_exact_answers(answer, written):
    assert graded(answer).to_json() == {"grade": "exact", **written}
    assert Fact.from_json(graded(answer).to_json()) == graded(answer)


@pytest.mark.parametrize(
    ("answer", "grade"),
    [(arb(2).sqrt(), "certified"), (0.1, "numeric"), (Estimate(1.5, 1.0, 2.0, 10, 3), "simulated")],
)
def test_other_grades_read_back(answer, grade):
    fact = graded(answer)
    assert fact.grade == grade and "value" not in fact.to_json()
    assert Fact.from_json(fact.to_json()) == fact


def test_a_fraction_may_be_longer_than_python_prints():
    fact = graded(fmpq(10**5000 + 1, 3 * 10**5000))
    assert len(str(fact)) == 10_003
    assert Fact.from_json(fact.to_json()).value == fact.value


@given(st.fractions(), st.integers(-200, 200))
def test_decimals_are_correctly_rounded(fraction, power):
    fraction *= Fraction(7) ** power
    wanted = Context(30).divide(Decimal(fraction.numerator), Decimal(fraction.denominator))
    assert Decimal(graded(fraction).decimal) == wanted


@given(st.floats(-1e40, 1e40), st.floats(0, 1e3))
def test_a_certified_radius_covers_the_whole_ball(middle, spread):
    fact = graded(arb(middle, spread))
    assert abs(Fraction(fact.decimal) - Fraction(middle)) + Fraction(spread) <= Fraction(
        fact.radius
    )


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (fmpq(2, 3), "0.666667"),
        (-1234567, "−1,234,567"),
        (fmpq(1, 3 * 10**130), "3.33333 × 10⁻¹³¹"),
        (acb(arb(2).sqrt(), -arb(3).sqrt()), "1.41421 − 1.73205i"),
        (Estimate(37.1956, 37.15, 37.2412, 10, 1), "37.196 ± 0.046"),
        (math.inf, "∞"),
        (False, "no"),
        (Undefined("why"), "–"),
    ],
)
def test_facts_as_readers_see_them(answer, text):
    assert shown(graded(answer)) == text


def test_a_ball_far_from_one_prints_with_its_power_of_ten(fine_balls):
    fact = graded(arb(10) ** -(10**9) / 3)
    assert (fact.decimal, fact.radius) == (f"3.{'3' * 29}e-1000000001", "4e-1000000031")


def test_a_fact_knows_that_it_was_left_out_and_so_does_its_stored_form(study):
    game = study("{kind: board, squares: 3, die: [2], finish: exact}").game
    found = game.facts_within_limits(
        ["average_position/1000000000", "median_turns", "finish_chance"]
    )
    assert [fact.left_out for fact in found.values()] == [True, False, False]
    assert [Fact.from_json(fact.to_json()).left_out for fact in found.values()] == [
        True,
        False,
        False,
    ]
