"""How far a simulation of a game scatters around a fact."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flint import fmpq

from chancework.facts.declarations import Trait
from chancework.kinds.kind import Game

_MOST_ROUNDS = 5_000


@dataclass(eq=False)
class Scatter(Trait):
    """`margin` takes the game, the fact's value, z / √samples and the indices.

    It gives z standard errors of the estimate.
    """

    margin: Callable[..., float]


@Scatter
def OF_QUANTILE(
    game: Game[Any], _value: float, errors: float, percent: int = 50, players: int = 1
) -> float:
    spread = errors * math.sqrt(percent / 100 * (1 - percent / 100))
    shares = (min(max(percent / 100 + side * spread, 1e-9), 1 - 1e-9) for side in (-1, 0, 1))
    levels = (share if players == 1 else 1 - (1 - share) ** (1 / players) for share in shares)
    low, middle, high = (game.absorption.time.quantile(fmpq(*p.as_integer_ratio())) for p in levels)
    return max(middle - low, high - middle) if low and middle and high else 0.0


@Scatter
def OF_MEDIAN_ROUNDS(game: Game[Any], value: float, errors: float, players: int) -> float:
    return OF_QUANTILE.margin(game, value, errors, 50, players)


@Scatter
def OF_MEDIAN_MOVES(game: Game[Any], value: float, errors: float, players: int) -> float:
    return players * OF_MEDIAN_ROUNDS.margin(game, value, errors, players) + players - 1


@Scatter
def OF_MODE(game: Game[Any], value: float, errors: float) -> float:
    """The way to the furthest turn that a simulation could not tell from the likeliest."""
    time, mode = game.absorption.time, int(value) or 1
    top = time.ending.estimate(mode - 1)
    least, turn, furthest = max(top - errors * math.sqrt(2 * top), top / 100), 1, 0
    while time.undecided.estimate(turn - 1) >= least:
        furthest = max(furthest, abs(turn - mode) * (time.ending.estimate(turn - 1) >= least))
        turn += 1
    return furthest


@Scatter
def OF_ROUNDS(game: Game[Any], _value: float, errors: float, players: int) -> float:
    mean = square = 0.0
    for turn in range(_MOST_ROUNDS):
        if (left := game.absorption.time.survival.estimate(turn) ** players) < 1e-12:
            break
        mean, square = mean + left, square + (2 * turn + 1) * left
    return errors * math.sqrt(max(square - mean**2, 0))


@Scatter
def OF_MOVES(game: Game[Any], value: float, errors: float, players: int) -> float:
    return players * OF_ROUNDS.margin(game, value, errors, players) + errors * (players - 1) / 2


OF_VISITS = Scatter(lambda _game, mean, errors, _: errors * math.sqrt(mean * (1 + 2 * mean)))
# No spread between 0 and the goal with this mean is wider (Bhatia and Davis, 2000).
OF_POSITION = Scatter(
    lambda game, mean, errors, _: errors * max(mean * (game.goal - mean), 0) ** 0.5
)
