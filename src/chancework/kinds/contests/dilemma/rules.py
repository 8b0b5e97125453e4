"""The keys of the `dilemma` kind."""

from typing import Annotated, Any

from flint import fmpq
from pydantic import Field, field_validator, model_validator

from chancework.common.errors import InputError, Limit
from chancework.kinds.kind import Rules
from chancework.reading.fields import Chance, Keys, Name, Number, Whole, within
from chancework.reading.yaml_tree import with_keywords

GENERATIONS = Limit(1_000, "generations of a dilemma")
STRATEGIES = Limit(64, "strategies in a dilemma")
DIGITS = Limit(100, "digits in the fraction of a payoff or a chance of a dilemma")
ROUNDS = ("CC", "CD", "DC", "DD")  # cooperate or defect, own move first


class Payoffs(Keys):
    """One round's payoffs."""

    reward: Number = Field(description="To each of two who cooperate.")
    sucker: Number = Field(description="To one who cooperates with a defector.")
    temptation: Number = Field(description="To that defector.")
    punishment: Number = Field(description="To each of two who defect.")

    @property
    def by_round(self) -> dict[str, fmpq]:
        values = (self.reward, self.sucker, self.temptation, self.punishment)
        return dict(zip(ROUNDS, values, strict=True))


class Strategy(Keys):
    """When to cooperate."""

    opens: Chance = Field(description="The probability to cooperate in the first round.")
    after: tuple[Chance, ...] = Field(
        description="The probabilities to cooperate after CC, CD, DC and DD, own move first: "
        "a list in that order, or a mapping."
    )

    @field_validator("after", mode="before")
    @classmethod
    def _one_for_each_round(cls, typed: Any) -> Any:
        if isinstance(typed, dict) and len(spelt := with_keywords(typed)) == len(ROUNDS):
            typed = [spelt[moves.lower()] for moves in ROUNDS if moves.lower() in spelt]
        if not isinstance(typed, list | tuple) or len(typed) != len(ROUNDS):
            raise InputError("`after` takes four chances to cooperate: after CC, CD, DC and DD")
        return typed


class DilemmaRules(Rules):
    payoffs: Payoffs = Field(description="`reward`, `sucker`, `temptation` and `punishment`.")
    strategies: dict[Name, Strategy] = Field(description="By name, each with `opens` and `after`.")
    generations: Annotated[Whole, within(1, GENERATIONS)] = Field(
        20, description="How far the report and `leaders` follow the population."
    )

    @model_validator(mode="after")
    def _within_limits(self) -> "DilemmaRules":
        if not STRATEGIES.check(len(self.strategies)):
            raise InputError("a dilemma needs at least one strategy", keys=["strategies"])
        DIGITS.check(max(len(str(max(abs(n.p), n.q))) for n in self.numbers()))
        return self

    def numbers(self) -> list[fmpq]:
        chances = (p for one in self.strategies.values() for p in (one.opens, *one.after))
        return [*self.payoffs.by_round.values(), *chances]
