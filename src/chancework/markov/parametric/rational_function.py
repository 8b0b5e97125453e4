"""Rational functions of named parameters, in lowest terms, and how they are written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from flint import fmpq, fmpz, fmpz_mpoly, fmpz_mpoly_ctx

from chancework.common.errors import WorkLimit

FORMULA_TERMS = WorkLimit(1_500, "a formula in the parameters")  # terms, or the degree
PRODUCT_WORK = WorkLimit(250_000, FORMULA_TERMS.what)  # terms in a product
_FACTORED_TERMS = 300
Factors = dict[str, int]


@dataclass(frozen=True)
class RationalFunction:
    """It does arithmetic with others and with rationals."""

    numerator: fmpz_mpoly
    denominator: fmpz_mpoly

    @classmethod
    def variables(cls, count: int) -> list["RationalFunction"]:
        """So many parameters, each as a rational function."""
        context = fmpz_mpoly_ctx.get(("x", count), "deglex")
        return [cls(variable, context.constant(1)) for variable in context.gens()]

    @classmethod
    def reduced(cls, numerator: fmpz_mpoly, denominator: fmpz_mpoly) -> "RationalFunction":
        if denominator.is_zero():
            raise ZeroDivisionError
        common = numerator.gcd(denominator) * (1 if denominator.leading_coefficient() > 0 else -1)
        function = cls(numerator // common, denominator // common)
        FORMULA_TERMS.check(max(len(function.numerator), len(function.denominator)))
        FORMULA_TERMS.check(
            int(max(function.numerator.total_degree(), function.denominator.total_degree()))
        )
        return function

    @property
    def size(self) -> int:
        """Roughly the cost of arithmetic with it."""
        parts = (self.numerator, self.denominator)
        return sum(len(p) * (1 + p.leading_coefficient().bit_length() // 1000) for p in parts)

    def lifted(self, number: Any) -> "RationalFunction":
        """The number as a rational function of the same parameters."""
        if isinstance(number, RationalFunction):
            PRODUCT_WORK.check(self.size * number.size)
            return number
        constant = self.numerator.context().constant
        return RationalFunction(constant(fmpq(number).p), constant(fmpq(number).q))

    def __bool__(self) -> bool:
        return not self.numerator.is_zero()

    def __add__(self, number: Any) -> "RationalFunction":
        other = self.lifted(number)
        if self.denominator == other.denominator:
            return self.reduced(self.numerator + other.numerator, self.denominator)
        numerator = self.numerator * other.denominator + other.numerator * self.denominator
        return self.reduced(numerator, self.denominator * other.denominator)

    def __mul__(self, number: Any) -> "RationalFunction":
        other = self.lifted(number)
        return self.reduced(self.numerator * other.numerator, self.denominator * other.denominator)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "RationalFunction":
        return RationalFunction(-self.numerator, self.denominator)

    def __sub__(self, number: Any) -> "RationalFunction":
        return self + -number

    def __rsub__(self, number: Any) -> "RationalFunction":
        return -self + number

    def __truediv__(self, number: Any) -> "RationalFunction":
        other = self.lifted(number)
        return self.reduced(self.numerator * other.denominator, self.denominator * other.numerator)

    def __rtruediv__(self, number: Any) -> "RationalFunction":
        return self.lifted(number) / self

    def __pow__(self, times: int) -> "RationalFunction":
        if times < 2:
            return self if times else self.lifted(1)
        half = self ** (times // 2)
        return half * half * self ** (times % 2)

    def at(self, values: Sequence[fmpq]) -> fmpq:
        """The value at these values of the parameters."""
        return _value(self.numerator, values) / _value(self.denominator, values)

    def written(self, names: Sequence[str], known: dict[str, Factors] | None = None) -> str:
        """In the notation of Python and sympy, factored where that is no longer.

        `known` keeps the factors of polynomials in these names, which many answers share.
        """
        known = {} if known is None else known
        for part in (self.numerator, self.denominator):
            if (key := str(part)) not in known:
                known[key] = _factors(part, names)
        numerator, denominator = known[str(self.numerator)], known[str(self.denominator)]
        if denominator == {"1": 1}:
            return _product(numerator)
        above, below = _product(numerator, bracketed=True), _product(denominator, bracketed=True)
        return f"{above}/({below})" if len(denominator) > 1 else f"{above}/{below}"


def _value(polynomial: fmpz_mpoly, values: Sequence[fmpq]) -> fmpq:
    total = fmpq(0)
    for powers, term in polynomial.terms():
        for value, power in zip(values, powers, strict=True):
            term *= value**power
        total += term
    return total


def _factors(polynomial: fmpz_mpoly, names: Sequence[str]) -> Factors:
    """The written factors with their powers."""
    expanded = {_sum(polynomial, names): 1}
    if polynomial.is_constant() or len(polynomial) > _FACTORED_TERMS:
        return expanded
    constant, parts = polynomial.factor()
    parts.sort(key=lambda part: (len(part[0]), _sum(part[0], names)))
    for number, (factor, times) in enumerate(parts):
        if factor.coeffs()[-1] < 0 and (constant < 0 or times % 2 == 0):
            constant, parts[number] = constant * (-1) ** times, (-factor, times)
    factored = {str(constant): 1} if constant != 1 else {}
    factored |= {_sum(factor, names): int(times) for factor, times in parts}
    shorter = len(polynomial) == 1 or len(_product(factored)) <= len(_product(expanded)) + 4
    return factored if shorter else expanded


def _product(factors: Mapping[str, int], bracketed: bool = False) -> str:
    bracketed = bracketed or sum(factors.values()) > 1
    parts = (
        (f"({text})" if bracketed and " " in text else text) + (f"**{times}" if times > 1 else "")
        for text, times in factors.items()
    )
    product = "*".join(parts)
    return "-" + product[3:] if product.startswith("-1*") else product


def _sum(polynomial: fmpz_mpoly, names: Sequence[str]) -> str:
    terms = list(polynomial.terms())
    if terms and terms[0][1] < 0 < terms[-1][1]:
        terms.reverse()  # 1 - p reads better than -p + 1
    text = " + ".join(_term(powers, coefficient, names) for powers, coefficient in terms)
    return text.replace("+ -", "- ") or "0"


def _term(powers: Sequence[int], coefficient: fmpz, names: Sequence[str]) -> str:
    letters = {names[number]: int(power) for number, power in enumerate(powers) if power}
    return _product(letters if coefficient == 1 and letters else {str(coefficient): 1} | letters)
