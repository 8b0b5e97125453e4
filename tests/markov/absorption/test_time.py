import math
from itertools import groupby, pairwise

import numpy as np
import pytest
from flint import arb, fmpq
from hypothesis import given
from hypothesis import strategies as st
from markov_examples import (
    ONE,
    chain_of,
    distributions,
    encloses,
    ladder,
    ruin,
    small_chains,
    tangle,
)

from chancework.common.errors import Limit, TooLarge
from chancework.markov import transient
from chancework.markov.absorption import horizon
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.absorption.time import PEAK_HORIZON, AbsorptionTime
from chancework.markov.transient import RewardSeries, TransientDistribution

HALF = fmpq(1, 2)


def length_of(chain, start=0):
    return AbsorptionTime(Absorption(chain, [len(chain) - 1], {start: ONE}))


def with_law(*weights):
    """A game of one move to a place on a conveyor, whose lengths 2, 3, ... have these weights."""
    size = len(weights)
    first = {size - i: weight for i, weight in enumerate(weights)}
    return length_of(chain_of([first, *({s + 1: 1} for s in range(1, size + 1)), {}]))


@pytest.fixture
def floats_only(monkeypatch):
    monkeypatch.setattr(transient, "EXACT_WORK", 0)
    monkeypatch.setattr(transient, "PRECISE_WORK", 0)


