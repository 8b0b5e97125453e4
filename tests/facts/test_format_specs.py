from fractions import Fraction

import pytest
from flint import acb, arb
from hypothesis import given, settings
from hypothesis import strategies as st

from chancework.facts.grades import Estimate, Undefined, graded

SPECS = ".2f .0f f +.1% .3e E .4g .1g G ,.2f _.1f 12.3f <12.1e *^+14.2f 012.2f =+12.1f z.1f"
ESTIMATE = Estimate(0.25, 0.2421, 0.258, 1000, 1)


@settings(max_examples=300)
@given(st.integers(-(10**6), 10**6), st.integers(-20, 4))
def test_away_from_ties_a_fraction_is_written_as_its_float(top, power):
    number = Fraction(7 * top + 1, 7) * Fraction(10) ** power
    for spec in SPECS.split():
        assert format(graded(number), spec) == format(float(number), spec), spec
        assert format(graded(0), spec) == format(0.0, spec), spec


@pytest.mark.parametrize(
    ("answer", "spec", "text"),
    [
        (Fraction(1, 8), ".2f", "0.13"),
        (Fraction(1, 8) - Fraction(1, 10**60), ".2f", "0.12"),  # its 30 digits read 0.125
        (Fraction(-2, 3), ".40f", "-0." + "6" * 39 + "7"),
        (Fraction(2, 3 * 10**400), ".3e", "6.667e-401"),
        pytest.param(10**5000 + 1, ".1f", "1" + "0" * 4999 + "1.0", id="long"),
        (Fraction(2, 3), ".3", "0.667"),
        (Fraction(1, 2), "#.3g", "0.500"),
        (Fraction(2, 3), "", "2/3"),
        (Fraction(2, 3), "5", "  2/3"),
        (Fraction(2000, 1001), "+,", "+2,000/1,001"),
        (1234567, ",d", "1,234,567"),
        (float("inf"), "6.2f", "   inf"),
        (float("-inf"), ",d", "-inf"),
        (1234.5678, ",.1f", "1,234.6"),
        (arb("0.12345678 +/- 1e-7"), ".3f", "0.123"),
        (arb("0.12345678 +/- 1e-7"), ".8f", "0.12345700 ± 0.00000040"),
        (arb("0.5 +/- 0.2"), ".0%", "50% ± 30%"),
        (acb("0.391", "-0.655e-9"), ".1e", "3.9e-01-6.6e-10j"),
        (complex(-0.391, 0.654), "12.2f", " -0.39+0.65j"),
        (ESTIMATE, "", "0.25"),
        (ESTIMATE, ".1f", "0.3"),
        (ESTIMATE, ".1%", "25.0% ± 0.8%"),
        (ESTIMATE, ".3g", "0.25 ± 0.008"),
        (Undefined("no game ends"), "010.2f", "undefined "),
        (True, ">5.2f", " true"),
        (["a", "b"], ".1%", "a, b"),
    ],
)
def test_each_sort_of_fact(answer, spec, text):
    assert format(graded(answer), spec) == text


@pytest.mark.parametrize("spec", ["d", "q", ".f"])
def test_a_format_that_does_not_fit_is_refused(spec):
    with pytest.raises(ValueError, match="format"):
        format(graded(Fraction(1, 2)), spec)
