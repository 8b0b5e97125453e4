"""A printed figure and the computed one, written so that they can be compared at a glance."""

import re
from fractions import Fraction

from chancework.audit.findings import Judged
from chancework.audit.printed import Real, figure_in
from chancework.exhibits.drawing import short
from chancework.exhibits.style import shown

_FRACTION = re.compile(r"(-?\d+)/(\d+)")


def printed_text(one: Judged, width: int) -> str:
    return _fitted(one.claim.printed, width)


def computed_text(one: Judged, width: int, least_digits: int = 4) -> str:
    """A fraction beside a fraction. Otherwise two more digits than were printed."""
    fact, figure = one.computed, figure_in(one.claim.printed)
    is_fraction = isinstance(figure, Real) and not figure.unit and figure.value != 0
    if isinstance(fact.value, bool) or is_fraction and isinstance(fact.value, Fraction):
        return _fitted(str(fact), width)
    if fact.formula and figure is None:
        return short(fact.formula, width)
    most = 7 if (fact.decimal or "").endswith("j") else 17 if one.verdict == "close" else 12
    own = len(re.sub(r"\D", "", one.claim.printed).lstrip("0"))
    digits = max(min(own + 2, most), least_digits)
    text = shown(fact, digits, fractions="/" in one.claim.printed)
    return short(f"≈ {text}" if fact.grade == "numeric" else text, width)


def verdict_text(one: Judged) -> str:
    return "holds if cut off" if one.is_cut_off else one.verdict


def _fitted(text: str, width: int) -> str:
    """Of a long fraction, both ends of both parts are kept."""
    if len(text) <= width or not (fraction := _FRACTION.fullmatch(text)):
        return short(text, width)
    kept = (width - 3) // 4
    parts = fraction.groups()
    return "/".join(p if len(p) <= 2 * kept + 1 else f"{p[:kept]}…{p[-kept:]}" for p in parts)
