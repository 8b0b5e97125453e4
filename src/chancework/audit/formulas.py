"""A printed formula in the parameters of a study."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from flint import fmpq

from chancework.audit.markup import plain_text
from chancework.audit.printed import Real, figure_in
from chancework.audit.verdicts import Verdict, judge_number, worst
from chancework.common.errors import InputError
from chancework.facts.grades import Fact
from chancework.reading.expressions import NAME, Expression, parse_expression

_TOKEN = re.compile(rf"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?%?|{NAME.pattern}|\S")
_NUDGE = 97


def read_formula(typed: str, parameters: Collection[str]) -> Expression | None:
    """None for a figure that names no parameter. A product needs no sign, as in `2pq(1-p)`."""
    if not parameters or figure_in(typed) is not None:
        return None
    text = plain_text(typed).replace("[", "(").replace("]", ")")
    tokens: list[str] = []
    for token in _TOKEN.findall(text):
        is_product = token not in parameters and all(letter in parameters for letter in token)
        tokens += token if is_product else [token]
    if not any(token in parameters for token in tokens):
        return None
    joined = tokens[:1]
    for before, token in zip(tokens, tokens[1:], strict=False):
        adjoins = before not in "+-*/^(" and token not in "+-*/^)"
        joined += ["*", token] if adjoins else [token]
    return parse_expression("".join(joined), parameters)


def judge_formula(
    formula: Expression,
    parameters: Mapping[str, Any],
    fact_at: Callable[[dict[str, str]], Fact],
    margin: float,
) -> Verdict:
    """It must give the fact at the study's values, and at others nearby that make a game.

    `fact_at` takes new values for some of the parameters.
    """
    verdicts = []
    for changed in _points(formula, parameters):
        with suppress(InputError):  # no game has these values, or the formula has a pole there
            values, fact = _values({**parameters, **changed}), fact_at(changed)
            if fact.decimal and formula.names <= values.keys():
                verdicts.append(judge_number(Real(formula.at(values)), fact, margin))
        if "fails" in verdicts or margin:  # a simulation would fail somewhere by chance
            break
    return worst(verdicts or ["fails"])


def _values(parameters: Mapping[str, Any]) -> dict[str, fmpq]:
    """Of those that are numbers. One may be defined by those before it."""
    values: dict[str, fmpq] = {}
    for name, typed in parameters.items():
        with suppress(InputError):
            values[name] = parse_expression(typed, values).at(values)
    return values


def _points(formula: Expression, parameters: Mapping[str, Any]) -> Iterator[dict[str, str]]:
    """No change, each free parameter that the formula rests on moved both ways, and all moved."""
    values, used = _values(parameters), set(formula.names)
    rests_on = {name: parse_expression(parameters[name], values).names for name in values}
    for name in reversed(values):
        used |= rests_on[name] if name in used else set()
    free = [name for name in values if name in used and not rests_on[name]]
    yield {}
    for sign in (1, -1):
        moved = {name: str(_moved(values[name], sign, n)) for n, name in enumerate(free)}
        yield from ({name: value} for name, value in moved.items())
        if len(moved) > 1:
            yield moved


def _moved(value: fmpq, sign: int, number: int) -> fmpq:
    """A whole number stays whole. Each other parameter moves by a share of its own."""
    return value + sign if value.q == 1 else value * (1 + fmpq(sign, _NUDGE + 2 * number))
