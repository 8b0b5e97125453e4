"""The facts of a batch of races in floating point, dropping each race once it cannot fit."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from chancework.kinds.amounts import TOLERANCE, reaches
from chancework.kinds.kind import Game
from chancework.kinds.screens import (
    MEAN_FROM,
    PERRON_ROOT,
    SCREENS,
    VISITS,
    AtTurn,
    Counted,
    Extrapolated,
    History,
    Screen,
)
from chancework.kinds.variations import Budget, Window
from chancework.markov.chain import Array

MOST_TURNS, MOST_PLAYERS, MOST_ORIGINS = 5_000, 100, 3
_FIRST_CHECK, _CAUTION, _STEP_OVERHEAD = 16, 30, 8_000


class Target(NamedTuple):
    """A window, with its fact's screen and indices."""

    screen: Screen | None
    indices: tuple[int, ...]
    low: float
    high: float

    @classmethod
    def of(cls, game: Game[Any], window: Window) -> "Target":
        declared, indices = game.parse_name(window.fact)
        return cls(SCREENS.get(declared.name), tuple(indices), window.low, window.high)

    def meets(self, low: Array, high: Array) -> Array:
        """Whether these ranges may reach into the window. NaN, for unknown, may."""
        return reaches(low, high, self.low, self.high)


class Batch(Protocol):
    """Races of one length, followed turn by turn together.

    `states` bounds those of any one race, and `products` counts the matrix products so far.
    """

    turn: int
    products: int
    states: int

    @property
    def standing(self) -> Array:
        """By square and race, the probability to be there, without those who have finished."""

    def play_turn(self) -> Array:
        """The probability that each race ends on this turn."""

    def keep(self, races: Array) -> None:
        """Drop the races that are not marked."""


def can_screen(target: Target, goal: int) -> bool:
    """Whether the fact has a screen, and one that reaches as far as its index."""
    most: dict[Screen, int] = {PERRON_ROOT: 1, VISITS: goal - 1, MEAN_FROM: goal - 1}
    usual = MOST_TURNS if isinstance(target.screen, AtTurn) else MOST_PLAYERS
    return bool(target.screen and (*target.indices, 0)[0] <= most.get(target.screen, usual))


def screen_races(
    batch_of: Callable[[Array, int | None], Batch],
    playable: Array,
    goal: int,
    targets: Sequence[Target],
    budget: Budget,
) -> tuple[Array, Array]:
    """The numbers of the `playable` races that may meet all targets, and their values or NaN.

    `batch_of` takes the numbers of some races and a square to start from, or None for their own.
    """
    origins: dict[int | None, list[int]] = {}
    for number, target in enumerate(targets):
        if can_screen(target, goal):
            elsewhere = target.screen is MEAN_FROM
            origins.setdefault(target.indices[0] if elsewhere else None, []).append(number)
    alive, values = np.flatnonzero(playable), np.full((len(playable), len(targets)), np.nan)
    for origin, numbers in list(origins.items())[:MOST_ORIGINS]:
        if len(alive):
            run = _Run(batch_of(alive, origin), [targets[number] for number in numbers], budget)
            with np.errstate(all="ignore"):
                kept, found = run.outcome()
            alive = alive[kept]
            values[alive[:, None], numbers] = found.T
    return alive, values[alive]


