"""The rules played with a seeded generator, as their author would have run them."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from chancework.common.progress import with_progress
from chancework.kinds.game.faults import FAULTS, START, told
from chancework.kinds.game.play import CHOOSE, OPPONENT, End, Misuse, Odds, Option, Play, whole
from chancework.kinds.game.program import Program
from chancework.kinds.game.replay import ENDLESS
from chancework.kinds.game.states import describe

GAMES, FEWEST_GAMES = 100_000, 30
_MOST_DRAWS, _LISTED_DICE = 1_000_000, 8  # in one turn; in a roll that is drawn from its table
Policy = Callable[[Any, tuple[int, ...]], int]
"""The place of the option to take, given the state and the places of this turn's draws."""


class _RandomPlay(Play):
    def __init__(self, seed: int, policy: Policy | None) -> None:
        super().__init__()
        self.generator, self.policy, self.state = random.Random(seed), policy, START
        self.positions: list[int] = []
        self.drawn: list[tuple[str, Any]] = []

    def _draw(self, odds: Odds, results: Sequence[Option]) -> Option:
        if len(results) == 1:
            position = 0
        elif odds.call is not CHOOSE and odds.call is not OPPONENT:
            position = bisect_right(odds.cumulative, self.generator.random())
        elif self.policy:
            position = self.policy(self.state, tuple(self.positions))
        else:
            raise Misuse(
                "a game with choices cannot be simulated alone: best play needs its states"
            )
        self.positions.append(position)
        return self._noted(odds.call, results[position])

    def _noted(self, call: str, result: Option) -> Option:
        self.drawn.append((call, result))
        if len(self.drawn) > _MOST_DRAWS:
            raise Misuse(ENDLESS)
        return result

    def roll(self, sides: int) -> int:
        if self.policy or type(sides) is int and sides <= 1_000:
            return super().roll(sides)
        return self._noted("roll", self.generator.randint(1, whole(sides, 1, "the sides of a die")))

    def rolls(self, count: int, sides: int) -> tuple[int, ...]:
        if self.policy or type(count) is type(sides) is int and count * sides <= 6 * _LISTED_DICE:
            return super().rolls(count, sides)
        return tuple(sorted(self.roll(sides) for _ in range(whole(count, 0, "the number of dice"))))


@dataclass
class Sample:
    """By game: its turns, and its end or None. By count and game: the total, where it is not 0.

    `rates` has the mean a turn in the second half of each game that was cut off.
    """

    seed: int
    turns: list[int] = field(default_factory=list)
    ends: list[End | None] = field(default_factory=list)
    totals: dict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))
    rates: dict[str, dict[int, float]] = field(default_factory=lambda: defaultdict(dict))

    def add(
        self,
        by_count: dict[str, dict[int, float]],
        counted: Sequence[tuple[str, Any]],
        share: float = 1,
    ) -> None:
        game = len(self.turns)
        for name, amount in counted:
            by_count[name][game] = by_count[name].get(game, 0) + float(amount) * share


def simulate(program: Program, policy: Policy | None, most_turns: int, turns_in_all: int) -> Sample:
    """Games of at most so many turns: the study's `samples`, or as many as the turns allow."""
    rules = program.rules
    play, sample, played = _RandomPlay(rules.seed, policy), Sample(rules.seed), 0
    (start, given, _), (turn, rest, _) = program.start, program.turn
    generator = random.getstate()
    with program.running():
        try:
            for game in with_progress(range(rules.samples or GAMES), "games simulated, at most"):
                if not rules.samples and played > turns_in_all and game >= FEWEST_GAMES:
                    break
                play.state, play.positions, play.drawn = START, [], []
                state, turns, halfway = start(play, *given), 0, 0
                while type(state) is not End and turns < most_turns:
                    if turns == most_turns // 2:
                        halfway = len(play._counted)
                    play.state, play.positions, play.drawn = state, [], []
                    state, turns = turn(state, play, *rest), turns + 1
                if game == 0 and random.getstate() != generator:
                    raise Misuse("the rules use `random`; draw with `play`, which has the seed")
                sample.add(sample.totals, play._counted)
                if type(state) is not End:
                    sample.add(sample.rates, play._counted[halfway:], 1 / (turns - turns // 2))
                play._counted.clear()
                sample.turns.append(turns)
                sample.ends.append(state if type(state) is End else None)
                played += turns + 1
        except FAULTS as error:
            drawn = ", ".join(f"{call} gave {describe(one)[:60]}" for call, one in play.drawn[-8:])
            raise told(program, error, play.state, drawn, []) from None
    return sample
