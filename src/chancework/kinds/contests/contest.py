"""The base of every contest: who beats whom when every entrant meets every other."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, permutations
from typing import Any

from flint import fmpq

from chancework.common.errors import TooLarge
from chancework.common.memo import computed_once, remembered
from chancework.facts.declarations import PROBABILITY, OneOfMany, fact
from chancework.facts.grades import Estimate, NoAnswer
from chancework.kinds.contests.equilibrium import equilibrium_strategy
from chancework.kinds.contests.exhibits import PAIRINGS_DRAWN, listed
from chancework.kinds.contests.pairings import Pairings
from chancework.kinds.kind import RulesT, Show
from chancework.markov.cycles import cycle_of_length, is_cycle, longest_cycle

PAIRINGS_STORED = 32  # entrants up to which every pairing is in facts.json


def _exact(probability: fmpq | Estimate) -> fmpq:
    if isinstance(probability, Estimate):
        raise NoAnswer("it rests on odds that are only estimated")
    return probability


@OneOfMany
def _A_LONGEST_CYCLE(game: "Contest[Any]", names: list[str]) -> bool:
    def beats(one: str, other: str) -> bool:
        return one in game.beaten_by(other)

    return {*names} <= {*game.names} and is_cycle(names, game.longest_cycle(), beats)


class Contest(Pairings[RulesT]):
    @cached_property
    def margins(self) -> list[list[fmpq]]:
        """Wins less losses for every pairing."""
        self.check_all_pairings()
        table = [[fmpq(0)] * len(self.names) for _ in self.names]
        for one, other in combinations(range(len(table)), 2):
            wins, _, losses = self.meeting(one, other)
            table[one][other], table[other][one] = _exact(wins) - losses, losses - _exact(wins)
        return table

    @cached_property
    def beaten(self) -> list[list[int]]:
        """For each entrant, those that it beats."""
        return [[other for other, lead in enumerate(row) if lead > 0] for row in self.margins]

    @remembered
    def _replies(self, name: str) -> tuple[fmpq, list[str]]:
        """The highest probability to win outright against an entrant, and those who have it."""
        wins = {other: _exact(odds.wins) for other, odds in self.against(name).items()}
        best = max(wins.values())
        return best, [other for other in wins if wins[other] == best]

    @fact("best_reply/A", "Best reply to {A}")
    def best_reply(self, name: str) -> list[str]:
        """The others that have the highest probability to win outright against A."""
        if len(names := self.names) <= 2:
            return [other for other in names if other != names[self.number(name)]]
        return self._replies(name)[1]

    @fact("reply_guarantee", "Winning probability that a best reply guarantees", PROBABILITY)
    def reply_guarantee(self) -> fmpq:
        """The probability to win outright that whoever chooses second can be sure of: the least,
        over A, of the greatest `beats/B/A` of another entrant B."""
        if len(self.margins) < 2:
            raise NoAnswer("a lone entrant has no reply")
        return min(self._replies(name)[0] for name in self.names)

    @fact("safest", "Minimax choices")
    def safest(self) -> list[str]:
        """The minimax choices: those whose best reply is least likely to win outright."""
        least = self.reply_guarantee()
        return [name for name in self.names if self._replies(name)[0] == least]

    @fact("longest_cycle", "Length of the longest cycle")
    def longest_cycle(self) -> int:
        """The length of the longest cycle in which each beats the next, by winning more often than
        it loses; 0 if there is no cycle."""
        return len(self.cycle())

    @fact("cycle", "A longest cycle", _A_LONGEST_CYCLE)
    @remembered
    def cycle(self) -> list[str]:
        """A longest cycle: each beats the next, and the last beats the first."""
        if len(names := self.names) < 3:
            return []
        # People list a cycle in its order, and expect to see that one.
        forward = list(range(len(names)))
        for cycle in (forward, [0, *forward[:0:-1]]):
            if all(cycle[place] in self.beaten[cycle[place - 1]] for place in forward):
                return [names[one] for one in cycle]
        return [names[one] for one in longest_cycle(self.beaten)]

    @fact("has_cycle/LENGTH", "There is a cycle of length {LENGTH}")
    def has_cycle(self, length: int) -> bool:
        """Whether some cycle of beating has exactly this length."""
        return cycle_of_length(self.beaten, length) is not None

    @fact("beaten_by/A", "Choices that beat {A}")
    def beaten_by(self, name: str) -> list[str]:
        """Those that beat A, by winning against it more often than they lose."""
        met = self.against(name)
        return [other for other, odds in met.items() if _exact(odds.wins) > odds.losses]

    @fact("unbeaten", "Unbeaten choices")
    def unbeaten(self) -> list[str]:
        """Those that no other beats. With none, there is no best choice."""
        rows = zip(self.names, self.margins, strict=True)
        return [name for name, row in rows if min(row) >= 0]

    @computed_once
    def _strategy(self) -> list[fmpq]:
        return equilibrium_strategy(self.margins)

    @fact("equilibrium/A", "Weight of {A} in the equilibrium strategy", PROBABILITY)
    def equilibrium(self, name: str) -> fmpq:
        """A's weight in a mixed strategy that no entrant beats; of several, the most even."""
        number = self.number(name)
        return self._strategy[number]

    @cached_property
    def _drawn(self) -> bool:
        try:
            self.check_all_pairings()
        except TooLarge:
            return False
        return len(self.names) <= PAIRINGS_DRAWN

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        yield "cycle"
        if not self._drawn:
            return
        yield from ("safest", "reply_guarantee")
        if len(names := self.names) <= PAIRINGS_STORED:
            for one, other in permutations(names, 2):
                yield from (f"beats/{one}/{other}", f"ties/{one}/{other}")
            yield from (f"beaten_by/{name}" for name in names)
        for name in names:
            (reply,) = self.facts_within_limits([f"best_reply/{name}"]).values()
            yield from (f"best_reply/{name}", f"equilibrium/{name}")
            yield from (f"beats/{other}/{name}" for other in listed(reply)[:1])

    def plot_data(self) -> dict[str, Any]:
        """The names, and the pairings as text where they are too many to be stored as facts."""
        names, meeting = self.names, self.meeting
        data = {"entrants": len(names), "names": names if len(names) <= PAIRINGS_DRAWN else []}
        if self._drawn and len(names) > PAIRINGS_STORED:
            everyone = range(len(names))
            data["wins"] = [
                ["" if one == other else str(meeting(one, other).wins) for other in everyone]
                for one in everyone
            ]
        return data

    def headline(self) -> list[str]:
        """Each against the next, for a few, and whether there is a best choice."""
        names = self.names
        following = names[1:] + names[:1]
        pairs = zip(names, following, strict=True) if 1 < len(names) <= 8 else ()
        overall = ["longest_cycle", "unbeaten"] if len(names) != 2 else []
        return [*(f"beats/{one}/{other}" for one, other in pairs), *overall]

    def compared(self) -> list[str]:
        """Names may differ between the members of a sweep, so these facts have no indices."""
        return ["longest_cycle", "unbeaten"]