@pytest.mark.parametrize("library_moves", [0, 10**9])
@given(chain=small_chains())
def test_every_arithmetic_holds_the_true_mean(chain, library_moves):
    start = {0: fmpq(1, 3), 1: fmpq(2, 3)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(transient, "LIBRARY_MOVES", library_moves)
        series = RewardSeries(TransientDistribution(chain, start), np.arange(len(chain)), 7)
        for step, where in enumerate(distributions(chain, start, 12)):
            truth = sum(state * chance for state, chance in where.items()) / 7
            assert series[step] == truth
            for bits, known in (
                (transient.FLOAT, 44),
                (transient.WIDE, 44),
                (transient.PRECISE, 240),
            ):
                assert encloses(series.precise(step, bits), truth, known)


@given(small_chains(5), st.sampled_from([0, 0, fmpq(1, 10), fmpq(1, 3), 1]))
def test_quantiles_mode_and_peaks_agree_with_the_listed_chances(chain, at_once):
    start = {0: ONE - at_once, (goal := len(chain) - 1): ONE * at_once}
    length = Absorption(chain, [goal], start).time
    ever = length.absorption.probability()
    by = [where.get(goal, fmpq(0)) for where in distributions(chain, start, 300)]
    on = [by[0], *(later - earlier for earlier, later in pairwise(by))]
    assert [(length.pmf(n), length.cdf(n)) for n in range(20)] == list(
        zip(on, by[:20], strict=False)
    )
    assert length.minimum == next((n for n, chance in enumerate(on) if chance), None)
    if ever - by[-1] > PEAK_HORIZON * ever / 100:
        return
    for share in (fmpq(1, 10), HALF, fmpq(9, 10)):
        assert length.quantile(share) == next((n for n, p in enumerate(by) if p >= share), None)
    assert length.mode() == (on.index(max(on)) if ever else None)
    if at_once:
        return
    runs = [next(run) for _, run in groupby(range(len(on)), on.__getitem__)]
    peaks = [b for a, b, c in zip(runs, runs[1:], runs[2:], strict=False) if on[a] < on[b] > on[c]]
    found = length.peaks()
    assert found == peaks[: len(found)]
    assert all(ever - by[missed] < PEAK_HORIZON for missed in peaks[len(found) :])


def test_ties_and_plateaus_go_to_the_first_length():
    length = with_law(1, 3, 3, 1, 3, 2, 2, 3, 6, 6)
    assert (length.mode(), length.peaks(), length.quantile(HALF)) == (10, [3, 6, 10], 8)


def test_chances_that_differ_past_floating_point_are_told_apart():
    length = with_law(10**40, 10**40 + 1)
    assert (length.mode(), length.peaks(), length.quantile(HALF)) == (3, [3], 3)


def test_a_share_that_is_only_approached_has_no_quantile():
    assert length_of(chain_of([{0: 1, 1: 1, 2: 1}, {}, {}])).quantile(HALF) is None
    assert length_of(chain_of([{1: 1, 2: 1}, {}, {}])).quantile(HALF) == 1


def test_impossible_lengths_are_exactly_zero_in_floating_point(floats_only):
    length = AbsorptionTime(Absorption(ruin(10), [0, 10], {5: ONE}))
    assert length.pmf(1000) == length.cdf(4) == 0
    assert isinstance(length.pmf(1001), arb)
    assert length.peaks()[:4] == [5, 7, 9, 11]
    with pytest.raises(TooLarge, match="too close"):
        length.mode()  # 7 and 9 tie, which floats cannot prove


@pytest.mark.skipif(np.finfo(np.longdouble).minexp > -2000, reason="no wide floats")
def test_chances_below_the_least_float_keep_their_order(floats_only):
    # The wait for the 500th success at 1/7 is negative binomial.
    length = length_of(chain_of([*({s: 6, s + 1: 1} for s in range(500)), {}]))
    assert encloses(length.pmf(501), 500 * fmpq(6, 7) * fmpq(1, 7) ** 500, 35)
    assert encloses(length.cdf(500), fmpq(1, 7) ** 500, 35)
    assert length.quantile(HALF) == 3498


def test_the_peak_of_a_long_wait_is_found_through_underflow(floats_only):
    length = length_of(chain_of([*({s: 10, s + 1: 3} for s in range(600)), {}]))
    assert length.peaks() == [length.mode()] == [1 + 599 * 13 // 3]


@pytest.mark.parametrize("mean", [10**4, 10**12, 10**60])
def test_a_geometric_wait_of_any_length_has_its_median(fine_balls, mean):
    length = length_of(chain_of([{0: mean - 1, 1: 1}, {}]))
    median = (arb(HALF).log() / arb(fmpq(-1, mean)).log1p()).ceil().unique_fmpz()
    assert (length.quantile(HALF), length.mode(), length.peaks()) == (median, 1, [1])


@pytest.mark.parametrize("trap", [0, 1])
@pytest.mark.parametrize("float_mean", [0, 10**6])
@pytest.mark.parametrize("seed", range(3))
def test_the_tail_gives_what_following_every_step_gives(monkeypatch, seed, float_mean, trap):
    # State 0 is left for good, and more quickly than the rest.
    core = tangle(12, seed=seed)
    rows = [{to + 1: p for to, p in core.row(state).items()} for state in range(12)]
    exit_row = {1: 400, 14: trap, 15: 40}
    chain = chain_of([{0: 1, 1: 1}, *rows, exit_row, {}, {}])

    def answers():
        length = length_of(chain)
        return length.quantile(HALF), length.quantile(fmpq(9, 10)), length.mode(), length.peaks()

    monkeypatch.setattr(horizon, "QUICK_WORK", 10**12)
    followed = answers()
    monkeypatch.setattr(horizon, "QUICK_WORK", 0)
    monkeypatch.setattr(horizon, "FLOAT_MEAN", float_mean)
    monkeypatch.setattr(horizon.Horizon, "beyond", None)
    assert answers() == followed


def test_a_run_of_sixty_heads_has_its_median_and_mode():
    length = length_of(ladder(60))
    assert length.quantile(HALF) == pytest.approx(math.log(2) * 2**61, rel=1e-12)
    assert (length.mode(), length.peaks()) == (60, [60])


def test_a_search_out_of_reach_is_refused_before_it_is_made(monkeypatch):
    monkeypatch.setattr(horizon, "SEARCH_WORK", Limit(10**8, "work"))
    length = AbsorptionTime(Absorption(ruin(600), [0, 600], {300: ONE}))
    for ask in (lambda: length.quantile(HALF), length.mode, length.peaks):
        with pytest.raises(TooLarge, match="about 9e\\+04 turns"):
            ask()
    with pytest.raises(TooLarge, match="one by one"):
        length.cdf(10**9)
