"""The keys of the `button_men` kind."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from chancework.common.errors import InputError, Limit, quoted
from chancework.kinds.kind import Rules
from chancework.reading.fields import Name, Seed, Whole, within
from chancework.reading.numbers import read_whole

SIDES = Limit(100, "sides of a die in Button Men")
DICE = Limit(8, "dice of a fighter in Button Men")
ROUNDS = Limit(2_000_000, "simulated rounds of Button Men in a pairing")
FIGHTERS = Limit(32, "fighters in Button Men")


def _sizes(typed: Any) -> Any:
    """`[4, d6]`, or `4 d6` as recipes are printed."""
    if isinstance(typed, str):
        typed = re.split(r"[\s,]+", typed.strip())
    if not isinstance(typed, list | tuple) or not typed:
        raise InputError("a fighter is a list of one or more die sizes, such as [4, 6, 8]")
    DICE.check(len(typed))
    return typed


def _size(typed: Any) -> int:
    if isinstance(typed, str) and re.fullmatch(r"[R-Zr-z]", typed):
        raise InputError(f"{quoted(typed)} is a swing die; write the size that is chosen for it")
    named = isinstance(typed, str) and re.fullmatch(r"[dD](\d+)", typed)
    return read_whole(named[1] if named else typed)


Size = Annotated[int, BeforeValidator(_size), within(1, SIDES)]


class ButtonMenRules(Rules):
    fighters: dict[Name, Annotated[tuple[Size, ...], BeforeValidator(_sizes)]] = Field(
        description="By name, each as the sizes of its dice."
    )
    rounds: Annotated[Whole, within(100, ROUNDS)] = Field(
        100_000, description="The rounds that are played where a pairing is simulated."
    )
    seed: Seed = Field(1, description="The seed of the simulation.")

    @field_validator("fighters")
    @classmethod
    def _a_match(cls, fighters: dict[str, Any]) -> dict[str, Any]:
        if FIGHTERS.check(len(fighters)) < 2:
            raise InputError(f"a match needs two fighters or more, not {len(fighters)}")
        return fighters
