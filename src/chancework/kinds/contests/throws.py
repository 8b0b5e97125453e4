"""The `throws` kind: rock, paper, scissors and its larger kin."""

from difflib import get_close_matches
from functools import cached_property
from string import digits
from typing import Annotated

from flint import fmpq
from pydantic import AfterValidator, BeforeValidator, Field

from chancework.common.errors import InputError, Limit, quoted
from chancework.kinds.contests.contest import Contest
from chancework.kinds.contests.pairings import Odds
from chancework.kinds.kind import Rules
from chancework.reading.fields import Name, OneOrMore

THROWS = Limit(1_000, "throws")
_SPELLING_CHECKED = 50  # throws with no entry up to which they are taken for possible typos

Beats = dict[str, tuple[str, ...]]


def _all_throws(beats: Beats) -> list[str]:
    return list(dict.fromkeys([*beats, *(loser for losers in beats.values() for loser in losers)]))


def _consistent(beats: Beats) -> Beats:
    if not THROWS.check(len(throws := _all_throws(beats))):
        raise InputError("there is no throw")
    unlisted = throws[len(beats) :][:_SPELLING_CHECKED]
    typos = {name: meant for name in unlisted if (meant := _misspelt(name, beats))}
    beaten = {name: set(losers) for name, losers in beats.items()}
    for name, losers in beats.items():
        for place, loser in enumerate(losers):
            if loser == name:
                cause = f"{quoted(name)} cannot beat itself"
            elif name in beaten.get(loser, ()):
                cause = f"{quoted(name)} and {quoted(loser)} both beat each other"
            elif loser in typos:
                cause = (
                    f"unknown throw {quoted(loser)}; did you mean {quoted(typos[loser])}? "
                    "If it is a throw that beats nothing, give it an entry with []"
                )
            else:
                continue
            raise InputError(cause, keys=[name, place])
    return beats


def _misspelt(name: str, beats: Beats) -> str | None:
    """The throw that a name with no entry nearly spells. Numbered names differ on purpose."""
    if set(name) & set(digits):
        return None
    # A throw that beats the name, or stands in a list with it, is surely another throw.
    apart = {one for throw, losers in beats.items() if name in losers for one in (throw, *losers)}
    known = {throw[:60].lower(): throw for throw in beats if throw not in apart}
    close = get_close_matches(name[:60].lower(), known, n=1, cutoff=0.75)
    return known[close[0]] if close else None


Losers = Annotated[
    tuple[Name, ...], OneOrMore, BeforeValidator(lambda typed: () if typed is None else typed)
]


class ThrowRules(Rules):
    beats: Annotated[dict[Name, Losers], AfterValidator(_consistent)] = Field(
        description="Each throw with those that it beats. Any other pair is a tie."
    )

    @property
    def throws(self) -> list[str]:
        return _all_throws(self.beats)


class Throws(Contest[ThrowRules]):
    """Both players show a throw at once, and a table says which wins: rock, paper, scissors."""

    rules_model = ThrowRules
    entrants = "throws"

    @cached_property
    def _losers(self) -> list[set[str]]:
        return [set(self.rules.beats.get(name, ())) for name in self.names]

    def odds(self, one: int, other: int) -> Odds:
        wins = int(self.names[other] in self._losers[one])
        losses = int(self.names[one] in self._losers[other])
        return Odds(fmpq(wins), fmpq(1 - wins - losses), fmpq(losses))

    def headline(self) -> list[str]:
        weights = [f"equilibrium/{name}" for name in self.names] if len(self.names) <= 25 else []
        return ["longest_cycle", "unbeaten", *weights]
