"""Numbers as people type them, read exactly and never through a float."""

import math
import re
from fractions import Fraction
from numbers import Rational

from flint import fmpq, fmpz

from chancework.common.errors import InputError, Limit, quoted

NUMBER_DIGITS = Limit(20_000, "digits in a number, or in its power of ten")
_DECIMAL = re.compile(r"([+-]?)(?=[.,]?\d)(\d*)(?:[.,](\d*))?(?:e([+-]?\d{1,9}))?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,_' \xa0\u202f])\d{3}(\1\d{3})*(\.\d*)?")
_MARK_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def read_number(typed: object) -> fmpq:
    """A fraction, a decimal (with a point or a comma) or a percentage."""
    if isinstance(typed, fmpq | int | Fraction) and not isinstance(typed, bool):
        return fmpq(typed.numerator, typed.denominator)
    text = _text(typed, "a number")
    if "," in text and _MARK_OR_THOUSANDS.fullmatch(text):
        plain, point = text.replace(",", ""), text.replace(",", ".")
        raise InputError(f"{quoted(text)} may mean {plain} or {point}; write one of these")
    top, slash, bottom = text.removesuffix("%").partition("/")
    value, divisor = _decimal(top), _decimal(bottom) if slash else fmpq(1)
    if value is None or divisor is None:
        raise InputError(f"{quoted(typed)} is not a number; write it like 1/6, 0.7 or 30%")
    if not divisor:
        raise InputError(f"{quoted(typed)} divides by zero")
    return value / divisor / (100 if text.endswith("%") else 1)


def read_chance(typed: object) -> fmpq:
    """A number from 0 to 1, exactly."""
    chance = read_number(typed)
    if chance < 0:
        raise InputError(f"the chance {quoted(typed)} is negative")
    if chance > 1:
        raise InputError(f"the chance {quoted(typed)} is more than 1")
    return chance


def read_whole(typed: object) -> int:
    """A whole number, also as spreadsheets write it: 38.0, 1,000 or 1E+03."""
    if isinstance(typed, str) and len(typed) < 19 and typed.isascii() and typed.isdigit():
        return int(typed)
    if isinstance(typed, int) and not isinstance(typed, bool):
        return typed
    text = _text(typed, "a whole number")
    if "." in text and _MARK_OR_THOUSANDS.fullmatch(text):
        raise InputError(f"the point in {quoted(text)} may mark thousands or decimals; drop it")
    value = _decimal(text)
    if value is None or value.q != 1:
        raise InputError(f"{quoted(typed)} is not a whole number")
    if value.p.bit_length() > 1000:
        raise InputError(f"{quoted(typed)} is too large")
    return int(value.p)


def is_number(typed: str) -> bool:
    """Whether the text is meant as a number, be it ambiguous or not."""
    if typed.isdigit() and typed.isascii():
        return True
    parts = typed.strip().lower().replace("\N{MINUS SIGN}", "-").removesuffix("%").split("/", 1)
    return all(_GROUPED.fullmatch(part) or _DECIMAL.fullmatch(part.strip()) for part in parts)


def is_literal(typed: str) -> bool:
    """Whether the text, without quotes, stands for a number or a truth value."""
    return typed.lower() in ("true", "false") or is_number(typed)


def may_mark_thousands(typed: str) -> bool:
    """Whether the point or comma could part thousands as well as decimals, as in 1.200."""
    return bool(_MARK_OR_THOUSANDS.fullmatch(typed))


def written_number(number: object) -> str:
    """A Python number as text. A float is the fraction with a denominator up to a million that
    rounds to it, or else its shortest decimal."""
    if isinstance(number, Rational):
        return str(fmpq(int(number.numerator), int(number.denominator)))
    text = str(number)
    if isinstance(number, float) and len(text) > 12 and math.isfinite(number):
        simple = Fraction(number).limit_denominator(10**6)
        text = str(simple) if float(simple) == number else text
    return text.removesuffix(".0")


def _text(typed: object, wanted: str) -> str:
    if not isinstance(typed, str):
        found = {dict: "a mapping", list: "a list", type(None): "nothing"}.get(type(typed))
        raise InputError(f"expected {wanted}, found {found or quoted(typed)}")
    NUMBER_DIGITS.check(len(typed) // 2)
    return typed.strip().lower().replace("\N{MINUS SIGN}", "-")


def _decimal(text: str) -> fmpq | None:
    text = text.strip()
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not (match := _DECIMAL.fullmatch(text)):
        return None
    sign, whole, places, power = match.groups("")
    NUMBER_DIGITS.check(abs(int(power or 0)))
    value = fmpq(fmpz(whole + places)) * fmpq(10) ** (int(power or 0) - len(places))
    return -value if sign == "-" else value
