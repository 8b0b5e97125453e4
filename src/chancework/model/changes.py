"""Functions from a model to a model."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from flint import fmpq

from chancework.markov.chain import Array, Distribution, Mask, Rows
from chancework.markov.decision.process import DecisionProcess
from chancework.markov.explore import Exploration
from chancework.markov.graph import reachable
from chancework.model.model import Choices, Count, Model

Mixture = Mapping[int, fmpq]
"""Actions with their probabilities."""


def starting_from(model: Model, start: Distribution) -> Model:
    """The same game from another start, before which nothing is counted."""
    counts = {name: Count(count.by_row) for name, count in model.counts.items()}
    build = model.choices or (lambda: model.chain)
    return _like(model, build, start, model.targets, model.outcome_of, counts)


def met_under(model: Model, strategy: Array) -> Mask:
    """The nodes of a decision process that a strategy can lead to."""
    induced = _choices(model).process.induced(strategy)
    return reachable(induced, induced.mask(model.start))


def under_strategy(model: Model, strategy: Array, met: Mask) -> Model:
    """The chain of whole turns among the nodes that are `met`, with an action for each node."""
    choices = _choices(model)
    process, nodes = choices.process, np.flatnonzero(met & choices.begins_turn)
    numbers = np.full(len(process), -1, np.int32)
    numbers[nodes] = np.arange(len(nodes))

    def turn(entries: Distribution) -> tuple[dict[int, fmpq], dict[str, fmpq]]:
        """The states that come next, past any situations, and what is counted on the way."""
        following: dict[int, fmpq] = defaultdict(fmpq)
        taken, waiting = [], [(entries, fmpq(1))]
        for row, so_far in waiting:  # grows while it is read
            for node, p in row.items():
                if (state := int(numbers[node])) >= 0:
                    following[state] += so_far * p
                else:
                    taken.append((action := int(strategy[node]), so_far * p))
                    waiting.append((process.actions.row(action), so_far * p))
        return following, _amounts(model, taken)

    own = (
        dict(zip(strategy[nodes].tolist(), range(len(nodes)), strict=True)) if model.counts else {}
    )
    by_state = {
        name: {own[action]: amount for action, amount in count.by_row.items() if action in own}
        for name, count in model.counts.items()
    }
    chain = process.actions.rows_as_chain(strategy[nodes], nodes, choices.name, numbers)
    if (chain.indices < 0).any():
        rows = Rows()
        for state, action in enumerate(strategy[nodes].tolist()):
            row, amounts = turn(process.actions.row(action))
            rows.add(row)
            for name, amount in amounts.items():
                by_state[name][state] = by_state[name].get(state, 0) + amount
        chain = replace(rows.chain(nodes, choices.name), exact=chain.exact)
    start, opening = turn(model.start)
    return _like(
        model,
        lambda: chain,
        dict(start),
        [int(numbers[node]) for node in model.targets if met[node]],
        lambda state: model.outcome_at(int(nodes[state])),
        {name: Count(by_state[name], opening.get(name, fmpq(0))) for name in model.counts},
    )


def with_mixed_choices(model: Model, weights: Callable[[int], Sequence[int]]) -> Model:
    """The game in which the side that has the aim draws its options, and an opponent still chooses.

    `weights` takes the number of options, and gives the weights of the first of them.
    """
    choices = _choices(model)
    process, found, first = choices.process, Exploration(model.start), [0]
    by_row: dict[str, dict[int, fmpq]] = {name: {} for name in model.counts}

    def mixtures(node: int) -> Iterator[Mixture]:
        actions = range(*process.first[node : node + 2])
        if choices.opposed[node] or len(actions) == 1:
            yield from ({action: fmpq(1)} for action in actions)
        else:
            total = sum(shares := weights(len(actions)))
            yield {action: fmpq(w, total) for action, w in zip(actions, shares, strict=False) if w}

    for node in found:
        for mixture in mixtures(node):
            for name, amount in _amounts(model, list(mixture.items())).items():
                by_row[name][len(found.rows.totals)] = amount
            rows = ((process.actions.row(action), share) for action, share in mixture.items())
            found.add((to, share * p) for row, share in rows for to, p in row.items())
        first.append(len(found.rows.totals))
    nodes = np.array(found.states)
    actions = replace(found.rows.chain(range(first[-1])), exact=process.actions.exact)
    left = replace(
        choices,
        process=DecisionProcess(np.array(first), actions),
        begins_turn=choices.begins_turn[nodes],
        opposed=choices.opposed[nodes],
        name=lambda node: choices.name(int(nodes[node])),
        options=lambda node: choices.options(int(nodes[node])),
    )
    return without_idle_choices(
        _like(
            model,
            left,
            {found.numbers[node]: p for node, p in model.start.items()},
            [found.numbers[node] for node in model.targets if node in found.numbers],
            lambda node: model.outcome_at(int(nodes[node])),
            {name: Count(amounts) for name, amounts in by_row.items()},
        )
    )


def without_idle_choices(model: Model) -> Model:
    """A decision process in which nobody has anything to choose is a chain."""
    process = _choices(model).process
    if process.has_choice.any():
        return model
    return under_strategy(model, process.first[:-1], np.ones(len(process), bool))


def _like(model: Model, *changed: Any) -> Model:
    """It is a plain model, as a kind's quicker ways need not hold for it."""
    return Model(*changed, model.names, model.stops, model.aim, model.meaningless)  # type: ignore[call-arg]


def _choices(model: Model) -> Choices:
    assert model.choices is not None
    return model.choices


def _amounts(model: Model, taken: Sequence[tuple[int, fmpq]]) -> dict[str, fmpq]:
    """The mean of each count that these actions add to, given the probability of each."""
    amounts: dict[str, fmpq] = defaultdict(fmpq)
    for name, count in model.counts.items():
        for action, probability in taken:
            if action in count.by_row:
                amounts[name] += probability * count.by_row[action]
    return amounts