class _Run:
    def __init__(self, batch: Batch, targets: list[Target], budget: Budget) -> None:
        self.batch, self.targets, self.budget = batch, targets, budget
        self.boards = np.arange(batch.standing.shape[1])
        self.values = np.full((len(targets), len(self.boards)), np.nan)
        self.survival, self.finish = [np.ones(len(self.boards))], [np.zeros(len(self.boards))]
        self.rows: dict[int, list[int]] = {}
        for number, target in enumerate(targets):
            if isinstance(target.screen, AtTurn):
                self.rows.setdefault(target.indices[0], []).append(number)
        self.endless = [n for n, one in enumerate(targets) if not isinstance(one.screen, AtTurn)]
        self.visited = [target.indices[0] for target in targets if target.screen is VISITS]
        self.visits = np.zeros((len(self.visited), len(self.boards)))

    def outcome(self) -> tuple[Array, Array]:
        batch, settled = self.batch, not self.endless
        last_row, check = max(self.rows, default=0), _FIRST_CHECK
        while len(self.boards) and batch.turn < (last_row if settled else MOST_TURNS):
            before, products = batch.standing, batch.products
            self.finish.append(batch.play_turn())
            standing = batch.standing
            self.budget.spend((batch.products - products) * (standing.size + _STEP_OVERHEAD))
            self.survival.append(standing.sum(axis=0))
            if self.visited:
                self.visits += standing[self.visited]
            fitting = np.ones(len(self.boards), bool)
            for number in self.rows.get(batch.turn, ()):
                self.values[number] = row = self._row(self.targets[number].screen, standing)
                fitting &= self.targets[number].meets(row, row)
            if not settled and batch.turn == check:
                settled = self._extrapolate(before, standing, fitting)
                check += max(_FIRST_CHECK, check // 4)
            if not fitting.all():
                self._keep(fitting)
        return self.boards, self.values

    def _row(self, screen: Any, standing: Array) -> Array:
        if screen.by_square:
            goal = len(standing) - 1
            return goal - (goal - np.arange(goal + 1)) @ standing
        return np.sum(self.finish, axis=0) if screen.cumulative else self.finish[-1]

    def _extrapolate(self, before: Array, standing: Array, fitting: Array) -> bool:
        """Clear in `fitting` the boards that cannot fit, and say whether the rest are settled.

        Once the shape of the unfinished part stops changing, a fixed share of it ends in each turn.
        How much it changed in this turn says how far that share can be trusted.
        """
        visits = dict(zip(self.visited, self.visits, strict=True))
        past = History(np.array(self.survival), np.array(self.finish), standing, visits)
        self.budget.spend(standing.size + 4 * past.survival.size * len(self.endless))
        earlier, left = past.survival[-2:]
        # Whoever can finish at all can do so within as many turns as there are states.
        states = self.batch.states
        stuck = (past.turn > states) & (past.finish[-states:].sum(axis=0) < 1e-30 * left)
        over = left < 1e-200
        drift = _CAUTION * abs(standing / left - before / earlier).sum(axis=0)
        drift = np.where(stuck | over, 0, drift)
        hazard = np.where(over, 1, past.finish[-1] / earlier)
        if any(isinstance(t.screen, Extrapolated) and t.screen.asymptotic for t in self.targets):
            # A slow corner decides these however few are in it (Collatz and Wielandt's bound).
            slowest = np.fmax.reduce(standing / before, axis=0) - (1 - hazard)
            drift = np.where(stuck | over, 0, np.maximum(drift, _CAUTION * slowest))
        hazards = [(hazard + side * drift).clip(1e-100, 1) for side in (0, -1, 1)]
        unsettled = np.zeros(len(left), bool)
        for number in self.endless:
            target = self.targets[number]
            if isinstance(screen := target.screen, Counted):
                low, high = screen.bounds(past, *target.indices)
                self.values[number], high = low, np.where(stuck, low, high)
            elif isinstance(screen, Extrapolated):
                found = np.array([screen.value(past, h, *target.indices) for h in hazards])
                doubt = screen.doubt(found[0], drift, left, hazards[1])
                low, high = found.min(axis=0) - doubt, found.max(axis=0) + doubt
                # What is left of a long game can fade below the floats before it has settled.
                faded = over & (past.survival[: states + 1][-1] > 0) & screen.asymptotic
                low, high = np.where(faded, np.nan, (low, high))
                self.values[number] = np.where(faded, self.values[number], found[0])
            fitting &= target.meets(low, high)
            width = target.high - target.low
            enough = np.maximum(abs(low) * TOLERANCE / 100, width / 1e4 if width < np.inf else 0)
            unsettled |= ~((high - low < enough + 1e-15) | over)
        return not (unsettled & fitting).any()

    def _keep(self, kept: Array) -> None:
        self.batch.keep(kept)
        self.boards, self.values = self.boards[kept], self.values[:, kept]
        self.visits = self.visits[:, kept]
        self.survival = list(np.array(self.survival)[:, kept])
        self.finish = list(np.array(self.finish)[:, kept])
