"""The key `show`: how many facts are stored."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import Field

from chancework.common.errors import Limit
from chancework.reading.fields import Keys, Name, OneOrMore, Whole, within

SHOWN_TURNS = Limit(5_000, "turns under `show`")
SHOWN_PLAYERS = Limit(100, "players under `show`")


class Show(Keys):
    """How far a study's stored facts go beyond its kind's default ranges."""

    turns: Annotated[Whole, within(0, SHOWN_TURNS)] = Field(0, description="Turns or steps.")
    players: Annotated[tuple[Annotated[Whole, within(1, SHOWN_PLAYERS)], ...], OneOrMore] = Field(
        (), description="A number of players to go up to, or a list of numbers of players."
    )
    eigenvalues: Annotated[Whole, within(0)] = Field(0, description="Eigenvalues.")
    facts: Annotated[tuple[Name, ...], OneOrMore] = Field((), description="Further facts by name.")

    @property
    def player_counts(self) -> list[int]:
        """One number stands for all up to it."""
        return list(range(1, self.players[0] + 1) if len(self.players) == 1 else self.players)

    def widened(
        self, turns: int = 0, eigenvalues: int = 0, players: Iterable[int] = ()
    ) -> "Extent":
        """With a kind's default ranges."""
        counts = sorted({*players, *self.player_counts})
        return Extent(max(turns, self.turns), max(eigenvalues, self.eigenvalues), counts, self)


class Extent(NamedTuple):
    """The ranges that are stored, and those of them that the study has `asked` for."""

    turns: int
    eigenvalues: int
    players: list[int]
    asked: Show
