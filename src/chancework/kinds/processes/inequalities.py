"""The `inequalities` kind: bounds on the tails and the moments of a random variable X."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from flint import fmpq
from pydantic import BeforeValidator, Field, ValidationInfo, WithJsonSchema, model_validator

from chancework.common.errors import InputError, Limit, TooLarge, quoted
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored, Table
from chancework.facts.declarations import PROBABILITY, fact
from chancework.facts.grades import Undefined
from chancework.kinds import KINDS, game_class
from chancework.kinds.kind import Game, Rules, Show
from chancework.kinds.processes.common import HEIGHT, Parameter, curve, positive, power
from chancework.kinds.processes.laws import LengthLaw, ListedLaw
from chancework.markov.chain import Chain
from chancework.markov.reals import Real
from chancework.model.model import Model
from chancework.reading.fields import Chance, DistinctKeys, Keys, SumsToOne
from chancework.reading.numbers import read_number
from chancework.reading.text import Text

VALUES = Limit(10_000, "values in a distribution")
ORDER = Limit(50, "factors in a moment")
STORED_ORDERS = range(1, 7)
_BOUNDS = {"Markov": ("tail", "markov_bound"), "Chebyshev": ("deviation_tail", "chebyshev_bound")}
_NO_CENTRE = Undefined("the game may never end, so there is no finite mean to deviate from")


class OtherStudy(Keys):
    """A game as it was read, so that its file is not needed again."""

    kind: str
    rules: dict[str, Any]

    def game(self, chain: Chain | None = None) -> Game[Any]:
        kind = game_class(self.kind)
        return kind(kind.rules_model.model_validate(self.rules), chain)


def _read_study(typed: Any, info: ValidationInfo) -> Any:
    if info.context is None:  # stored rules
        return typed
    if not isinstance(typed, Text):
        raise InputError("expected the name of a study file")
    game = info.context(typed)
    if not game.model_facts() or not game.model.start:
        raise InputError(f"{quoted(typed)} is not a game with a start and an end")
    path = f"{type(game).__module__}.{type(game).__name__}"
    kind = next(kind for kind, where in KINDS.items() if path.endswith(f".{where}"))
    return {"kind": kind, "rules": game.rules.model_dump(mode="json", by_alias=True)}


def _as_chances(typed: Any) -> Any:
    if not isinstance(typed, list | dict):
        raise InputError("expected {value: chance}, or a list of equally likely values")
    VALUES.check(len(typed))
    if isinstance(typed, dict):
        return typed
    return {value: fmpq(n, len(typed)) for value, n in Counter(map(read_number, typed)).items()}


Listed = Annotated[dict[Parameter, Chance], DistinctKeys, BeforeValidator(_as_chances), SumsToOne]
Played = Annotated[OtherStudy, BeforeValidator(_read_study), WithJsonSchema({"type": "string"})]


def _short(number: str) -> str:
    return number if len(number) < 12 else f"{float(read_number(number)):.6g}…"


class InequalityRules(Rules):
    alternatives = ("distribution",), ("length_of",)

    distribution: Listed | None = Field(
        None, description="`{value: probability}`, or a list of equally likely values."
    )
    length_of: Played | None = Field(
        None, description="In place of `distribution`: a study, such as a board, played to its end."
    )

    @model_validator(mode="after")
    def _one_law(self) -> Self:
        if (self.distribution is None) == (self.length_of is None):
            raise InputError("give either 'distribution' or 'length_of'", keys=["length_of"])
        return self


class Inequalities(Game[InequalityRules]):
    """The Markov, Chebyshev and Lyapunov inequalities, against the true tails and moments."""

    rules_model = InequalityRules

    def build_chain(self) -> Chain | None:
        return self.rules.length_of.game().chain if self.rules.length_of else None

    def build_model(self) -> Model:
        if self.rules.length_of is None:
            return super().build_model()
        return self.rules.length_of.game(self.chain).model

    @cached_property
    def law(self) -> ListedLaw | LengthLaw:
        listed = self.rules.distribution
        return ListedLaw(listed) if listed else LengthLaw(self.absorption)

    @fact("mean", "Mean")
    def mean(self) -> Real | float:
        """The mean of X; `inf` for a game that may never end."""
        return self.law.mean

    @fact("variance", "Variance")
    def variance(self) -> Real | Undefined:
        """The variance of X, if its mean is finite."""
        if isinstance(mean := self.law.mean, float):
            return _NO_CENTRE
        return self.law.moment(2) - mean * mean

    @fact("moment/K", "Absolute moment of order {K}")
    def moment(self, order: int) -> Real | float:
        """The mean of |X| to the power K."""
        return self.law.moment(ORDER.check(order)) if order else fmpq(1)

    @fact("norm/K", "Norm of order {K}")
    def norm(self, order: int) -> Real | float:
        """The Kth root of `moment/K`, which by Lyapunov's inequality never falls."""
        if not order:
            raise InputError("the order of a norm is 1 or more")
        moment = self.moment(order)
        return moment if isinstance(moment, float) else power(moment, fmpq(1, order))

    @fact("tail/A", "Probability that X ≥ {A}", PROBABILITY)
    def tail(self, level: str) -> Real:
        """The probability that X is A or more."""
        return self.law.at_least(read_number(level))

    @fact("markov_bound/A", "Markov's bound for X ≥ {A}")
    def markov_bound(self, level: str) -> Real | float | Undefined:
        """Markov's bound on `tail/A`: the mean over A, if X is never negative."""
        mean, at = self.law.mean, positive(read_number(level))
        bound = mean if isinstance(mean, float) else mean / at
        unfit = Undefined("X can be negative, so Markov's inequality does not apply")
        return unfit if self.law.least < 0 else bound

    @fact("deviation_tail/A", "Probability that X is at least {A} from its mean", PROBABILITY)
    def deviation_tail(self, deviation: str) -> Real | Undefined:
        """The probability that X is A or more away from its mean."""
        law, away = self.law, positive(read_number(deviation))
        if isinstance(law.mean, float):
            return _NO_CENTRE
        return law.at_least(law.mean + away) + law.at_most(law.mean - away)

    @fact("chebyshev_bound/A", "Chebyshev's bound for a deviation of {A}")
    def chebyshev_bound(self, deviation: str) -> Real | Undefined:
        """Chebyshev's bound on `deviation_tail/A`: the variance over A²."""
        variance, away = self.variance(), positive(read_number(deviation))
        return variance if isinstance(variance, Undefined) else variance / away**2

    def _bounded(self) -> list[list[str]]:
        """For each inequality, its tails and bounds at rising thresholds."""
        pairs = zip(_BOUNDS.values(), self.law.thresholds(), strict=True)
        return [[f"{name}/{at}" for at in levels for name in names] for names, levels in pairs]

    def headline(self) -> list[str]:
        return ["mean", "variance", *(name for names in self._bounded() for name in names[-2:])]

    def compared(self) -> list[str]:
        return ["mean", "variance", "norm/2", "norm/4"]

    def stored(self, show: Show) -> Iterator[str]:
        yield from (name for names in self._bounded() for name in names)
        yield from (f"{name}/{order}" for name in ("moment", "norm") for order in STORED_ORDERS)
        yield from super().stored(show)

    def float_answers(self) -> dict[str, float]:
        if self.rules.length_of is None:
            raise TooLarge("the sums over a listed distribution have no second method")
        return {"mean": self.absorption.float_steps()}

    def plot_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"negative": self.law.least < 0}
        with suppress(TooLarge):
            data["values"], data["chances"] = self.law.masses()
        return data

    @classmethod
    def tables(cls, stored: Stored[InequalityRules]) -> Iterator[Table]:
        events = {"Markov": "X ≥", "Chebyshev": "|X − μ| ≥"}
        tails = [
            (name, f"{events[name]} {_short(at)}", stored[f"{tail}/{at}"], stored[f"{bound}/{at}"])
            for name, (tail, bound) in _BOUNDS.items()
            for at in stored.indices(tail, bound)
            if stored.has(f"{tail}/{at}")
        ]
        if tails:
            columns = ["Inequality", "Event", "Probability", "Bound"]
            caption = "Tail probabilities and their bounds."
            yield Table("tails", caption, columns, tails, digits=4, fractions=True)
        orders = [k for k in STORED_ORDERS if stored.has(f"moment/{k}")]
        moments = [(k, stored[f"moment/{k}"], stored[f"norm/{k}"]) for k in orders]
        caption = "The absolute moments, and their roots."
        columns = ["Order k", "Absolute moment", "Norm (kth root)"]
        if moments:
            yield Table("moments", caption, columns, moments, fractions=True)

    @classmethod
    def figures(cls, stored: Stored[InequalityRules]) -> Iterator[Picture]:
        """A panel for each inequality that has something to show."""
        values, chances = (np.array(stored.data.get(key, [])) for key in ("values", "chances"))
        mean, variance = float(stored["mean"]), float(stored["variance"])
        tails = []
        if len(values):
            applies = math.isfinite(mean) and not stored.data["negative"]
            tails.append(("Markov", "P(X ≥ a)", values, mean if applies else None, 1))
        if len(values) and math.isfinite(variance):
            tails.append(("Chebyshev", "P(|X − μ| ≥ a)", abs(values - mean), variance, 2))
        orders, norms = curve(stored, "norm")
        has_norms = len(norms) > 1 and math.isfinite(sum(norms))
        if not (panels := len(tails) + has_norms):
            return
        width = drawing.WIDTH * (panels + 1) / 4
        figure, (row,) = drawing.canvas(
            HEIGHT, panels, width=width, squeeze=False, gridspec_kw={"wspace": 0.1}
        )
        for axes, (title, label, sizes, top, exponent) in zip(row, tails, strict=False):
            levels = np.linspace(0, sizes.max() or 1, 300)[1:]
            # A listed law ends at its last value, and a length goes on beyond the last one stored.
            levels *= 1.1 if stored.rules.distribution else 0.99
            exact = (sizes >= levels[:, None]) @ chances
            axes.fill_between(levels, exact, step="mid", color=drawing.SKY, lw=0, label="Exact")
            if top is not None:
                axes.plot(levels, top / levels**exponent, color=drawing.RED, label="Bound")
            axes.set(title=title, xlabel="a", ylabel=label, xlim=(0, levels[-1]), ylim=(0, 1.05))
            axes.locator_params(axis="x", nbins=5)
        if len(tails) > 1:
            keys = row[1].get_legend_handles_labels()
            figure.legend(*keys, loc="outside right center", handlelength=1)
        if has_norms:
            row[-1].plot(orders, norms, "o-")
            row[-1].set(title="Lyapunov", xlabel="Order k", ylabel="Norm of order k", xticks=orders)
        shown = {
            "tail probabilities" + " under their bounds" * (len(tails) > 1): bool(tails),
            "the norms by their order": has_norms,
        }
        alt = ", and ".join(words for words, is_drawn in shown.items() if is_drawn)
        yield Picture("bounds", f"{alt.capitalize()}.", figure)
