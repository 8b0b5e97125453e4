import numpy as np
import pytest
from flint import fmpq
from markov_examples import ONE, chain_of, tangle

from chancework.common.errors import Limit, TooLarge
from chancework.markov import explore as exploring
from chancework.markov.chain import Chain
from chancework.markov.explore import explore


@pytest.mark.parametrize("heaviest", [6, 10**5000], ids=["short", "long"])
def test_a_stored_chain_loses_nothing(tmp_path, heaviest):
    chain = tangle(4, heaviest)
    np.savez(tmp_path / "chain.npz", **chain.to_arrays())
    with np.load(tmp_path / "chain.npz") as arrays:
        restored = Chain.from_arrays(arrays)
    assert [restored.row(state) for state in range(5)] == [chain.row(state) for state in range(5)]


def test_exploring_merges_repeated_moves_and_ends_where_there_are_none():
    def step(heads):
        tosses = [(heads + 1, fmpq(1, 2)), (0, fmpq(1, 4)), (0, fmpq(1, 4)), (9, fmpq(0))]
        return tosses if heads < 2 else []

    chain, truth = explore([0], step), chain_of([{0: 1, 1: 1}, {0: 1, 2: 1}, {}])
    assert chain.index == {"0": 0, "1": 1, "2": 2}
    assert list(map(chain.row, range(3))) == list(map(truth.row, range(3)))


def test_an_endless_exploration_and_a_short_row_are_refused(monkeypatch):
    monkeypatch.setattr(exploring, "EXPLORED_STATES", Limit(50, "states"))
    with pytest.raises(TooLarge):
        explore([0], lambda state: [(state + 1, ONE)])
    with pytest.raises(ValueError, match="not a distribution"):
        Chain.from_rows(["a"], [{0: fmpq(1, 2)}])


def test_one_long_denominator_leaves_the_other_rows_in_machine_words():
    long = 10**40
    chain = chain_of([{0: 1, 1: 2}, {1: long - 1, 2: 1}, {0: 3, 2: 4}])
    assert (chain.weights.words.dtype, chain.indices.dtype) == (np.int8, np.int32)
    assert chain.weights[[0, 1, 4, 5]].dtype == np.int64
    assert chain.weights[:].tolist() == [1, 2, long - 1, 1, 3, 4]
    assert chain.row(1) == {1: 1 - fmpq(1, long), 2: fmpq(1, long)}
    assert chain.probabilities.tolist() == [1 / 3, 2 / 3, 1.0, 1e-40, 3 / 7, 4 / 7]


@pytest.mark.parametrize("total", [127, 128, 2**15, 2**31, 2**53 - 1, 2**53, 2**63])
def test_no_width_of_word_loses_a_weight(total):
    assert chain_of([{0: total - 1, 1: 1}, {}]).row(0)[0] == fmpq(total - 1, total)


def test_a_name_is_made_only_when_it_is_asked_for():
    named = []
    chain = explore([0], lambda n: [(n + 1, ONE)] * (n < 9), lambda n: named.append(n) or f"#{n}")
    assert (chain.name(4), named) == ("#4", [4])
