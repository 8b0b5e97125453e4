"""How far a simulation of a game scatters around a fact."""

import math
from collections.abc import Callable
from typing import Any

from flint import fmpq

from chancework.kinds.kind import Game

_MOST_ROUNDS = 5_000


def _quantile(
    game: Game[Any], _value: float, errors: float, percent: int = 50, players: int = 1
) -> float:
    spread = errors * math.sqrt(percent / 100 * (1 - percent / 100))
    shares = (min(max(percent / 100 + side * spread, 1e-9), 1 - 1e-9) for side in (-1, 0, 1))
    levels = (share if players == 1 else 1 - (1 - share) ** (1 / players) for share in shares)
    low, middle, high = (game.absorption.time.quantile(fmpq(*p.as_integer_ratio())) for p in levels)
    return max(middle - low, high - middle) if low and middle and high else 0.0


def _median_rounds(game: Game[Any], value: float, errors: float, players: int) -> float:
    return _quantile(game, value, errors, 50, players)


def _median_moves(game: Game[Any], value: float, errors: float, players: int) -> float:
    return players * _median_rounds(game, value, errors, players) + players - 1


def _mode(game: Game[Any], value: float, errors: float) -> float:
    """The way to the furthest turn that a simulation could not tell from the likeliest."""
    time, mode = game.absorption.time, int(value) or 1
    top = time.ending.estimate(mode - 1)
    least, turn, furthest = max(top - errors * math.sqrt(2 * top), top / 100), 1, 0
    while time.undecided.estimate(turn - 1) >= least:
        furthest = max(furthest, abs(turn - mode) * (time.ending.estimate(turn - 1) >= least))
        turn += 1
    return furthest


def _rounds(game: Game[Any], _value: float, errors: float, players: int) -> float:
    mean = square = 0.0
    for turn in range(_MOST_ROUNDS):
        if (left := game.absorption.time.survival.estimate(turn) ** players) < 1e-12:
            break
        mean, square = mean + left, square + (2 * turn + 1) * left
    return errors * math.sqrt(max(square - mean**2, 0))


def _moves(game: Game[Any], value: float, errors: float, players: int) -> float:
    return players * _rounds(game, value, errors, players) + errors * (players - 1) / 2


def _visits(_game: Game[Any], mean: float, errors: float, _square: int) -> float:
    return errors * math.sqrt(mean * (1 + 2 * mean))


def _position(game: Any, mean: float, errors: float, _turn: int) -> float:
    """No spread between 0 and the goal with this mean is wider (Bhatia and Davis, 2000)."""
    return errors * math.sqrt(max(mean * (game.goal - mean), 0))


# Each gives z standard errors, from the game, the fact's value, z / √samples and the indices.
SCATTER: dict[str, Callable[..., float]] = {
    "median_turns": _quantile,
    "percentile_turns/P": _quantile,
    "mode_turns": _mode,
    "expected_rounds/PLAYERS": _rounds,
    "expected_moves/PLAYERS": _moves,
    "median_rounds/PLAYERS": _median_rounds,
    "median_moves/PLAYERS": _median_moves,
    "visits/S": _visits,
    "average_position/N": _position,
}
