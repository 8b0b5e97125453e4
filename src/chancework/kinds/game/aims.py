"""The facts that can be an aim, each as a reward on the actions of the decision process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from flint import fmpq

from chancework.common.errors import InputError, quoted
from chancework.facts.declarations import Trait
from chancework.kinds.game.listing import Listing
from chancework.markov.chain import Distribution

if TYPE_CHECKING:
    from chancework.kinds.game.facts import PythonGame

ANY_PLAY = Trait()
"""The fact does not rest on the strategy, or says itself how far that is proved."""


class Objective(NamedTuple):
    """The aim is `offset` plus the expected total of `reward`. It may need a game that ends."""

    reward: Distribution
    offset: fmpq = fmpq(0)
    must_end: bool = False


@dataclass(eq=False)
class Aim(Trait):
    """`objective` takes the game and the fact's indices."""

    objective: Callable[..., Objective]


def _on_ending(listing: Listing, payoffs: Distribution) -> dict[int, fmpq]:
    """The mean payoff of each action, for payoffs by the number of an end."""
    process, rows = listing.process, listing.process.actions
    by_node = {int(listing.node_of[number]): payoff for number, payoff in payoffs.items()}
    is_paid = np.isin(np.arange(len(process)), list(by_node))
    entries = np.flatnonzero(is_paid[rows.indices] & ~is_paid[process.owner][rows.sources])
    reward: dict[int, fmpq] = {}
    places = zip(rows.sources[entries].tolist(), rows.indices[entries].tolist(), strict=True)
    for (action, end), probability in zip(places, rows.fractions(entries), strict=True):
        reward[action] = reward.get(action, 0) + probability * by_node[end]
    return reward


@Aim
def OUTCOME(game: "PythonGame", typed: str) -> Objective:
    if (name := game.outcomes.outcome(typed)) is None and not game.instead:
        raise InputError(f"no way of playing ends with the outcome {quoted(typed)}")
    ends = [number for number, end in game.listing.ends.items() if end.name == name]
    return Objective(_on_ending(game.listing, dict.fromkeys(ends, fmpq(1))))


@Aim
def MEAN_OUTCOME(game: "PythonGame") -> Objective:
    """A game without an end counts as worse than any outcome, for the side that has the aim."""
    values = {}
    for number, end in game.listing.ends.items():
        if end.value is None:
            raise InputError(f"the outcome {quoted(end.name)} is not a number")
        values[number] = fmpq(*end.value.as_integer_ratio())
    if not values:
        raise InputError("the game never ends")
    worst = min(values.values()) - 1 if game.rules.maximize else max(values.values()) + 1
    payoffs = {number: value - worst for number, value in values.items()}
    return Objective(_on_ending(game.listing, payoffs), worst, must_end=True)


@Aim
def COUNT(game: "PythonGame", typed: str) -> Objective:
    if (name := game.outcomes.count(typed)) is None and not game.instead:
        raise InputError(f"no way of playing counts {quoted(typed)}")
    return Objective(game.listing.counts.get(name or "", {}))


@Aim
def TURNS(game: "PythonGame") -> Objective:
    listing = game.listing
    turning = np.zeros(len(listing.process), bool)
    turning[np.delete(listing.node_of, list(listing.ends))] = True
    return Objective(
        dict.fromkeys(np.flatnonzero(turning[listing.process.owner]).tolist(), fmpq(1))
    )
