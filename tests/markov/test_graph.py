import math

import numpy as np
import pytest
from hypothesis import given
from markov_examples import small_chains

from chancework.markov import graph


def fewest_steps(chain, stop=None):
    """Between all pairs, by relaxing every way through every state."""
    steps = np.full((len(chain),) * 2, np.inf)
    steps[chain.sources, chain.indices] = 1
    if stop is not None:
        steps[stop] = np.inf
    np.fill_diagonal(steps, 0)
    for via in range(len(chain)):
        steps = np.minimum(steps, steps[:, [via]] + steps[[via]])
    return steps


@pytest.mark.parametrize("library_moves", [0, 10**9])
@given(chain=small_chains())
def test_distances_are_the_fewest_steps(chain, library_moves):
    origins, stop = chain.mask([0, len(chain) // 2]), chain.mask([1])
    free, stopped = fewest_steps(chain, None), fewest_steps(chain, stop)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(graph, "LIBRARY_MOVES", library_moves)
        for backward, table, cut in ((False, free, stopped), (True, free.T, stopped.T)):
            truth = np.nan_to_num(table[origins].min(axis=0), posinf=-1)
            assert (graph.distances(chain, origins, backward=backward) == truth).all()
            reached = graph.reachable(chain, origins, stop=stop, backward=backward)
            assert (reached == np.isfinite(cut[origins]).any(axis=0)).all()


@given(small_chains())
def test_classes_recurrence_and_periods_follow_their_definitions(chain):
    reaches = np.isfinite(fewest_steps(chain))
    groups = sorted({tuple(np.flatnonzero(row)) for row in reaches & reaches.T})
    assert list(map(tuple, graph.communicating_classes(chain))) == groups
    recurrent = graph.recurrent(chain)
    assert (recurrent == (reaches <= reaches.T).all(axis=1)).all()
    moves = chain.matrix().toarray()
    for members in graph.communicating_classes(chain, recurrent):
        home = members[0]
        returns = [n for n in range(1, 30) if np.linalg.matrix_power(moves, n)[home, home]]
        assert graph.periods(chain, [home])[0] == math.gcd(*returns)
