"""The keys of an `amidakuji` study."""

from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from chancework.common.errors import InputError, Limit
from chancework.kinds.kind import Rules
from chancework.reading.fields import OneOrMore, Whole, within

LINES = Limit(1_000, "lines of a ladder")
HEIGHTS = Limit(100_000, "heights of a ladder")


def _not_too_tall(typed: Any) -> Any:
    HEIGHTS.check(len(typed))
    return typed


Height = Annotated[tuple[Whole, ...], OneOrMore]
Heights = Annotated[tuple[Height, ...], BeforeValidator(_not_too_tall), OneOrMore]


class LadderRules(Rules):
    alternatives = ("rungs",), ("lands",)

    lines: Annotated[Whole, within(1, LINES)] = Field(description="The number of vertical lines.")
    rungs: Heights | None = Field(
        None,
        description="The rungs from the top. Rung i joins lines i and i+1, and an inner list is "
        "one height. With neither this nor `lands`, each rung is uniformly random.",
    )
    lands: Annotated[tuple[Whole, ...], OneOrMore] | None = Field(
        None, description="In place of `rungs`, under `extends` too: where each line ends."
    )

    @property
    def is_random(self) -> bool:
        return self.rungs is None and self.lands is None and self.lines > 1

    @property
    def rungs_in_turn(self) -> list[int]:
        return [rung for height in self.rungs or () for rung in height]

    @model_validator(mode="after")
    def _rungs_fit(self) -> Self:
        for number, height in enumerate(self.rungs or ()):
            for rung in height:
                if not 0 < rung < self.lines:
                    cause = (
                        f"rung {rung} is off the ladder: it would join lines {rung} and "
                        f"{rung + 1}, and the lines run from 1 to {self.lines}"
                    )
                    raise InputError(cause, keys=["rungs", number])
            for left, right in pairwise(sorted(height)):
                if right - left < 2:
                    cause = (
                        f"rungs {left} and {right} share line {right} at one height, so a path "
                        "would not know which to take; put one below the other"
                    )
                    raise InputError(cause, keys=["rungs", number])
        return self

    @model_validator(mode="after")
    def _lands_match(self) -> Self:
        if self.lands is None:
            return self
        if self.rungs is not None:
            raise InputError("give `rungs` or `lands`, not both", keys=["lands"])
        if len(self.lands) != self.lines:
            cause = f"`lands` has {len(self.lands)} entries for {self.lines} lines"
            raise InputError(cause, keys=["lands"])
        for number, end in enumerate(self.lands):
            if not 0 < end <= self.lines:
                cause = f"no path lands on {end}: the lines run from 1 to {self.lines}"
                raise InputError(cause, keys=["lands", number])
            if (first := self.lands.index(end)) < number:
                cause = (
                    f"lines {first + 1} and {number + 1} both land on {end}; "
                    "a ladder gives a permutation, with each landing once"
                )
                raise InputError(cause, keys=["lands", number])
        return self
