"""The chain of a game's turns under one strategy, with its start, its ends and its counts."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from flint import fmpq

from chancework.kinds.game.listing import Listing
from chancework.kinds.game.play import End
from chancework.markov.chain import Array, Chain, Distribution, Mask, Rows
from chancework.markov.graph import reachable


@dataclass(frozen=True, eq=False)
class Turns:
    """`counts` has, by name, the mean amount of a turn from each state, and `opening` of `start`.

    `met` marks the nodes of the listing that the strategy can reach.
    """

    chain: Chain
    start: Distribution
    ends: dict[int, End]
    counts: dict[str, dict[int, fmpq]]
    opening: dict[str, fmpq]
    met: Mask


def turns_under(listing: Listing, strategy: Array) -> Turns:
    """The chain among the states that the strategy can reach. Situations are folded into it."""
    process = listing.process
    met = np.ones(len(process), bool)
    if process.has_choice.any():
        met = reachable(process.induced(strategy), np.arange(len(process)) == 0)
    kept = np.flatnonzero(met[listing.node_of])
    nodes, states = listing.node_of[kept], [listing.states[number] for number in kept.tolist()]
    numbers = np.full(len(process), -1, np.int32)
    numbers[nodes] = np.arange(len(nodes))

    def actions(node: int) -> Iterator[tuple[int, fmpq, dict[int, fmpq]]]:
        """Each action of the turn from this node, with its probability and its row."""
        waiting = [(node, fmpq(1))]
        for node, probability in waiting:  # grows while it is read
            row = process.actions.row(action := int(strategy[node]))
            waiting += [(to, probability * p) for to, p in row.items() if numbers[to] < 0]
            yield action, probability, row

    def folded(node: int) -> tuple[dict[int, fmpq], dict[str, fmpq]]:
        following: dict[int, fmpq] = {}
        amounts = dict.fromkeys(listing.counts, fmpq(0))
        for action, probability, row in actions(node):
            for to, p in row.items():
                if (state := int(numbers[to])) >= 0:
                    following[state] = following.get(state, 0) + probability * p
            for name, by_action in listing.counts.items():
                amounts[name] += probability * by_action.get(action, 0)
        return following, amounts

    counts: dict[str, dict[int, fmpq]] = {name: {} for name in listing.counts}
    if (met & (numbers < 0) & (listing.state_of >= 0)).any():
        rows = Rows()
        for state, (row, amounts) in enumerate(map(folded, nodes.tolist())):
            rows.add(row)
            for name in (name for name in amounts if amounts[name]):
                counts[name][state] = amounts[name]
        chain = rows.chain(states, listing.label)
    else:
        chain = process.actions.rows_as_chain(strategy[nodes], states, listing.label, numbers)
        taken = (
            dict(zip(strategy[nodes].tolist(), range(len(nodes)), strict=True)) if counts else {}
        )
        for name, by_action in listing.counts.items():
            counts[name] = {taken[a]: amount for a, amount in by_action.items() if a in taken}
    start, opening = folded(0)
    places = {int(numbers[listing.node_of[number]]): end for number, end in listing.ends.items()}
    return Turns(
        chain, start, {s: end for s, end in places.items() if s >= 0}, counts, opening, met
    )
