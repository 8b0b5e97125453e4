"""The whole fundamental matrix (I - A)⁻¹ of a sparse A, exactly, by Gauss-Jordan elimination.

It folds runs of steps into one, such as the rolls of a turn.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

from flint import fmpq

from chancework.common.errors import WorkLimit
from chancework.markov.explore import State

RUN_WORK = WorkLimit(1_000_000, "listing the turns of a board with `roll_again`")  # terms added


def fundamental_matrix(
    starts: Iterable[State], go_on: Callable[[State], Iterable[tuple[State, fmpq]]]
) -> dict[State, dict[State, fmpq]]:
    """For a run from each state, the expected number of times that it is on each state.

    `go_on` gives the steps that continue a run, whose probabilities sum to less than 1. States are
    eliminated in the order given, which is quick if most steps lead to earlier ones.
    """
    states = list(starts)
    visits = {state: {state: fmpq(1)} for state in states}
    unsettled: dict[State, dict[State, fmpq]] = defaultdict(dict)
    leading_to: dict[State, dict[State, None]] = defaultdict(dict)
    for state in states:  # grows while it is read
        for following, probability in go_on(state):
            _add(unsettled[state], {following: probability}, fmpq(1))
            leading_to[following][state] = None
            if following not in visits:
                visits[following] = {following: fmpq(1)}
                states.append(following)
    work = 0
    for state in states:
        done, onward = visits[state], unsettled[state]
        if loop := onward.pop(state, None):
            for terms in (done, onward):
                terms.update({other: term / (1 - loop) for other, term in terms.items()})
        for earlier in leading_to.pop(state, {}):
            if earlier != state:
                work = RUN_WORK.check(work + len(done) + len(onward))
                probability = unsettled[earlier].pop(state)
                _add(visits[earlier], done, probability)
                _add(unsettled[earlier], onward, probability)
                for following in onward:
                    leading_to[following][earlier] = None
    return visits


def _add(total: dict[State, fmpq], terms: dict[State, fmpq], factor: fmpq) -> None:
    for state, term in terms.items():
        total[state] = total.get(state, 0) + factor * term
