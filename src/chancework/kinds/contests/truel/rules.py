"""The keys of the `truel` kind."""

from typing import Annotated, Literal

from flint import fmpq
from pydantic import Field, field_validator

from chancework.common.errors import InputError
from chancework.kinds.kind import Rules
from chancework.reading.fields import AnyCase, Chance, Name

PLAYS = {"pass": "the weakest passes", "shoot": "the weakest shoots", "random": "all aim at random"}


class TruelRules(Rules):
    hit: dict[Name, Chance] = Field(
        description="Three players in firing order, each with the probability to hit. Of two "
        "with the same probability, the one who fires later counts as the stronger."
    )
    weakest: Annotated[Literal["pass", "shoot", "best"], AnyCase] = Field(
        "best",
        description="What the weakest does while three live: `pass`, `shoot`, or `best`, which "
        "is to shoot only where that wins more often.",
    )

    @field_validator("hit")
    @classmethod
    def _three_players(cls, hit: dict[str, fmpq]) -> dict[str, fmpq]:
        if len(hit) != 3:
            raise InputError(f"a truel has three players, not {len(hit)}")
        return hit
