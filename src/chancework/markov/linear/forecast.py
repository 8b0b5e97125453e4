"""About how long a sparse LU and an exact solution will take, before either is begun."""

import numpy as np

from chancework.markov.linear.dixon import independent_states
from chancework.markov.linear.ordering import is_banded
from chancework.markov.linear.system import System

# Seconds on the machine of docs/benchmarks.md.
_PER_CUBE, _PER_ENTRY_AND_BIT, _PER_STATE_AND_BIT = 1.2e-10, 3.5e-11, 5e-9
_DENSE, _MOST_ENTRIES = 0.05, 1_000_000


def dense_core(system: System) -> int:
    """The states that are left when elimination has filled the matrix in; 0 if it never does."""
    pattern = system.sparse(np.ones(len(system)), -np.ones(len(system.weights)))
    if is_banded(pattern):
        return 0
    pattern = (pattern + pattern.T).tocsr()
    while pattern.nnz < min(_DENSE * pattern.shape[0] ** 2, _MOST_ENTRIES):
        chosen = independent_states(pattern)
        removed, kept = np.flatnonzero(chosen), np.flatnonzero(~chosen)
        remaining = pattern[kept]
        pattern = remaining[:, kept] + remaining[:, removed] @ pattern[removed][:, kept]
        pattern.data[:] = 1
    return pattern.shape[0]


def factoring_seconds(core: int) -> float:
    return core**3 * _PER_CUBE


def lifting_seconds(system: System, core: int) -> float:
    """Each few bits of the solution take one pass over the factors."""
    entries = core**2 + len(system.weights)
    per_bit = entries * _PER_ENTRY_AND_BIT + len(system) * _PER_STATE_AND_BIT
    return factoring_seconds(core) + system.bits * per_bit
