"""Python's format specifications, for numbers that no float can hold. A tie rounds up."""

import re
from decimal import ROUND_CEILING, ROUND_HALF_UP, Context, Decimal, localcontext
from typing import NamedTuple

_SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<align>[<>=^]))?(?P<sign>[-+ ]?z?)(?P<keeps_zeros>#?)(?P<zero>0?)"
    r"(?P<width>\d*)(?P<grouping>[,_]?)(?:\.(?P<precision>\d+))?(?P<type>[deEfFgGs%]?)",
    re.DOTALL,
)


def decimal_context(digits: int, rounding: str = ROUND_HALF_UP) -> Context:
    """Its exponents reach far past those of the default context."""
    return Context(digits, rounding, Emin=-(10**17), Emax=10**17)


class Spec(NamedTuple):
    """Its fields are empty where they are not given."""

    fill: str
    align: str
    sign: str
    keeps_zeros: str
    zero: str
    width: str
    grouping: str
    precision: str
    type: str

    @classmethod
    def parse(cls, spec: str) -> "Spec":
        if not (found := _SPEC.fullmatch(spec)):
            raise ValueError(f"Invalid format specifier {spec!r} for a fact")
        return cls(**found.groupdict(""))

    @property
    def rounds(self) -> bool:
        return self.type not in ("d", "s") and bool(self.type or self.precision)

    @property
    def places(self) -> int:
        return int(self.precision or 6)

    def number(self, value: Decimal) -> str:
        """As a float would be written, without the padding."""
        if value.is_infinite():
            return format(float(value), self.sign + self.type * self.rounds)
        if not self.rounds:
            return self._written(value, "f" if value.adjusted() >= -6 else "e")
        if self.type not in ("", "g", "G"):
            return self._written(value, f".{self.places}{self.type}")
        context = decimal_context(digits := max(1, self.places))
        value = context.plus(value)
        power = value.adjusted() if value else 0
        if self.keeps_zeros:
            value = value.quantize(Decimal(f"1e{power + 1 - digits}"), context=context)
        else:
            value = context.normalize(value)
        return self._written(value, "f" if -4 <= power < digits else "eE"[self.type == "G"])

    def _written(self, value: Decimal, form: str) -> str:
        with localcontext(decimal_context(1)):  # only its way of rounding counts
            text = format(value, self.sign + "," * bool(self.grouping) + form)
        text = re.sub(r"(?<=[eE][-+])\d+", lambda power: power[0].zfill(2) if value else "00", text)
        return text.replace(",", self.grouping)

    def margin(self, value: Decimal, margin: Decimal) -> str:
        """What follows the number, if it is in doubt by half of its last printed digit."""
        written = re.sub(r"[,_ ]", "", self._replace(keeps_zeros="#").number(value))
        last = Decimal(written.replace("%", "e-2")).as_tuple().exponent
        if not self.rounds or margin <= Decimal(f"0.5e{last}"):
            return ""
        if self.type not in ("f", "F", "%"):
            return f" ± {Spec.parse('.2g').number(decimal_context(2, ROUND_CEILING).plus(margin))}"
        upward = decimal_context(margin.adjusted() - int(last) + 3, ROUND_CEILING)
        return f" ± {self._replace(sign='').number(upward.quantize(margin, Decimal(f'1e{last}')))}"

    def padded(self, text: str, *, is_number: bool) -> str:
        zero = self.zero if is_number else ""
        align = self.align or ("=" if zero else ">" if is_number else "<")
        sign = text[:1] if is_number and align == "=" and text[:1] in "-+ " else ""
        width = max(0, int(self.width or 0) - len(sign))
        padding = f"{self.fill or zero or ' '}{align.replace('=', '>')}{width or ''}"
        return sign + format(text[len(sign) :], padding)
