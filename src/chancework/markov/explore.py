"""The chain of the states that a step function can reach, by breadth-first search."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from flint import fmpq

from chancework.common.errors import Limit
from chancework.markov.chain import Chain, Rows

EXPLORED_STATES = Limit(3_000_000, "states in a chain that is built state by state")

State = TypeVar("State", bound=Hashable)


def explore(
    starts: Iterable[State],
    step: Callable[[State], Iterable[tuple[State, fmpq]]],
    name: Callable[[State], str] = str,
) -> Chain:
    """The chain of all states that `step` leads to. The starts come first, in their order.

    `step` gives next states with their probabilities. It may repeat a state, and gives none at an
    end.
    """
    states = list(dict.fromkeys(starts))
    numbers, rows = {state: number for number, state in enumerate(states)}, Rows()
    for state in states:  # grows while it is read
        row: dict[int, fmpq] = {}
        for following, probability in step(state):
            if probability:
                if (number := numbers.setdefault(following, len(states))) == len(states):
                    states.append(following)
                row[number] = row[number] + probability if number in row else probability
        EXPLORED_STATES.check(len(states))
        rows.add(row)
    return rows.chain(states, name)
