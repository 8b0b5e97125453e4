"""Figures as they are printed: what each says, and how precisely."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from flint import fmpq

from chancework.audit.markup import plain_text
from chancework.common.errors import InputError, quoted
from chancework.reading.expressions import parse_expression
from chancework.reading.numbers import NUMBER_DIGITS, is_number, read_number

_POWER = re.compile(r"[x*] ?10 ?\^ ?\(?([+-]?\d+)\)?")
_INFINITE = re.compile(r"([+-]?)(?:\.?inf|infinity|infinite|∞)")
_RELATION = re.compile(r"([<>]=?)(.*)")
_LAST_SIGN = re.compile(r"(?<!e)[+-](?=(?:[^+-]|(?<=e)[+-])*$)")
_MARGIN = re.compile(r"\(?([^±()]+)±([^±()]+)\)?(%|e[+-]?\d+)?")
_LAST_PLACES = re.compile(r"([+-]?\d*\.\d+) ?\((\d+)\)")
_ODDS = re.compile(r"(.+?) ?(:| to | in | out of ) ?(.+?)( against| on| in favou?r)?")
_MIXED = re.compile(r"(\d+) (\d+ ?/ ?\d+)")
_ARITHMETIC = re.compile(r"[\d ./]*[-+*/^()][-+*/^()\d .]*")
_EXAMPLES = "73/46656, 39.2, 1.5e-3, 50.9%, 7:1, 1 in 8, 0.87 ± 0.01, 0.4+0.65i or '> 1/2'"


@dataclass(frozen=True)
class Real:
    """`unit` is that of the last printed place. A fraction, or a bare 0, has none."""

    value: fmpq
    unit: fmpq | None = None

    @property
    def digits(self) -> int:
        return len(str(abs(self.value / self.unit).p)) if self.unit and self.value else 0


@dataclass(frozen=True)
class Complex:
    real: Real
    imaginary: Real


@dataclass(frozen=True)
class Bound:
    relation: str
    value: fmpq


@dataclass(frozen=True)
class Interval:
    low: fmpq
    high: fmpq


Number: TypeAlias = Real | Complex | Bound | Interval | float
"""The only floats are the two infinities."""
ZERO = Real(fmpq(0))
_JUST_UNDER_ONE = 1 - fmpq(1, 10**9)


def read_figure(typed: str) -> Number:
    """A printed number, with the places to which it is given."""
    NUMBER_DIGITS.check(len(typed) // 4)
    text = plain_text(typed).lower()
    text = text.lstrip("~≈= ").removesuffix("...").removesuffix("…").rstrip()
    text = _POWER.sub(lambda power: f"e{power[1]}", text)
    text = text.replace(" e", "e").replace(" %", "%")
    if infinite := _INFINITE.fullmatch(text):
        return float(f"{infinite[1]}inf")
    if bound := _RELATION.fullmatch(text):
        return Bound(bound[1], _real(bound[2], typed).value)
    if margin := _MARGIN.fullmatch(text):
        return _with_margin(typed, *margin.groups(""))
    if places := _LAST_PLACES.fullmatch(text):
        middle = _real(places[1], typed)
        radius = read_number(places[2]) * (middle.unit or 0)
        return Interval(middle.value - radius, middle.value + radius)
    if odds := _ODDS.fullmatch(text):
        return _odds(typed, *odds.groups(""))
    if text.endswith(("i", "j")):
        parts = re.sub(r" ?([+-]) ?", r"\1", text[:-1].rstrip("* "))
        split = sign.start() if (sign := _LAST_SIGN.search(parts)) else 0
        real, imaginary = parts[:split], parts[split:]
        unit = Real(fmpq(-1 if imaginary == "-" else 1))
        return Complex(
            _real(real, typed) if real else ZERO,
            _real(imaginary, typed) if imaginary.strip("+-") else unit,
        )
    return _real(text, typed)


def figure_in(typed: str) -> Number | None:
    """The number or inequality that the text reads as, if any."""
    try:
        return read_figure(typed)
    except InputError:
        return None


def _with_margin(typed: str, middle: str, margin: str, scale: str) -> Interval:
    """In `87 ± 1%`, as in `(87 ± 1)%`, both numbers are percentages."""
    middle, margin = middle.strip(), margin.strip()
    if margin.endswith("%") != middle.endswith("%"):
        if margin.endswith("%") and abs(_real(middle, typed).value) < 1:
            raise InputError(f"in {quoted(typed)} only the margin is in percent; write both alike")
        middle, margin, scale = middle.rstrip("%"), margin.rstrip("%"), "%"
    centre, radius = (_real(part + scale, typed).value for part in (middle, margin))
    return Interval(centre - abs(radius), centre + abs(radius))


def _odds(typed: str, first: str, sign: str, second: str, side: str) -> Real | Interval:
    """The probability that odds stand for.

    Small whole numbers are a fraction. Beside a 1, a longer number is a rounded figure.
    """
    if side == " against":
        first, second = second, first
    ours, theirs = (_real(_ungrouped(part), typed) for part in (first, second))
    is_share = sign in (" in ", " out of ")
    if min(ours.value, theirs.value) < 0 or theirs.value + ours.value * (not is_share) == 0:
        raise InputError(f"{quoted(typed)} is no probability")

    def probability(wins: fmpq, rest: fmpq) -> fmpq:
        return wins / (rest if is_share else wins + rest)

    pairs = zip(_unrounded(ours, theirs), _unrounded(theirs, ours)[::-1], strict=True)
    low, high = (probability(*pair) for pair in pairs)
    return Real(low) if low == high else Interval(low, high)


def _ungrouped(number: str) -> str:
    """Nobody gives odds to three decimals with a comma, so `1 in 1,000` is a thousand."""
    return re.sub(r"(?<=\d),(?=\d{3}\b)", "", number)


def _unrounded(figure: Real, beside: Real) -> tuple[fmpq, fmpq]:
    """The least and the greatest number that is rounded or cut to the figure."""
    is_rounded = figure.unit and (figure.unit < 1 or figure.value > 9 and beside.value == 1)
    if not figure.unit or not is_rounded or not figure.value:
        return figure.value, figure.value
    return figure.value - figure.unit / 2, figure.value + figure.unit * _JUST_UNDER_ONE


def _real(text: str, typed: str) -> Real:
    if mixed := _MIXED.fullmatch(text.strip()):
        return Real(read_number(mixed[1]) + read_number(mixed[2]))
    if not is_number(text):
        # Two numbers with a dash between them are a range, and no difference.
        if _ARITHMETIC.fullmatch(text) and re.search(r"[*/^(]", text):
            return Real(parse_expression(text, ()).at({}))
        raise InputError(f"cannot read the figure {quoted(typed)}; write it like {_EXAMPLES}")
    value = read_number(text)
    if "/" in text or text.strip() == "0":
        return Real(value)
    mantissa, _, power = text.strip().removesuffix("%").partition("e")
    grouped = mantissa.count(",") > 1 or "." in mantissa
    places = mantissa.partition("." if grouped else ",")[2].strip()
    unit = fmpq(10) ** (int(power or 0) - len(places) - 2 * text.endswith("%"))
    return Real(value, unit)
