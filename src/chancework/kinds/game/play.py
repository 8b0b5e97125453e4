"""What the rules of a game may ask for: rolls, picks, choices, counts and the end."""

import dis
import math
import sys
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache, cached_property, lru_cache
from itertools import accumulate, combinations_with_replacement
from numbers import Integral, Rational, Real
from types import CodeType
from typing import Any, TypeVar

from chancework.common.errors import InputError, Limit, TooLarge, quoted
from chancework.kinds.game.states import describe
from chancework.reading.numbers import read_number

RESULTS = Limit(1_000_000, "different results of one roll, in a game whose states are listed")
FLOAT_DENOMINATOR = 10**6
RETURN_IT = "write `return play.end(...)`"

Option = TypeVar("Option")
Amount = int | Fraction | float | str


class Misuse(BaseException):
    """A wrong call to `Play`. It is no Exception, so that the rules' own handlers let it pass."""

    def __init__(self, cause: str, sort: type[InputError] = InputError) -> None:
        super().__init__(cause)
        self.cause, self.sort = cause, sort


@dataclass(frozen=True)
class End:
    """The end of a game. `value` is its outcome if that is a number."""

    name: str
    value: Fraction | None

    def __str__(self) -> str:
        return f"end: {self.name}"


@dataclass(frozen=True)
class Odds:
    """The integer weights of the results of a call. Those of a choice mean nothing."""

    call: str
    weights: tuple[int, ...]

    @cached_property
    def total(self) -> int:
        return sum(self.weights)

    @cached_property
    def cumulative(self) -> list[float]:
        return [weight / self.total for weight in accumulate(self.weights)]


CHOOSE, OPPONENT = "choose", "the opponent's choose"


class Play:
    """The dice and the choices of a game, which `start` and `turn` get as an argument.

    A probability, weight or amount is an int, a Fraction or text such as "1/6". A float stands for
    the fraction with a denominator up to a million that rounds to it.
    """

    def __init__(self) -> None:
        self._counted: list[tuple[str, int | Fraction]] = []
        self._last_end: tuple[str, int] | None = None  # the file and line of that call

    def _draw(self, odds: Odds, results: Sequence[Option]) -> Option:
        raise NotImplementedError

    def roll(self, sides: int) -> int:
        """One die: a whole number from 1 to `sides`, each equally likely."""
        odds, results = _die(sides)
        return self._draw(odds, results)

    def rolls(self, count: int, sides: int) -> tuple[int, ...]:
        """So many dice, as a sorted tuple."""
        odds, results = _dice(count, sides)
        return self._draw(odds, results)

    def pick(self, options: Collection[Option] | Mapping[Option, Amount]) -> Option:
        """One of a sequence, each equally likely, or of a mapping from options to weights."""
        results = _listed(options, "pick")
        if not isinstance(options, Mapping):
            return self._draw(_even("pick", len(results)), results)
        odds, kept = _weighted(*options.values())
        return self._draw(odds, results if kept is None else [results[place] for place in kept])

    def chance(self, p: Amount) -> bool:
        """True with probability p."""
        return self._draw(*_coin(p))

    def choose(self, options: Collection[Option], opponent: bool = False) -> Option:
        """The option that serves the study's aim best or, for the `opponent`, worst.

        The chooser knows the state and all that this turn has rolled so far.
        """
        results = _listed(options, "choose")
        return self._draw(_even(OPPONENT if opponent else CHOOSE, len(results)), results)

    def count(self, name: str, amount: Amount = 1) -> None:
        """Add to a named total, which is no part of the state. The amount may be negative."""
        if type(name) is not str:
            name = _name(name, "the name of a count")
        self._counted.append((name, amount if type(amount) is int else exact(amount)))

    def end(self, outcome: str | int | Fraction | float = "end") -> Any:
        """Return this to end the game. An outcome is a name or a number."""
        caller = sys._getframe(1)
        self._last_end = caller.f_code.co_filename, caller.f_lineno
        if _is_discarded(caller.f_code, caller.f_lasti):
            raise Misuse(f"play.end() ends nothing unless it is returned: {RETURN_IT}")
        return _end(outcome)


def exact(number: object) -> Fraction:
    """The fraction that a probability, weight or amount stands for."""
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if isinstance(number, float):
        return _meant_by(float(number))
    if not isinstance(number, str | Decimal):
        raise Misuse(f"expected a number, found {quoted(describe(number))}")
    try:
        value = read_number(str(number))
    except InputError as error:
        raise Misuse(error.cause) from None
    return Fraction(int(value.p), int(value.q))


