"""A printed figure and the computed one, written so that they can be compared at a glance."""

import cmath
import re
from fractions import Fraction

from chancework.audit.findings import Judged
from chancework.audit.printed import Real, figure_in
from chancework.audit.verdicts import middle_of
from chancework.exhibits.drawing import short
from chancework.exhibits.style import percent, shown
from chancework.facts.grades import Fact

_FRACTION = re.compile(r"(-?\d+)/(\d+)")
_MANTISSA = re.compile(r"[-+−]?(?=\.?\d)(?P<whole>\d*)(?:\.(?P<places>\d*))?(?P<rest>.*)")


def printed_text(one: Judged, width: int) -> str:
    return fitted(one.claim.printed, width)


def computed_text(one: Judged, width: int, least_digits: int = 4) -> str:
    """A fraction beside a fraction. Otherwise two more digits than were printed."""
    fact, figure = one.computed, figure_in(one.claim.printed)
    is_fraction = isinstance(figure, Real) and not figure.unit and figure.value != 0
    if isinstance(fact.value, bool) or is_fraction and isinstance(fact.value, Fraction):
        return fitted(str(fact), width)
    if fact.formula and figure is None:
        return short(fact.formula, width)
    most = 7 if (fact.decimal or "").endswith("j") else 17 if one.verdict == "close" else 12
    own = len(re.sub(r"\D", "", one.claim.printed).lstrip("0"))
    digits = max(min(own + 2, most), least_digits)
    if (
        one.claim.printed.endswith("%")
        and fact.decimal
        and 0 <= complex(fact).real <= 1
        and most > 7
    ):
        return short(percent(fact, digits), width)
    text = shown(fact, digits, fractions="/" in one.claim.printed)
    return short(f"≈ {text}" if fact.grade == "numeric" else text, width)


def as_printed(printed: str, fact: Fact) -> str:
    """The fact in the form, and to the places, of a printed figure."""
    figure, number = figure_in(printed), _MANTISSA.fullmatch(printed.strip())
    if not isinstance(figure, Real) or not cmath.isfinite(complex(fact)) or complex(fact).imag:
        return shown(fact)
    if not figure.unit or not number or re.match(r",\d", number["rest"]):
        is_fraction = not figure.unit and figure.value != 0 and isinstance(fact.value, Fraction)
        return str(fact) if is_fraction else shown(fact, min(max(figure.digits, 6), 30))
    units, places = (middle_of(fact) / figure.unit).round(), len(number["places"] or "")
    digits = str(abs(units)).rjust(places + bool(number["whole"]), "0")
    whole, point = digits[: len(digits) - places], "." * bool(places)
    return f"{'-' * (units < 0)}{whole}{point}{digits[len(whole) :]}{number['rest']}"


def verdict_text(one: Judged, within: float = 0) -> str:
    if within and one.verdict == "holds":
        return f"holds within {100 * within:g}%"
    return "holds if cut off" if one.is_cut_off else one.verdict


def fitted(text: str, width: int) -> str:
    """Of a long fraction, both ends of both parts are kept."""
    if len(text) <= width or not (fraction := _FRACTION.fullmatch(text)):
        return short(text, width)
    kept = (width - 3) // 4
    parts = fraction.groups()
    return "/".join(p if len(p) <= 2 * kept + 1 else f"{p[:kept]}…{p[-kept:]}" for p in parts)
