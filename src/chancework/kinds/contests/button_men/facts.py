"""The facts of the `button_men` kind."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from flint import fmpq

from chancework.common.errors import TooLarge, WorkLimit
from chancework.common.memo import remembered
from chancework.facts.declarations import PROBABILITY, fact
from chancework.facts.grades import Estimate
from chancework.facts.sampling import generator, share_estimate
from chancework.kinds.contests.button_men import exhibits, model
from chancework.kinds.contests.button_men.model import Dice, Match
from chancework.kinds.contests.button_men.rules import ButtonMenRules
from chancework.kinds.contests.button_men.simulation import play, round_cost
from chancework.kinds.contests.contest import Contest
from chancework.kinds.contests.pairings import Odds
from chancework.kinds.kind import Show
from chancework.reading.text import one_of

ALL_ROUNDS = WorkLimit(50_000_000, "all the pairings of a contest")  # weighted above five dice
ALL_EFFORT = WorkLimit(25, "all the pairings of a contest")  # in the largest exact matches


class ButtonMen(Contest[ButtonMenRules]):
    """One round of Button Men: exact for small fighters, and simulated for full ones."""

    rules_model = ButtonMenRules
    entrants = "fighters"
    tables = staticmethod(exhibits.tables)

    def _dice(self, one: int, other: int) -> tuple[Dice, Dice]:
        first, second = (tuple(sorted(self.rules.fighters[self.names[n]])) for n in (one, other))
        return first, second

    def _is_exact(self, one: int, other: int) -> bool:
        try:
            model.check_size(*self._dice(one, other))
        except TooLarge:
            return False
        return True

    def _check_pairings(self, pairs: Sequence[tuple[int, int]]) -> None:
        ALL_ROUNDS.check(self.rules.rounds * sum(round_cost(*self._dice(*p)) for p in pairs))
        exact = (self._dice(*pair) for pair in pairs if self._is_exact(*pair))
        ALL_EFFORT.check(int(sum(model.effort(*dice) for dice in exact)))

    def check_all_pairings(self) -> None:
        self._check_pairings(list(combinations(range(len(self.names)), 2)))

    def against(self, name: str) -> dict[str, Odds]:
        one = self.number(name)
        self._check_pairings([(one, other) for other in range(len(self.names)) if other != one])
        return super().against(name)

    def odds(self, one: int, other: int) -> Odds:
        """Under random play."""
        if not self._is_exact(one, other):
            return self._simulated(one, other)
        dice = self._dice(one, other)
        wins, ties = Match(*dice, best=False, draw=0).solve()
        if model.score_can_tie(*dice):
            ties += Match(*dice, best=False, draw=2).solve()[0] - wins
        return Odds(wins, ties, 1 - wins - ties)

    @remembered
    def _simulated(self, one: int, other: int) -> Odds:
        if one > other:
            return Odds(*self._simulated(other, one)[::-1])
        dice, rounds, seed = self._dice(one, other), self.rules.rounds, self.rules.seed
        results = play(*dice, rounds, generator(seed, f"button men {dice}"))
        counts = (int((results == result).sum()) for result in (1, 0, -1))
        return Odds(*(share_estimate(n, rounds, seed) for n in counts))

    @remembered
    def _value(self, one: int, other: int) -> fmpq:
        if one > other:
            return 1 - self._value(other, one)
        worth, tied = Match(*self._dice(one, other), best=True, draw=1).solve()
        return worth + tied / 2

    @fact("best_play/A/B", "Value to {A} against {B} under best play", PROBABILITY)
    def best_play(self, one: str, other: str) -> fmpq:
        """A's probability to win plus half that of a draw, when both play best."""
        return self._value(*self.pair(one, other))

    @fact("random_play/A/B", "Value to {A} against {B} under random play", PROBABILITY)
    def random_play(self, one: str, other: str) -> fmpq:
        """The same when both choose at random among their attacks."""
        pair = self.pair(one, other)
        model.check_size(*self._dice(*pair))
        wins, ties, _ = self.meeting(*pair)
        return wins + fmpq(ties) / 2

    @fact("simulated_beats/A/B", "Probability that {A} beats {B}, simulated", PROBABILITY)
    def simulated_beats(self, one: str, other: str) -> fmpq | Estimate:
        """`beats/A/B` by simulation, also where it is known exactly."""
        return self._simulated(*self.pair(one, other)).wins

    @fact(
        "first_match/RESULT",
        "Probability that the first fighter {RESULT}",
        PROBABILITY,
        RESULT={"losses": "loses"},
    )
    def first_match(self, result: str) -> fmpq | Estimate:
        """The first fighter's `wins`, `ties` or `losses` against the next."""
        return getattr(self.meeting(0, 1), one_of(result, Odds._fields, "result"))

    def headline(self) -> list[str]:
        pair = "/".join(self.names[:2])
        facts = [f"beats/{pair}", f"ties/{pair}", f"beats/{self.names[1]}/{self.names[0]}"]
        return facts + [f"best_play/{pair}"] * self._is_exact(0, 1)

    def compared(self) -> list[str]:
        return [f"first_match/{result}" for result in Odds._fields]

    def stored(self, show: Show) -> Iterator[str]:
        self.check_all_pairings()
        yield from super().stored(show)
        for one, other in combinations(range(len(self.names)), 2):
            if self._is_exact(one, other):
                for name in ("best_play", "random_play", "simulated_beats"):
                    yield f"{name}/{self.names[one]}/{self.names[other]}"
