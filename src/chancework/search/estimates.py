"""How each fact is estimated in floating point, for all the variants of a batch at once.

An estimate is `solved` from dense matrices, or `followed` through the first turns.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from chancework.kinds.edits import Asked, Batch
from chancework.markov.absorption.round_terms import moves_term, rounds_term, win_term
from chancework.markov.chain import Array, Mask
from chancework.search.stack import Stack
from chancework.search.turns import Bounds, Tail, Turns, spanning

MOST_TURNS, MOST_PLAYERS = 5_000, 100


class Total(NamedTuple):
    """The mean sum of a reward over the states of a game, without the first if it is `later`."""

    reward: Array
    origin: int | None = None
    later: bool = False

    def solved(self, stack: Stack) -> Array:
        return stack.at(stack.totals(self.reward), self.origin) - self.later * (
            stack.start @ self.reward
        )

    def followed(self, tail: Tail) -> Bounds:
        turns, reward, hazard = tail.turns, self.reward.astype(float), tail.hazards()
        so_far = reward @ turns.visits - self.later * reward[turns.origins]
        error = np.ptp(reward[~turns.batch.targets]) * tail.drift * tail.left / hazard[1]
        return spanning(so_far + reward @ turns.standing * (1 / hazard - 1), error)


class AtTurn(NamedTuple):
    """The mean reward of the state after a turn. Earlier finishers count if it is `cumulative`."""

    reward: Array
    turn: int
    cumulative: bool = True
    origin: None = None

    def solved(self, stack: Stack) -> Array:
        now = stack.at(stack.stopped.power(self.turn) @ self.reward.astype(float))
        if self.cumulative or not self.turn:
            return now
        return now - AtTurn(self.reward, self.turn - 1).solved(stack)

    def followed(self, turns: Turns) -> Array:
        finished = np.sum(turns.finish, axis=0) if self.cumulative else turns.finish[-1]
        return self.reward.astype(float) @ turns.standing + self.reward[turns.goal] * finished


class Nonlinear(NamedTuple):
    solved: Callable[[Stack], Array] | None = None
    followed: Callable[[Tail], Bounds] | None = None
    origin: None = None


Estimate = Total | AtTurn | Nonlinear
DECAY_RATE = Nonlinear(followed=Tail.decay_rate)


def _only(batch: Batch, state: int) -> Mask:
    return np.arange(len(batch.targets)) == state


def _quantile(_batch: Batch, percent: int = 50) -> Nonlinear:
    return Nonlinear(followed=lambda t: t.first_turn(t.survival <= 1 - percent / 100 + 1e-12))


def _of_players(term: Callable[..., Array], _batch: Batch, players: int, *seat: int) -> Nonlinear:
    def followed(tail: Tail) -> Bounds:
        error = tail.drift * tail.left if seat else 0
        return spanning(tail.summed(partial(term, players, *seat), players), error)

    return Nonlinear(followed=followed if players <= MOST_PLAYERS else None)


def _eigenvalue(batch: Batch, rank: int) -> Nonlinear:
    if rank == 1 and not batch.dense:
        return DECAY_RATE
    return Nonlinear(lambda stack: stack.spectrum[:, rank - 1])


def _solved(value: Callable[..., Array]) -> Callable[..., Nonlinear]:
    return lambda _batch, *indices: Nonlinear(lambda stack: value(stack, *indices))


# Each takes the batch and the fact's indices: states by number, and a reward by its amounts.
ESTIMATES: dict[str, Callable[..., Estimate]] = {
    "expected_turns": lambda b: Total(~b.targets),
    "expected_turns_deflated": lambda b: Total(~b.targets),
    "expected_turns_from": lambda b, state: Total(~b.targets, state),
    "expected_count": lambda b, reward: Total(reward * ~b.targets),
    "visits": lambda b, state: Total(b.squares == state, later=True),
    "visits_from": lambda b, state, to: Nonlinear(Total(_only(b, to) & ~b.targets, state).solved),
    "finish_chance": lambda b: Total(b.targets),
    "finish_chance_from": lambda b, state: Total(b.targets, state),
    "outcome_chance": lambda b, target: Total(_only(b, target) & b.targets),
    "outcome_chance_from": lambda b, state, target: Total(_only(b, target) & b.targets, state),
    "finish_on_turn": lambda b, turn: AtTurn(b.targets, turn, cumulative=False),
    "finish_by_turn": lambda b, turn: AtTurn(b.targets, turn),
    "average_position": lambda b, turn: AtTurn(b.squares, turn),
    "variance_turns": lambda _: Nonlinear(Stack.variance, lambda t: spanning(t.variance())),
    "deviation_turns": lambda _: Nonlinear(
        lambda s: abs(s.variance()) ** 0.5, lambda t: spanning(abs(t.variance()) ** 0.5)
    ),
    "fewest_turns": lambda _: Nonlinear(followed=lambda t: t.first_turn(t.finish > 0)),
    "median_turns": _quantile,
    "percentile_turns": _quantile,
    "mode_turns": lambda _: Nonlinear(followed=Tail.mode),
    "win_chance": partial(_of_players, win_term),
    "expected_rounds": partial(_of_players, rounds_term),
    "expected_moves": partial(_of_players, moves_term),
    "eigenvalue": _eigenvalue,
    "tail_coefficient": lambda _: Nonlinear(followed=Tail.coefficient),
    "expected_turns_given": lambda b, target: Nonlinear(lambda s: s.steps_given(_only(b, target))),
    "passage_steps": lambda b, state, to: Nonlinear(
        lambda s: s.ending_on(_only(b, to)).totals(~_only(b, to))[:, state]
    ),
    "after_steps": _solved(lambda s, steps, state: s.at(s.power(steps)[:, :, state])),
    "step_chance": _solved(lambda s, steps, state, to: s.power(steps)[:, state, to]),
    "stationary": _solved(lambda s, state: s.shares[:, state]),
    "stationary_in_class": _solved(Stack.in_class),
    "mean_return": _solved(lambda s, state: 1 / s.in_class(state)),
    "absorb_chance": _solved(Stack.class_chance),
    "count_per_turn": _solved(lambda s, reward: s.shares @ reward),
}


def estimate_of(asked: Asked | None, batch: Batch) -> Any:
    """The fact's estimate, or None if the batch cannot give it."""
    if asked is None or (make := ESTIMATES.get(asked.name)) is None:
        return None
    match estimate := make(batch, *asked.indices):
        case Nonlinear(solved, followed):
            usable = bool(solved if batch.dense else followed)
        case AtTurn(_, turn):
            usable = batch.dense or turn <= MOST_TURNS
        case Total(reward, origin):  # the tail does not tell who is trapped
            goal = int(batch.targets.argmax())
            usable = batch.dense or not reward[goal] and (origin or 0) < goal
    return estimate if usable else None
