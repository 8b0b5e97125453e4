import math
from collections import Counter
from fractions import Fraction

import pytest
from flint import arb, fmpq

from chancework.kinds.processes import walk_law
from chancework.kinds.processes.walk_law import DistanceLaw


@pytest.mark.parametrize("dimensions", [1, 2, 3])
@pytest.mark.parametrize("steps", [1, 2, 7])
def test_the_law_counts_every_path(dimensions, steps):
    paths = Counter([(0,) * dimensions])
    for _ in range(steps):
        paths, earlier = Counter(), paths
        for place, count in earlier.items():
            for axis in range(dimensions):
                for move in (-1, 1):
                    paths[(*place[:axis], place[axis] + move, *place[axis + 1 :])] += count
    expected = Counter()
    for place, count in paths.items():
        expected[sum(x * x for x in place)] += count
    law = DistanceLaw(dimensions, steps)
    assert dict(zip(law.squares, law.weights, strict=True)) == expected


@pytest.mark.parametrize("deviations", [3, 8.5])
@pytest.mark.parametrize(("dimensions", "steps"), [(1, 201), (2, 100), (3, 40)])
def test_balls_hold_the_exact_answers(fine_balls, monkeypatch, dimensions, steps, deviations):
    exact = DistanceLaw(dimensions, steps)
    monkeypatch.setitem(walk_law.EXACT_STEPS, dimensions, 0)
    monkeypatch.setattr(walk_law, "DEVIATIONS", deviations)
    bounded = DistanceLaw(dimensions, steps)
    assert bounded.mean().contains(arb(exact.mean()))
    assert (bounded.mean().rad() < 1e-9) == (deviations > 8)
    for radius in (fmpq(1), fmpq(15, 2), fmpq(30)):
        assert bounded.within(radius).contains(arb(exact.within(radius)))


def test_a_thousand_steps_are_close_to_maxwells_law(study):
    solved = study("kind: random_walk\nsteps: 1000")
    # From a Fourier transform of the whole lattice.
    assert float(solved.fact("mean_distance")) == pytest.approx(29.136074960725, abs=1e-8)
    assert float(solved.fact("largest_gap")) == pytest.approx(0.002842157524)
    assert float(solved.fact("limit_mean")) == pytest.approx(math.sqrt(8000 / 3 / math.pi))
    assert float(solved.fact("simulated_distance")) == pytest.approx(29.136, abs=0.15)
    for name, margin in (("limit_within/30", 0.003), ("simulated_within/30", 0.006)):
        assert abs(float(solved.fact(name)) - float(solved.fact("within/30"))) < margin


def test_the_chance_of_return_in_the_plane(study):
    solved = study("kind: random_walk\nsteps: 20\ndimensions: 2")
    assert solved.fact("within/0").value == Fraction(math.comb(20, 10), 2**20) ** 2


def test_refusals(refusal):
    assert "limit is 3" in refusal("kind: random_walk\nsteps: 9\ndimensions: 4")
    assert "negative" in refusal("kind: random_walk\nsteps: 9", fact="within/-1")
    assert "limit is 5,000" in refusal("kind: random_walk\nsteps: 1e6", fact="mean_distance")
