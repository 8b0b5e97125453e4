"""The keys of the `voter` kind, and the grid that they describe."""

from functools import cached_property
from itertools import accumulate
from typing import Annotated, Any, Self

import numpy as np
from flint import fmpq
from pydantic import BeforeValidator, Field, model_validator

from chancework.common.errors import InputError, Limit
from chancework.facts.sampling import lasting_shuffle
from chancework.kinds.processes.lattice import LatticeRules
from chancework.markov.chain import Array
from chancework.reading.fields import Chance, Name, SumsToOne, Whole, within

OPINIONS = Limit(2_000, "opinions in a voter model")
SWEEPS = Limit(100_000, "sweeps of a voter model")


def _equal_shares(typed: Any) -> Any:
    if isinstance(typed, dict):
        return typed
    if not isinstance(typed, list) or not typed or not all(isinstance(n, str) for n in typed):
        raise InputError("expected a list of names such as [A, B], or names with their shares")
    if len(set(typed)) < len(typed):
        raise InputError("an opinion is listed twice")
    return dict.fromkeys(typed, fmpq(1, len(typed)))


class VoterRules(LatticeRules):
    alternatives = ("grid",), ("size", "opinions")

    opinions: Annotated[dict[Name, Chance], BeforeValidator(_equal_shares), SumsToOne] | None = (
        Field(None, description="With `size`: names, or names with shares, scattered at random.")
    )
    sweeps: Annotated[Whole, within(1, SWEEPS)] | None = Field(
        None,
        description="The length of the run that is drawn, in sweeps of one step for each cell. "
        "By default the number of cells, up to 100.",
    )

    @model_validator(mode="after")
    def _few_opinions(self) -> Self:
        OPINIONS.check(len(self.names))
        return self

    @cached_property
    def names(self) -> list[str]:
        return list(self.opinions or dict.fromkeys(cell for row in self.grid or () for cell in row))

    def start(self) -> Array:
        """Each cell's opinion, as its place in `names`."""
        if self.grid:
            number = {name: place for place, name in enumerate(self.names)}
            return np.array([[number[cell] for cell in row] for row in self.grid])
        cells = self.shape[0] * self.shape[1]
        # Rounding the running total keeps each count within one cell of its share.
        totals = accumulate((self.opinions or {}).values())
        ends = [int((total * cells + fmpq(1, 2)).floor()) for total in totals]
        dealt = np.repeat(np.arange(len(ends)), np.diff(ends, prepend=0))
        return lasting_shuffle(self.seed, "grid", dealt).reshape(self.shape)
