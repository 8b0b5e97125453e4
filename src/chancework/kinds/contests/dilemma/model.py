"""A match of two memory-one strategies: a Markov chain on the moves of the last round."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from flint import fmpq

from chancework.kinds.contests.dilemma.rules import ROUNDS, Strategy
from chancework.markov.chain import Chain, Distribution
from chancework.markov.explore import explore
from chancework.markov.stationary import LongRun


class Ending(NamedTuple):
    """A closed class: the probability to settle in it, and each side's payoff a round."""

    probability: fmpq
    own: fmpq
    other: fmpq


def _round(own: fmpq, other: fmpq) -> list[tuple[str, fmpq]]:
    """The moves of a round with their probabilities, given each side's to cooperate."""
    joint = (p * q for p, q in product((own, 1 - own), (other, 1 - other)))
    return list(zip(ROUNDS, joint, strict=True))


def match(own: Strategy, other: Strategy) -> tuple[Chain, Distribution]:
    """The chain of the last round's moves, numbered as in ROUNDS, and its start."""

    def step(moves: str) -> list[tuple[str, fmpq]]:
        return _round(own.after[ROUNDS.index(moves)], other.after[ROUNDS.index(moves[::-1])])

    return explore(ROUNDS, step), dict(enumerate(p for _, p in _round(own.opens, other.opens)))


def endings(own: Strategy, other: Strategy, pays: dict[str, fmpq]) -> Iterator[Ending]:
    """The ways in which a match can settle."""
    run = LongRun(*match(own, other))
    for number, members in enumerate(run.closed):
        shares = [(ROUNDS[state], run.share_in_class(state)) for state in members.tolist()]
        ours = sum(share * pays[moves] for moves, share in shares)
        theirs = sum(share * pays[moves[::-1]] for moves, share in shares)
        yield Ending(run.class_probability(number), ours, theirs)
