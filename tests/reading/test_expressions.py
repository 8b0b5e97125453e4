from fractions import Fraction

import pytest
from flint import fmpq
from hypothesis import given, settings
from hypothesis import strategies as st

from chancework.common.errors import InputError, TooLarge
from chancework.reading.expressions import parse_expression

VALUES = {"p": fmpq(2, 5), "λ": fmpq(3), "E": fmpq(0)}


def value(text):
    return parse_expression(text, VALUES).at(VALUES)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("1 - p - p", "1/5"),
        ("1/2/λ", "1/6"),
        ("-λ^2", "-9"),
        ("2^λ^2", "512"),
        ("λ**-1 * (1−p)", "1/5"),
        ("50% * p + 1e-1", "3/10"),
        ("0,5*p", "1/5"),
        ("E^0", "1"),
    ],
)
def test_arithmetic_follows_the_usual_precedence(text, wanted):
    assert value(text) == fmpq(wanted)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("len('ab')", "'len'"),
        ("p.real", "did not expect '.'"),
        ("2p", "with *"),
        ("(1 - p", "too soon"),
        ("p / E", "by zero"),
        ("E^-1", "by zero"),
        ("p^(1/2)", "whole number"),
    ],
)
def test_faults_are_named(text, said):
    with pytest.raises(InputError) as caught:
        value(text)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    "text", ["9^9^9^9", "(λ^9999)^9999", "1^(10^9999)", "(" * 99 + "p", "-" * 99 + "p", "p+" * 999]
)
def test_sizes_are_limited(text):
    with pytest.raises(TooLarge):
        value(text)


@settings(max_examples=400)
@given(st.text("pλE019.,e%+-*/^() _'", max_size=14) | st.text(max_size=8))
def test_any_text_gives_a_number_or_a_message(text):
    try:
        assert isinstance(value(text), fmpq)
    except InputError as error:
        assert error.cause


def _joined(parts):
    (left, a), sign, (right, b) = parts
    return f"({left}) {sign} ({right})", {"+": a + b, "-": a - b, "*": a * b}[sign]


LEAVES = st.just(("p", Fraction(2, 5))) | st.fractions(0, 9).map(lambda x: (str(x), x))


@given(st.recursive(LEAVES, lambda one: st.tuples(one, st.sampled_from("+-*"), one).map(_joined)))
def test_a_written_tree_reads_back_as_its_value(tree):
    text, wanted = tree
    assert value(text) == fmpq(wanted.numerator, wanted.denominator)
