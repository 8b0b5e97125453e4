"""The keys of the `shuffle` kind."""

from typing import Annotated, Literal, Self

from flint import fmpq
from pydantic import Field, model_validator

from chancework.common.errors import InputError, Limit
from chancework.kinds.kind import Rules
from chancework.reading.fields import AnyCase, Number, Whole, within

CARDS = Limit(10_000, "cards in a deck")
SLOP = Limit(10, "extra cards in the mean clump of a sloppy riffle (`slop`)")


class ShuffleRules(Rules):
    cards: Annotated[Whole, within(1, CARDS)] = Field(description="The number of cards.")
    method: Annotated[Literal["out_faro", "in_faro", "riffle", "sloppy"], AnyCase] = Field(
        description="A perfect shuffle that keeps the top card (`out_faro`) or buries it "
        "(`in_faro`), the Gilbert-Shannon-Reeds `riffle`, or a `sloppy` faro."
    )
    slop: Number = Field(
        fmpq(3, 10),
        description="For `sloppy`: the cut misses the middle by a Skellam(slop, slop) number, "
        "and each clump holds 1 + Poisson(slop) cards.",
    )

    @property
    def is_faro(self) -> bool:
        return self.method.endswith("faro")

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if self.is_faro and self.cards % 2:
            cause = f"a faro needs an even deck, to cut into equal halves, and {self.cards} is odd"
            raise InputError(cause, keys=["cards"])
        if not 0 <= self.slop <= SLOP.most:
            raise InputError(f"the slop runs from 0 to a limit of {SLOP.most}", keys=["slop"])
        return self
