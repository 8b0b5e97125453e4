"""Screens: how a fact of many variants of a game is estimated at once, in floating point.

An audit follows the variants turn by turn. A fact that declares a screen can rule most of them out.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from chancework.kinds.variations import Patch
from chancework.markov.absorption.round_terms import moves_term, rounds_term, win_term
from chancework.markov.chain import Array


@dataclass
class History:
    """By turn and variant, P(T > n) and P(T = n); by square, where the unfinished stand now.

    `visits` has the expected visits so far to the squares that are asked about.
    """

    survival: Array
    finish: Array
    standing: Array
    visits: dict[int, Array]

    @property
    def turn(self) -> int:
        return len(self.survival) - 1

    def summed(self, term: Callable[..., Array], players: int, hazard: Array) -> Array:
        """A sum over all rounds, if the share `hazard` of the unfinished ends in each later one."""
        survival, last = self.survival, self.survival[-1]
        first_later = term(last, last * hazard, last * (1 - hazard))
        rest = first_later / -np.expm1(players * np.log1p(-hazard))
        return term(survival[:-1], self.finish[1:], survival[1:]).sum(axis=0) + rest


class Screen:
    """How one fact is estimated."""


@dataclass(eq=False)
class AtTurn(Screen):
    """The finishers of the indexed turn, or all so far, or the mean square of everyone."""

    cumulative: bool
    by_square: bool = False


@dataclass(eq=False)
class Counted(Screen):
    """`bounds` gives the least and the greatest that a number of turns can still be."""

    bounds: Callable[..., tuple[Array, Array]]


@dataclass(eq=False)
class Extrapolated(Screen):
    """`value` takes the history, the hazard rate of all later turns, and the indices.

    `doubt` bounds what the hazard does not decide. It takes the value, the change in the shape of
    the distribution, the mass that is left, and the least hazard. An `asymptotic` fact is decided
    by the slowest states, however few stand on them.
    """

    value: Callable[..., Array]
    doubt: Callable[..., Any] = lambda *_: 0.0
    asymptotic: bool = False


@dataclass(eq=False)
class MeanUnder:
    """The fact is the mean length of another game. `patch` takes the indices, and leads to that."""

    patch: Callable[..., Patch]


def _rounds(past: History, hazard: Array, players: int = 1) -> Array:
    return past.summed(partial(rounds_term, players), players, hazard)


def _variance(past: History, hazard: Array) -> Array:
    odd = 2 * np.arange(past.turn + 1) + 1
    rest = past.survival[-1] * (odd[-1] / hazard + 2 * (1 - hazard) / hazard**2)
    return odd[:-1] @ past.survival[:-1] + rest - _rounds(past, hazard) ** 2


def _first_turn(past: History, met: Array) -> tuple[Array, Array]:
    first, ever = met.argmax(axis=0), met.any(axis=0)
    return np.where(ever, first, past.turn + 1), np.where(ever, first, np.inf)


def _mode(past: History) -> tuple[Array, Array]:
    top = past.finish.max(axis=0)
    first = (past.finish >= top * (1 - 1e-12)).argmax(axis=0)
    return first, np.where(past.survival[-1] < top, first, np.inf)


PMF, CDF, POSITION = AtTurn(False), AtTurn(True), AtTurn(True, by_square=True)
MINIMUM, MODE = Counted(lambda past: _first_turn(past, past.finish > 0)), Counted(_mode)
QUANTILE = Counted(lambda past, p=50: _first_turn(past, past.survival <= 1 - p / 100 + 1e-12))
MEAN, ROUNDS, VARIANCE = Extrapolated(_rounds), Extrapolated(_rounds), Extrapolated(_variance)
MEAN_FROM = Extrapolated(lambda past, hazard, _: _rounds(past, hazard))
DEVIATION = Extrapolated(lambda past, hazard: np.sqrt(abs(_variance(past, hazard))))
MOVES = Extrapolated(lambda past, hazard, p: past.summed(partial(moves_term, p), p, hazard))
WIN = Extrapolated(
    lambda past, hazard, p, seat: past.summed(partial(win_term, p, seat), p, hazard),
    lambda _value, drift, left, _hazard: drift * left,
)
VISITS = Extrapolated(
    lambda past, hazard, square: past.visits[square] + past.standing[square] * (1 / hazard - 1),
    lambda _value, drift, left, hazard: drift * left / hazard,
)
PERRON_ROOT = Extrapolated(lambda _past, hazard, _: 1 - hazard, asymptotic=True)
TAIL_COEFFICIENT = Extrapolated(
    lambda past, hazard: past.survival[-1] * hazard / (1 - hazard) ** (past.turn + 1),
    lambda value, drift, *_: np.where(drift < 1, drift * value, np.inf),
    asymptotic=True,
)

SCREENS: dict[str, Screen] = {
    "expected_turns": MEAN,
    "expected_turns_deflated": MEAN,
    "expected_turns_from": MEAN_FROM,
    "variance_turns": VARIANCE,
    "deviation_turns": DEVIATION,
    "finish_on_turn": PMF,
    "finish_by_turn": CDF,
    "fewest_turns": MINIMUM,
    "median_turns": QUANTILE,
    "percentile_turns": QUANTILE,
    "mode_turns": MODE,
    "win_chance": WIN,
    "expected_rounds": ROUNDS,
    "expected_moves": MOVES,
    "average_position": POSITION,
    "visits": VISITS,
    "eigenvalue": PERRON_ROOT,
    "tail_coefficient": TAIL_COEFFICIENT,
}
MEANS_UNDER = {
    "turns_with_jump": MeanUnder(lambda start, end: {"jumps": {str(start): end}}),
    "turns_with_spinner": MeanUnder(lambda sides: {"die": sides}),
}
