"""The facts of a race that speak of its squares."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from flint import fmpq

from chancework.common.errors import InputError, Limit, TooLarge
from chancework.facts.declarations import BY_TURN, COUNTS_TURNS, OneOfMany, fact
from chancework.facts.grades import Undefined
from chancework.kinds.kind import Analysis, Show
from chancework.kinds.length import MAY_NOT_END, NEVER, stored_turns
from chancework.markov.absorption.deflation import deflated_steps
from chancework.markov.reals import Real
from chancework.markov.transient import RewardSeries, TransientDistribution

if TYPE_CHECKING:
    from chancework.kinds.races.race import Race

STORED_SQUARES = 400
RANKED_SQUARES = Limit(STORED_SQUARES, "squares among which the busiest or worst is found")


@OneOfMany
def _A_SHORTEST_GAME(race: "Race[Any]", squares: list[str]) -> bool:
    """The start may be listed too."""
    fewest, states = race.absorption.time.minimum, set(race.absorption.start)
    if len(squares) - 1 == fewest and squares[0] == str(race.start):
        squares = squares[1:]
    for square in squares:
        following = (to for state in states for to in race.chain.row(state))
        states = {to for to in following if str(race.square_of[to]) == square}
    return len(squares) == fewest and race.goal in states


class Squares(Analysis["Race"]):
    def _on_board(self, square: int) -> int:
        if square > self.game.goal:
            raise InputError(f"the squares run from 0 to {self.game.goal}")
        return square

    @cached_property
    def _positions(self) -> RewardSeries:
        race = self.game
        return RewardSeries(
            TransientDistribution(race.chain, race.absorption.start), race.square_of
        )

    @fact("expected_turns_deflated", "Mean number of turns, by deflation", COUNTS_TURNS)
    def expected_turns_deflated(self) -> Real | float:
        """`expected_turns` again, from Q = P - J, as a check."""
        return deflated_steps(self.game.absorption, self.game.goal)

    @fact(
        "expected_turns_from/S",
        "Mean number of turns left from square {S}",
        COUNTS_TURNS,
    )
    def expected_turns_from(self, square: int) -> Real | float:
        """The mean number of turns left to a player who stands on S."""
        return self.game.length.means.steps_from(self._on_board(square))

    @fact("trapped_squares", "Squares from which the goal cannot be reached")
    def trapped_squares(self) -> list[int]:
        """The squares that can be reached, but from which the goal cannot."""
        return np.unique(self.game.square_of[self.game.absorption.trapped]).tolist()

    @fact("shortest_game", "Squares of a shortest game", _A_SHORTEST_GAME)
    def shortest_game(self) -> list[int] | Undefined:
        """The squares on which the turns of one shortest game end."""
        path = self.game.absorption.shortest_path()
        return self.game.square_of[path[1:]].tolist() if path else NEVER

    @fact(
        "average_position/N",
        "Mean position after turn {N}",
        BY_TURN,
    )
    def average_position(self, turn: int) -> Real:
        """The mean square after N turns; a finished player is on the goal."""
        return self._positions[turn]

    @fact("visits/S", "Mean number of visits to square {S}")
    def visits(self, square: int) -> Real | float:
        """The expected number of turns that end on S."""
        race = self.game
        if self._on_board(square) == race.goal:
            return race.length.finish_chance()
        states = np.flatnonzero(race.square_of == square).tolist()
        return race.absorption.expected_reward(dict.fromkeys(states, fmpq(1))) - int(
            square == race.start
        )

    @fact("busiest_square", "Most visited square")
    def busiest_square(self) -> int | Undefined:
        """The square before the goal with the most `visits`; the first, if several tie."""
        if self.game.absorption.trapped.any():
            return MAY_NOT_END
        squares = range(RANKED_SQUARES.check(self.game.goal))
        visits = [float(self.game.fact(f"visits/{square}")) for square in squares]
        return visits.index(max(visits)) if any(visits) else Undefined("the first turn always wins")

    def stored(self, show: Show) -> Iterator[str]:
        yield from ("trapped_squares", "shortest_game", "expected_turns_deflated")
        yield from (f"average_position/{turn}" for turn in stored_turns(show))
        if self.game.goal <= STORED_SQUARES:
            for name in ("expected_turns_from", "visits"):
                yield from (f"{name}/{square}" for square in range(self.game.goal + 1))
            yield "busiest_square"

    def plot_data(self) -> dict[str, Any]:
        """`turns_left` pairs squares, at most a few thousand, with their finite expected turns."""
        race = self.game
        squares = np.flatnonzero(race.absorption.almost_sure[: race.goal])
        squares = squares[:: 1 + len(squares) // 2000]
        data: dict[str, Any] = {"turns_left": [[], []]}
        with suppress(TooLarge):
            left = race.absorption.steps.floats(squares)
            data["turns_left"] = [part[np.isfinite(left)].tolist() for part in (squares, left)]
        with suppress(TooLarge):
            data["positions"] = list(map(self._positions.estimate, race.length.drawn_turns))
        return data
