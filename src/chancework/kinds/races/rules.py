"""What dice boards and card boards have in common: jumps, and squares that cost turns."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar

from flint import fmpq

from chancework.common.errors import InputError, Limit
from chancework.kinds.kind import Moves, Rules
from chancework.kinds.races.labels import Labels
from chancework.markov.chain import Chain
from chancework.markov.explore import explore
from chancework.reading.fields import DistinctKeys, Whole, within

LOST_TURNS = Limit(100_000, "lost turns on all squares together")
LostTurns = Annotated[dict[Whole, Annotated[Whole, within(0)]], DistinctKeys]

Standing = tuple[int, int]
"""A player between turns: the square, and the turns still to be lost on it."""
Turn = Iterable[tuple[Standing, fmpq]]


class RaceRules(Rules):
    """Each kind describes these keys in its own words. `jumps_key` is its key for the jumps."""

    jumps_key: ClassVar[str]

    if TYPE_CHECKING:
        chain_jumps: bool | None
        lose_turns: LostTurns
        labels: Labels

    @property
    def goal(self) -> int:
        raise NotImplementedError

    @cached_property
    def landings(self) -> dict[int, int]:
        """Where a player who arrives on a jump's start comes to rest."""
        jumps = getattr(self, self.jumps_key)
        return _chained_landings(jumps, self.jumps_key) if self.chain_jumps else jumps

    def for_print(self) -> dict[str, Any]:
        return super().for_print() | {self.jumps_key: Moves(getattr(self, self.jumps_key))}

    def resting(self, squares: Iterable[int]) -> list[int]:
        """Those of the squares that a jump does not always leave at once."""
        passed = self.landings.keys() - self.landings.values()
        return [square for square in squares if square not in passed]

    @cached_property
    def felt_losses(self) -> dict[int, int]:
        """The lost turns that a player can meet."""
        return {s: lost for s in self.resting(self.lose_turns) if (lost := self.lose_turns[s])}

    def check_squares(self) -> None:
        """Refuse a jump, a lost turn or a label that the track has no place for."""
        self._check_jumps()
        _ = self.landings
        for square in self.lose_turns:
            if not 0 <= square < self.goal:
                cause = f"lose_turns: {square} is not a square before the goal, {self.goal}"
                raise InputError(cause, keys=["lose_turns", square])
        LOST_TURNS.check(sum(self.lose_turns.values()), keys=["lose_turns"])
        for square in self.labels:
            if not 0 <= square <= self.goal:
                cause = f"labels: there is no square {square}; the goal is {self.goal}"
                raise InputError(cause, keys=["labels", square])

    def _check_jumps(self) -> None:
        key, goal = self.jumps_key, self.goal
        jumps, thing = getattr(self, key), key.removesuffix("s")
        for start, end in jumps.items():
            jump = f"the {thing} from {start} to {end}"
            if start == goal:
                raise InputError(f"{jump} starts on the goal, {goal}", keys=[key, start])
            if not 0 < start < goal or not 0 <= end <= goal:
                where = "board" if key == "jumps" else "track"
                cause = f"{jump} is off the {where}, whose last square is {goal}"
                raise InputError(cause, keys=[key, start])
            if end in jumps and self.chain_jumps is None:
                cause = f"the {thing} from {start} ends on {end}, where another starts"
                advice = "say whether it goes on, with `chain_jumps: true` or `false`"
                raise InputError(f"{cause}; {advice}", keys=[key, start])


RaceRulesT = TypeVar("RaceRulesT", bound=RaceRules)


def _chained_landings(jumps: Mapping[int, int], key: str) -> dict[int, int]:
    """Where each jump comes to rest, if one that ends on another's start goes on."""
    rests: dict[int, int] = {}
    for square in jumps:
        path: dict[int, None] = {}
        while square in jumps and square not in rests:
            if square in path:
                circle = [*path][[*path].index(square) :]
                shown = " → ".join(map(str, [*circle[:100], *["…"] * (len(circle) > 100), square]))
                cause = f"the {key} through {square} go round in a circle: {shown}"
                raise InputError(cause, keys=[key, square])
            path[square], square = None, jumps[square]
        rests |= dict.fromkeys(path, rests.get(square, square))
    return rests


def waits(lose_turns: Mapping[int, int]) -> list[Standing]:
    """The standings with turns still to lose, in the order of their states in the chain."""
    return [(s, left) for s in sorted(lose_turns) for left in range(1, lose_turns[s] + 1)]


def standings(goal: int, lose_turns: Mapping[int, int]) -> list[Standing]:
    """All standings, in the order of their states."""
    return [(square, 0) for square in range(goal + 1)] + waits(lose_turns)


def standing_name(standing: Standing) -> str:
    """The name of a state, such as "19 waits 2"."""
    square, left = standing
    return f"{square} waits {left}" if left else str(square)


def chain_of_turns(rules: RaceRules, turn: Callable[[int], Turn]) -> Chain:
    """`turn` leads on from a square before the goal, for a player with no turn to lose."""
    goal = rules.goal

    def step(standing: Standing) -> Turn:
        square, left = standing
        if left:
            return [((square, left - 1), fmpq(1))]
        return turn(square) if square < goal else []

    return explore(standings(goal, rules.lose_turns), step, standing_name)
