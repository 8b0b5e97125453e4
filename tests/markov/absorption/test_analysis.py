import math

import numpy as np
import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st
from markov_examples import ONE, chain_of, encloses, ruin, small_chains, tangle

from chancework.markov.absorption.analysis import Absorption
from chancework.markov.absorption.deflation import deflated_steps
from chancework.markov.linear import equations
from chancework.markov.stationary import LongRun


@given(small_chains())
def test_hitting_agrees_with_following_the_chain_for_long(chain):
    # A target need not be absorbing.
    targets = sorted({len(chain) - 1, len(chain) // 2})
    absorption = Absorption(chain, targets, {0: ONE})
    moves = chain.matrix().toarray()
    moves[targets] = 0
    stays, power = np.eye(len(chain)), moves
    for _ in range(30):
        stays, power = stays + stays @ power, power @ power
    assert float(absorption.probability()) == pytest.approx(stays[0, targets].sum())
    assert absorption.float_probability() == pytest.approx(stays[0, targets].sum())
    assert float(absorption.hitting_probability(targets[:1])) == pytest.approx(stays[0, targets[0]])
    for state in np.flatnonzero(absorption.transient):
        visits = stays[0, state] if stays[0, state] < 1e6 else math.inf
        assert float(absorption.visits(state)) == pytest.approx(visits)
    if absorption.probability() < 1:
        assert (
            absorption.expected_steps()
            == absorption.variance()
            == absorption.float_steps()
            == math.inf
        )
        return
    mean = (stays @ moves @ stays)[0, targets].sum()
    square = 2 * (stays @ moves @ stays @ moves @ stays)[0, targets].sum() + mean
    assert float(absorption.expected_steps()) == pytest.approx(mean) == absorption.float_steps()
    assert float(absorption.variance()) == pytest.approx(square - mean**2, abs=1e-9)


@given(small_chains())
def test_deflation_gives_the_same_mean_and_the_shortest_path_is_one(chain):
    absorption = Absorption(chain, [goal := len(chain) - 1], {0: ONE})
    assert deflated_steps(absorption, goal) == absorption.expected_steps()
    moves = chain.matrix().toarray()
    possible = [n for n in range(goal + 1) if np.linalg.matrix_power(moves, n)[0, goal]]
    path = absorption.shortest_path()
    assert (path and len(path) - 1) == min(possible, default=None)
    assert not path or moves[path[:-1], path[1:]].all()


def test_a_fair_ruin_has_its_closed_forms_past_the_dense_size():
    stake, total = 123, 700
    absorption = Absorption(ruin(total), [0, total], {stake: ONE})
    rest = total - stake
    assert absorption.expected_steps() == stake * rest
    assert absorption.variance() == fmpq(stake * rest * (stake**2 + rest**2 - 2), 3)
    assert absorption.hitting_probability([total]) == fmpq(stake, total)
    assert absorption.visits(stake) == fmpq(2 * stake * rest, total)


def test_a_start_on_a_target_counts_as_reached():
    absorption = Absorption(ruin(4), [4], {4: fmpq(1, 2), 1: fmpq(1, 2)})
    assert absorption.probability() == absorption.hitting_probability([4]) == fmpq(5, 8)


def test_the_cross_check_survives_exits_below_the_least_float():
    chain = chain_of([{0: 10**400, 1: 1, 2: 3}, {}, {}])
    assert Absorption(chain, [1], {0: ONE}).float_probability() == pytest.approx(0.25)


def test_certified_answers_hold_the_exact_ones(monkeypatch):
    def answers():
        absorption = Absorption(chain := tangle(350), [350], {0: fmpq(1, 3), 9: fmpq(2, 3)})
        leaky = Absorption(chain, [200], {0: ONE})
        ring = chain_of([*map(chain.row, range(350)), {0: 1}])
        found = (
            absorption.expected_steps(),
            absorption.variance(),
            absorption.visits(77),
            leaky.probability(),
        )
        return *found, leaky.hitting_probability([200]), LongRun(ring, {0: ONE}).share(5)

    exact = answers()
    monkeypatch.setattr(equations, "EXACT_STATES", 0)
    for ball, truth in zip(answers(), exact, strict=True):
        assert isinstance(truth, fmpq)
        assert encloses(ball, truth, 90) or ball == truth == 1


@given(small_chains(), st.lists(st.integers(-3, 3), min_size=8, max_size=8))
def test_a_reward_of_either_sign_is_the_limit_of_its_partial_sums(chain, amounts):
    absorption = Absorption(chain, [goal := len(chain) - 1], {0: ONE})
    moves, earned = chain.matrix().toarray(), np.array(amounts[: goal + 1], float)
    moves[goal] = earned[goal] = 0
    totals = np.eye(len(chain))
    for _ in range(24):
        totals, moves = totals + totals @ moves, moves @ moves
    total = totals[0] @ earned
    found = float(absorption.expected_reward(dict(enumerate(map(fmpq, amounts[: goal + 1])))))
    if math.isinf(found):
        assert total * np.sign(found) > 1e3
    elif not math.isnan(found):
        assert found == pytest.approx(total, abs=1e-6)


@pytest.mark.parametrize(
    ("amounts", "total"),
    [
        ((5, 0, 0, 0), 5),
        ((5, 2, -1, 0), math.inf),
        ((5, 1, -2, 0), -math.inf),
        ((5, 1, -1, 0), math.nan),
        ((0, 1, 1, -1), math.nan),
    ],
)
def test_an_endless_total_follows_the_gain_of_each_closed_class(amounts, total):
    chain = chain_of([{1: 1, 3: 1, 4: 1}, {2: 1}, {1: 1}, {3: 1}, {}])
    found = Absorption(chain, [4], {0: ONE}).expected_reward(dict(enumerate(map(fmpq, amounts))))
    assert float(found) == pytest.approx(total, nan_ok=True)


def test_the_moments_of_a_geometric_time_are_the_ordered_bell_numbers_doubled():
    absorption = Absorption(chain_of([{0: 1, 1: 1}, {}]), [1], {0: ONE})
    assert list(map(absorption.moment, range(1, 6))) == [2, 6, 26, 150, 1082]


def test_a_state_that_the_start_never_meets_has_its_own_answers():
    absorption = Absorption(chain_of([{3: 1}, {1: 1, 3: 1}, {1: 1, 4: 1}, {}, {}]), [3], {0: ONE})
    assert list(map(absorption.steps_from, range(5))) == [1, 2, math.inf, 0, math.inf]
    assert list(map(absorption.probability_from, range(5))) == [1, 1, fmpq(1, 2), 1, 0]
