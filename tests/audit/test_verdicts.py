import contextlib
import math
from fractions import Fraction

import pytest
from flint import acb, arb
from hypothesis import given, settings
from hypothesis import strategies as st

from chancework.audit.verdicts import fitting_range, judge
from chancework.common.errors import InputError
from chancework.facts.grades import Undefined, graded

MEAN = Fraction("39.59836564020812")
ROOT = acb(arb("0.39863474"), arb("-0.65111809"))
CASES = [
    (MEAN, "holds", ["39.6", "39.5", "39", "40", "39,60", "3.96e1", "3.96 × 10^1", "3.96×10¹"]),
    (MEAN, "holds", ["≈ 39.6", "39.598...", "> 39", "≤ 40", "3959.8%", "39.598365640208120"]),
    (
        MEAN,
        "close",
        ["39.5986", "39.5981", "39.598365640208999", "3959836564020813/100000000000000"],
    ),
    (
        MEAN,
        "fails",
        ["39.7", "39.50", "39.596", "39.5987", "198/5", "< 39", "inf", "0", "undefined"],
    ),
    (-MEAN, "holds", ["-39.5", "\N{MINUS SIGN}39.6", "-40"]),
    (-MEAN, "fails", ["-39.7", "39.6", "-41"]),
    (Fraction(1, 2), "holds", ["1/2", "2/4", "50%", "50 %", ".5", ">= 1/2", "0.", "1", "0.5+0i"]),
    (Fraction(1, 2), "fails", ["> 1/2", "0", "0.4", "49%", "0.5+0.1j"]),
    (Fraction(7, 8), "holds", ["7:1", "14 to 2", "1 to 7 against", "7 in 8", "7 out of 8", "⅞"]),
    (Fraction(7, 8), "holds", [r"\frac{7}{8}", r"$\tfrac78$", "0.87 ± 0.01", "(87 +/- 1)%"]),
    (Fraction(7, 8), "holds", [r"0.88 \pm 0.005", "0.873(4)", "1 - 1/2^3"]),
    (Fraction(7, 8), "fails", ["1:7", "7:8", "6 to 1", "1 in 8", "0.87 ± 0.004", "0.873(1)"]),
    (Fraction(347897, 7558272), "holds", ["1 in 22", "1 in 21.7", "20.7 to 1 against"]),
    (Fraction(347897, 7558272), "fails", ["1 in 23", "1 in 21.9", "2 in 43"]),
    (Fraction(1, 1296), "holds", ["1 in 1,296", "1:1295"]),
    (Fraction(8, 3), "holds", ["2 2/3", "2⅔", r"2\frac{2}{3}"]),
    (Fraction(1, 10**9), "holds", ["0.000", "1e-9", "0.0%"]),
    (Fraction(0), "holds", ["0", "0.00", "0/5"]),
    (
        ROOT,
        "holds",
        [".3986 - .6511 I", "0.4-0.65j", "3.99e-1-6.5e-1i", "0.39 \N{MINUS SIGN} 0.65*I"],
    ),
    (ROOT, "close", [".398633-.65i"]),
    (ROOT, "fails", [".3986 + .6511 I", "0.3986", "-0.65i", "> 0"]),
    (arb(2).sqrt(), "holds", ["1.414213562373095", "1.41421356237309504880168872420969807", "> 1"]),
    (arb("0.5", "1e-20"), "close", ["> 1/2"]),
    (math.inf, "holds", ["inf", "∞", "Infinity", "> 1000"]),
    (math.inf, "fails", ["1e300", "< 5", "-inf"]),
    (0.1 + 0.2, "holds", ["3/10"]),
    (True, "holds", ["true", "TRUE", "yes"]),
    (True, "fails", ["false"]),
    (["THH", "010"], "holds", ["THH", "010", "010, THH"]),
    (["THH", "010"], "fails", ["10", "thh", "THH, HHH", "none"]),
    ([], "holds", ["none"]),
    ("A", "fails", ["B"]),
    (Undefined("no game ends"), "holds", ["undefined"]),
    (Undefined("no game ends"), "fails", ["12"]),
]


@pytest.mark.parametrize(("answer", "verdict", "figures"), CASES)
def test_verdicts(answer, verdict, figures):
    assert {f: judge(f, graded(answer)) for f in figures} == dict.fromkeys(figures, verdict)


@pytest.mark.parametrize("printed", ["about forty", "39.2.1", "1/0", "> ", "1,000", "1+2+3i"])
def test_an_unreadable_figure_is_refused(printed):
    with pytest.raises(InputError):
        judge(printed, graded(1))


@settings(max_examples=300)
@given(st.text("0123456789.,/%eij+-<>= x^⁻¹_", max_size=12) | st.text(max_size=8))
def test_no_figure_gives_a_traceback(printed):
    for answer in (MEAN, ROOT, math.inf):
        with contextlib.suppress(InputError):
            assert judge(printed, graded(answer)) in ("holds", "close", "fails")
    fitting_range(printed)


@settings(max_examples=100)
@given(st.integers(-(10**7), 10**7), st.integers(0, 7), st.integers(-45, 45))
def test_the_fitting_range_is_where_a_figure_does_not_fail(digits, places, tenths):
    printed = f"{digits}e-{places}"
    truth = (digits + Fraction(2 * tenths + 1, 20)) / 10**places
    low, high = fitting_range(printed)
    assert (low < truth < high) == (judge(printed, graded(truth)) != "fails")
