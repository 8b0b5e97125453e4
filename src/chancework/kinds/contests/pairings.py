"""A kind of contest names its entrants, and gives the odds of one pairing."""

from functools import cached_property
from typing import ClassVar, NamedTuple

from flint import fmpq

from chancework.common.errors import InputError, Limit, nearest, quoted
from chancework.common.memo import remembered
from chancework.facts.declarations import PROBABILITY, fact
from chancework.facts.grades import Estimate
from chancework.kinds.contests import exhibits
from chancework.kinds.kind import Game, RulesT

ALL_PAIRED = Limit(1_024, "entrants in a fact that needs every pairing")


class Odds(NamedTuple):
    """The probabilities that one entrant wins outright against another, that neither does, and
    that the other does. All three are exact, or all three are estimates."""

    wins: fmpq | Estimate
    ties: fmpq | Estimate
    losses: fmpq | Estimate


class Pairings(Game[RulesT]):
    """A game in which any two entrants can meet."""

    # What a kind overrides.

    entrants: ClassVar[str]  # the attribute of the rules that holds their names, in order
    tables, figures = staticmethod(exhibits.tables), staticmethod(exhibits.figures)

    def odds(self, one: int, other: int) -> Odds:
        """Entrants by number, with `one <= other`. Each pairing is asked for once, if at all."""
        raise NotImplementedError

    def check_all_pairings(self) -> None:
        """Raise TooLarge, before the work, if it is too much to play every pairing."""
        ALL_PAIRED.check(len(self.names))

    # What every contest gets.

    @cached_property
    def names(self) -> list[str]:
        return list(getattr(self.rules, self.entrants))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        """A fact's name loses the spaces at its end, so an entrant answers without them too."""
        numbers = {name: number for number, name in enumerate(self.names)}
        return {name.rstrip(): number for name, number in numbers.items()} | numbers

    def number(self, name: str) -> int:
        """The entrant's place among the names."""
        if name not in self._numbers:
            raise InputError(f"unknown name {quoted(name)}; {nearest(name, self.names)}")
        return self._numbers[name]

    def pair(self, one: str, other: str) -> tuple[int, int]:
        """The numbers of a fact's two indices, either of which may hold a slash."""
        while "/" in other and not (one in self._numbers and other in self._numbers):
            moved, other = other.split("/", 1)
            one += f"/{moved}"
        return self.number(one), self.number(other)

    @remembered
    def meeting(self, one: int, other: int) -> Odds:
        """The odds of any pairing."""
        return Odds(*self.meeting(other, one)[::-1]) if one > other else self.odds(one, other)

    def against(self, name: str) -> dict[str, Odds]:
        """The odds of each of the others against one entrant."""
        target = self.number(name)
        others = (other for other in range(len(self.names)) if other != target)
        return {self.names[other]: self.meeting(other, target) for other in others}

    @fact("beats/A/B", "Probability that {A} beats {B}", PROBABILITY)
    def beats(self, one: str, other: str) -> fmpq | Estimate:
        """The probability that A wins outright against B alone."""
        return self.meeting(*self.pair(one, other)).wins

    @fact("ties/A/B", "Probability that {A} ties with {B}", PROBABILITY)
    def ties(self, one: str, other: str) -> fmpq | Estimate:
        """The probability that neither wins when A meets B alone."""
        return self.meeting(*self.pair(one, other)).ties
