import numpy as np
import pytest
from hypothesis import given
from markov_examples import ONE, small_chains

from chancework.markov.stationary import LongRun


@given(small_chains())
def test_long_run_shares_are_the_limit_of_the_lazy_chain(chain):
    lazy = (chain.matrix().toarray() + np.eye(len(chain))) / 2
    shares = list(map(LongRun(chain, {0: ONE}).share, range(len(chain))))
    assert sum(shares) == 1
    assert list(map(float, shares)) == pytest.approx(np.linalg.matrix_power(lazy, 2**22)[0])
    reward = {state: ONE * (state - 2) for state in range(len(chain))}
    assert LongRun(chain, {0: ONE}).mean_reward(reward) == sum(
        shares[s] * r for s, r in reward.items()
    )
