"""Arithmetic in named parameters, such as `p * (1 - q)^2`. It is parsed, and never run as code."""

import operator
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from chancework.common.errors import InputError, Limit, nearest, quoted
from chancework.reading.numbers import is_number, read_number

EXPRESSION_PARTS = Limit(1_000, "numbers, names and signs in an expression")
EXPRESSION_DEPTH = Limit(50, "levels of brackets and powers in an expression")
EXPRESSION_DIGITS = Limit(50_000, "digits in the value of an expression, or of a part of it")
NAME = re.compile(r"[^\W\d]\w*")
_NUMBER = re.compile(r"(?:[0-9]+(?:\.[0-9]*|,[0-9]+)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?%?")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|{NAME.pattern}|\S")
_SPELLINGS = str.maketrans("\N{MINUS SIGN}\N{MULTIPLICATION SIGN}\N{MIDDLE DOT}", "-**")
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@dataclass(frozen=True)
class Expression:
    """`steps` are numbers, names and operators, each operator after its two operands."""

    text: str
    steps: tuple[fmpq | str, ...]
    in_exponents: frozenset[str] = frozenset()

    @property
    def names(self) -> set[str]:
        return {step for step in self.steps if isinstance(step, str) and NAME.match(step)}

    def at(self, values: Mapping[str, Any]) -> Any:
        """The value, for parameters that are rationals or that do arithmetic with rationals."""
        stack: list[Any] = []
        try:
            for step in self.steps:
                if isinstance(step, fmpq):
                    stack.append(step)
                elif step in values:
                    stack.append(values[step])
                else:
                    right, left = stack.pop(), stack.pop()
                    stack.append(_OPERATORS.get(step, self._power)(left, right))
                    EXPRESSION_DIGITS.check(_digits(stack[-1]))
        except ZeroDivisionError:
            raise InputError(f"{quoted(self.text)} divides by zero") from None
        return stack[0]

    def _power(self, base: Any, exponent: Any) -> Any:
        if not isinstance(exponent, fmpq) or exponent.q != 1:
            raise InputError(f"a power in {quoted(self.text)} is not a whole number")
        times = int(exponent.p)
        EXPRESSION_DIGITS.check(max(_digits(base, abs(times)), abs(times) // 4))
        return base**times if times >= 0 else 1 / base**-times


def _digits(number: object, times: int = 1) -> int:
    return number.height_bits() * times * 3 // 10 if isinstance(number, fmpq) else 0


def parse_expression(typed: object, names: Collection[str]) -> Expression:
    """A number, or arithmetic with + - * / ^ and brackets on numbers and these names."""
    if not isinstance(typed, str) or is_number(typed):
        return Expression(str(typed), (read_number(typed),))
    parser = _Parser(typed, names)
    parser.sum(0)
    parser.expect("")
    return Expression(typed, tuple(parser.steps), frozenset(parser.in_exponents))


class _Parser:
    def __init__(self, text: str, names: Collection[str]) -> None:
        self.text, self.names = text, names
        tokens = _TOKEN.findall(text.translate(_SPELLINGS).replace("**", "^"))
        EXPRESSION_PARTS.check(len(tokens))
        self.ahead = ["", *reversed(tokens)]
        self.steps: list[fmpq | str] = []
        self.in_exponents: set[str] = set()

    def take(self, *signs: str) -> str | None:
        return self.ahead.pop() if self.ahead[-1] in signs else None

    def expect(self, sign: str) -> None:
        if self.take(sign) is None:
            token = self.ahead[-1]
            joined = token == "(" or NAME.match(token) or _NUMBER.match(token)
            raise self.fault("; write a product with *" if joined else "")

    def fault(self, advice: str = "") -> InputError:
        token = self.ahead[-1]
        found = f"did not expect {quoted(token)}" if token else "it ends too soon"
        return InputError(f"{quoted(self.text)} is not a number or arithmetic: {found}{advice}")

    def sum(self, depth: int) -> None:
        self.product(depth)
        while sign := self.take("+", "-"):
            self.product(depth)
            self.steps.append(sign)

    def product(self, depth: int) -> None:
        self.factor(depth)
        while sign := self.take("*", "/"):
            self.factor(depth)
            self.steps.append(sign)

    def factor(self, depth: int) -> None:
        EXPRESSION_DEPTH.check(depth)
        if sign := self.take("+", "-"):
            self.steps.append(fmpq(0))
            self.factor(depth + 1)
            self.steps.append(sign)
            return
        self.atom(depth)
        if self.take("^"):
            first = len(self.steps)
            self.factor(depth + 1)
            used = (step for step in self.steps[first:] if isinstance(step, str))
            self.in_exponents.update(name for name in used if name in self.names)
            self.steps.append("^")

    def atom(self, depth: int) -> None:
        token = self.ahead[-1]
        if self.take("("):
            self.sum(depth + 1)
            self.expect(")")
        elif _NUMBER.match(token):
            self.steps.append(read_number(self.ahead.pop()))
        elif token in self.names:
            self.steps.append(self.ahead.pop())
        elif NAME.match(token):
            hint = nearest(token, self.names) if self.names else "there are no `parameters`"
            raise InputError(f"{quoted(token)} is neither a number nor a parameter; {hint}")
        else:
            raise self.fault()