@lru_cache(4096)
def _meant_by(number: float) -> Fraction:
    if math.isfinite(number):
        fraction = Fraction(number).limit_denominator(FLOAT_DENOMINATOR)
        if float(fraction) == number:
            return fraction
    raise Misuse(
        f"the float {number!r} is no fraction with a denominator up to a million; "
        'compute with fractions.Fraction, or give text such as "3/10"'
    )


def whole(number: Any, least: int, what: str) -> int:
    """The argument as an int, if it is a whole number that is large enough."""
    if not isinstance(number, Real) or number < least or number % 1:
        raise Misuse(
            f"{what} must be a whole number from {least} on, not {quoted(describe(number))}"
        )
    return int(math.floor(number))


def _within(results: int) -> int:
    try:
        return RESULTS.check(results)
    except TooLarge as error:
        raise Misuse(error.cause, TooLarge) from None


@lru_cache(4096)
def _even(call: str, results: int) -> Odds:
    return Odds(call, (1,) * _within(results))


@lru_cache(4096)
def _die(sides: int) -> tuple[Odds, Sequence[int]]:
    sides = whole(sides, 1, "the sides of a die")
    return _even(f"roll({sides})", sides), range(1, sides + 1)


@lru_cache(256)
def _dice(count: int, sides: int) -> tuple[Odds, list[tuple[int, ...]]]:
    count, sides = whole(count, 0, "the number of dice"), whole(sides, 1, "the sides of a die")
    # Past 30 factors the count is over the limit in any case.
    _within(count * _within(math.comb(count + sides - 1, min(count, sides - 1, 30))) // 20)
    throws = list(combinations_with_replacement(range(1, sides + 1), count))
    orders = math.factorial(count)
    weights = (orders // math.prod(map(math.factorial, Counter(one).values())) for one in throws)
    return Odds(f"rolls({count}, {sides})", tuple(weights)), throws


@lru_cache(4096, typed=True)
def _coin(typed: Amount) -> tuple[Odds, list[bool]]:
    if not 0 <= (p := exact(typed)) <= 1:
        raise Misuse(f"the probability {quoted(p)} does not lie between 0 and 1")
    weights = {True: p.numerator, False: p.denominator - p.numerator}
    results = [result for result, weight in weights.items() if weight]
    return Odds(f"chance({p})", tuple(map(weights.__getitem__, results))), results


@lru_cache(4096, typed=True)
def _weighted(*typed: Amount) -> tuple[Odds, list[int] | None]:
    """With the places of the options that can come, unless that is all."""
    weights = list(map(exact, typed))
    if min(weights) < 0 or not any(weights):
        raise Misuse("the weights of play.pick must be 0 or more, and not all 0")
    unit = math.lcm(*(weight.denominator for weight in weights))
    kept = [place for place, weight in enumerate(weights) if weight]
    odds = Odds("pick", tuple(int(weights[place] * unit) for place in kept))
    return odds, None if all(weights) else kept


def _listed(options: Any, call: str) -> Sequence[Any]:
    if type(options) not in (list, tuple, range):
        # A set has no order of its own that every run would share.
        unordered = isinstance(options, set | frozenset)
        options = sorted(options, key=describe) if unordered else list(options)
    if not options:
        raise Misuse(f"play.{call} was given no options")
    return options


def _name(given: object, what: str) -> str:
    if isinstance(given, Enum):
        return given.name
    if not isinstance(given, str | Integral):
        raise Misuse(f"{what} must be text, not {quoted(describe(given))}")
    return str(given)


@lru_cache(65_536, typed=True)
def _end(outcome: object) -> End:
    if isinstance(outcome, bool):
        return End(str(outcome), Fraction(outcome))
    if isinstance(outcome, Rational | float | Decimal) and not isinstance(outcome, Enum):
        return End(describe(value := exact(outcome)), value)
    return End(_name(outcome, "an outcome that is not a number"), None)


@cache
def _is_discarded(code: CodeType, offset: int) -> bool:
    """Whether the call at this offset is a statement of its own."""
    return (
        next(one for one in dis.get_instructions(code) if one.offset > offset).opname == "POP_TOP"
    )
