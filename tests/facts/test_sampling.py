import numpy as np

from chancework.facts.sampling import lasting_bytes, lasting_shuffle


def test_a_seed_gives_the_starts_that_it_gave_in_the_first_release():
    assert lasting_bytes(1, "grid", 5, 12).tolist() == [0, 2, 4, 2, 2, 1, 2, 4, 3, 1, 1, 0]
    assert lasting_shuffle(1, "grid", np.arange(9)).tolist() == [5, 0, 2, 7, 4, 1, 6, 8, 3]


def test_bytes_are_uniform_where_half_are_rejected():
    counts = np.bincount(lasting_bytes(1, "grid", 129, 129_000))
    assert len(counts) == 129 and 850 < counts.min() <= counts.max() < 1_150
