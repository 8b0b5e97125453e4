"""Expected steps without the fundamental matrix: P is deflated by its limit J (Wielandt)."""

import math

import numpy as np
from flint import fmpq, fmpq_mat

from chancework.common.errors import Limit
from chancework.markov.absorption.analysis import Absorption

DEFLATED_STATES = Limit(400, "states for `expected_turns_deflated`")


def deflated_steps(absorption: Absorption, goal: int) -> fmpq | float:
    """1 - v (I - Q)^-1 u, where Q = P - J and J sends every state to the absorbing goal."""
    if absorption.trapped.any():
        return math.inf
    DEFLATED_STATES.check(int(absorption.transient.sum()))
    states = [*np.flatnonzero(absorption.transient).tolist(), goal]
    rows = {state: absorption.chain.row(state) for state in states}
    system = fmpq_mat(
        [[int(i == j) - rows[i].get(j, 0) + int(j == goal) for j in states] for i in states]
    )
    column = system.solve(fmpq_mat([[int(state == goal)] for state in states]))
    return 1 - sum(absorption.start.get(state, 0) * column[i, 0] for i, state in enumerate(states))
