"""A printed figure held against a fact."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal, NamedTuple

from flint import fmpq

from chancework.audit.printed import (
    ZERO,
    Bound,
    Complex,
    Interval,
    Number,
    Real,
    figure_in,
    read_figure,
)
from chancework.common.errors import InputError, quoted
from chancework.facts.grades import Fact
from chancework.reading.text import keyword

Verdict = Literal["holds", "close", "fails"]
VERDICTS: tuple[Verdict, ...] = ("holds", "close", "fails")
CLOSE_UNITS, CLOSE_DIGITS, CLOSE_SHARE = 3, 6, fmpq(1, 10**12)
_FLOAT_ERROR = fmpq(1, 10**14)  # a numeric fact is written with 15 digits
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_NOTHING = ("undefined", "none")
_PART = re.compile(r"[+-]?[\d.]+(?:e[+-]?\d+)?")


class Span(NamedTuple):
    """Where the true value may lie."""

    low: fmpq
    high: fmpq

    def distance(self, point: fmpq) -> fmpq:
        return max(self.low - point, point - self.high, fmpq(0))


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    """The verdict of a group of claims."""
    return max(verdicts, key=VERDICTS.index, default="holds")


def judge(printed: str, fact: Fact, margin: float = 0.0) -> Verdict:
    """`margin` is how far simulation, on either side, may have moved the two apart."""
    if fact.reason:
        return _when(keyword(printed) in _NOTHING)
    if isinstance(fact.value, bool):
        if keyword(printed) not in _TRUTHS:
            raise InputError(f"this fact is true or false, and {quoted(printed)} is neither")
        return _when(_TRUTHS[keyword(printed)] == fact.value)
    if isinstance(fact.value, str | tuple):
        names = (fact.value,) if isinstance(fact.value, str) else fact.value
        return _when(_names_agree(printed.strip(), names))
    if keyword(printed) in _NOTHING or math.isnan(complex(fact).real):
        return "fails"
    return judge_number(read_figure(printed), fact, margin)


def _when(true: bool) -> Verdict:
    return "holds" if true else "fails"


def _names_agree(printed: str, names: tuple[str, ...]) -> bool:
    """One name must be in the list. Several, between commas, must be the whole list."""
    if not names:
        return keyword(printed) in _NOTHING
    return printed in names or sorted(map(str.strip, printed.split(","))) == sorted(names)


def judge_number(figure: Number, fact: Fact, margin: float = 0.0) -> Verdict:
    """For a fact that is a number."""
    if isinstance(fact.value, float):
        if isinstance(figure, Bound):
            return _when((fact.value > 0) == (figure.relation[0] == ">"))
        return _when(figure == fact.value)
    if isinstance(figure, float):
        return "fails"
    real, imaginary = _spans(fact, margin)
    if isinstance(figure, Bound):
        return worst([_bound(figure, real, bool(margin)), _real(ZERO, imaginary)])
    if isinstance(figure, Interval):
        inside = figure.low <= real.high and real.low <= figure.high
        return worst([_when(inside), _real(ZERO, imaginary)])
    parts = figure if isinstance(figure, Complex) else Complex(figure, ZERO)
    return worst([_real(parts.real, real), _real(parts.imaginary, imaginary)])


def is_cut_off(printed: str, fact: Fact, margin: float = 0.0) -> bool:
    """Whether a figure that holds would not hold if it had to be rounded, as 2 for 8/3."""
    figure = figure_in(printed)
    if not isinstance(figure, Real) or not figure.unit or fact.decimal is None:
        return False
    return 2 * _spans(fact, margin)[0].distance(figure.value) > figure.unit


def middle_of(fact: Fact) -> fmpq:
    """The real part of a finite number, as far as it is known."""
    return sum(_spans(fact, 0.0)[0]) / 2


def _rational(number: Fraction | str | float) -> fmpq:
    return fmpq(*Fraction(number).as_integer_ratio())


def _spans(fact: Fact, margin: float) -> tuple[Span, Span]:
    if isinstance(fact.value, Fraction):
        parts = [_rational(fact.value)]
    else:
        parts = [_rational(part) for part in _PART.findall(fact.decimal or "")]
    radius = _rational(fact.radius or 0) + _rational(margin)
    if fact.grade == "numeric":
        radius += _FLOAT_ERROR * max(map(abs, parts))
    spans = [Span(part - radius, part + radius) for part in parts]
    return spans[0], spans[1] if spans[1:] else Span(fmpq(0), fmpq(0))


def _bound(figure: Bound, truth: Span, simulated: bool) -> Verdict:
    """A ball that straddles the bound proves neither side, so the figure is only close."""
    sign = 1 if figure.relation[0] == ">" else -1
    gaps = [sign * (end - figure.value) for end in truth]
    met = [gap >= 0 if "=" in figure.relation else gap > 0 for gap in gaps]
    if all(met) or any(met) and simulated:
        return "holds"
    return "close" if any(met) else "fails"


def _real(figure: Real, truth: Span) -> Verdict:
    value, unit = figure.value, figure.unit
    off = truth.distance(value)
    if not off:
        return "holds"
    # Cutting leaves the true value further from zero than the figure.
    if unit and (2 * off <= unit or off < unit and (truth.low - value) * value >= 0):
        return "holds"
    if unit and figure.digits >= CLOSE_DIGITS and off <= CLOSE_UNITS * unit:
        return "close"
    return "close" if off < CLOSE_SHARE * max(map(abs, truth)) else "fails"


def fitting_range(printed: str, margin: float = 0.0) -> tuple[float, float] | None:
    """The real values for which the figure would hold or come close, if it is a real number."""
    figure = figure_in(printed)
    if isinstance(figure, Interval) and max(-figure.low, figure.high) < 10**300:
        return float(figure.low) - margin, float(figure.high) + margin
    if not isinstance(figure, Real | Bound) or abs(figure.value) > 10**300:
        return None
    value = float(figure.value)
    if isinstance(figure, Bound):
        above = figure.relation[0] == ">"
        return (value - margin, math.inf) if above else (-math.inf, value + margin)
    unit = float(min(figure.unit or 0, 10**300))
    below, over = (unit if value <= 0 else unit / 2), (unit if value >= 0 else unit / 2)
    close = max(
        CLOSE_UNITS * unit * (figure.digits >= CLOSE_DIGITS), abs(value) * float(CLOSE_SHARE)
    )
    return value - max(below, close) - margin, value + max(over, close) + margin
