import math

import numpy as np
import pytest

KIND = "kind: annealing\n"


def function(x, a, b):
    angle = np.pi * x
    return a * x * x + np.cos(angle) - b * np.sin(2 * angle) + np.cos(3 * angle) * np.sin(angle)


@pytest.mark.parametrize(
    ("a", "b", "low"), [(0.2, 0.1, -5), (1, 1, -5), (0.1, 1, -5), (-1, 0.5, 0), (30, 0.5, -5)]
)
def test_the_minima_are_those_of_a_fine_grid(study, a, b, low):
    solved = study(KIND + f"a: {a}\nb: {b}\ninterval: [{low}, 5]")
    x = np.linspace(low, 5, 200_001)
    y = function(x, a, b)
    assert float(solved.fact("minimum")) == pytest.approx(y.min())
    assert float(solved.fact("minimum_at")) == pytest.approx(x[y.argmin()], abs=1e-4)
    assert float(solved.fact("minimum").radius) < 1e-25
    assert solved.fact("local_minima").value == ((y[1:-1] < y[2:]) & (y[1:-1] < y[:-2])).sum()


def test_tied_minima_all_count(study):
    one, three = (
        study(KIND + f"a: 0\ninterval: [0, {end}]\npoints: {100 * end}") for end in (2, 6)
    )
    assert three.fact("minimum_at").reason
    shares = [float(solved.fact("success_chance/0")) for solved in (one, three)]
    assert shares[0] == pytest.approx(shares[1], abs=0.01)


def test_a_flat_turn_spoils_only_the_count(study):
    solved = study(KIND + "a: 0\nb: -1\ninterval: [-1, 1]")
    assert "too flat" in solved.fact("local_minima").reason
    least = function(np.linspace(-1, 1, 100_001), 0, -1).min()
    assert float(solved.fact("minimum")) == pytest.approx(least)


def test_success_is_a_product_of_metropolis_matrices(study):
    solved = study(KIND + "interval: [-1, 0]\npoints: 5\nstride: 1/2\nhot: 4\ncold: 1")
    y, chances = function(np.linspace(-1, 0, 5), 0.2, 0.1), np.full(5, 0.2)
    for temperature in (4, 2, 1):
        matrix = np.zeros((5, 5))
        for i, j in np.ndindex(5, 5):
            if 0 < abs(i - j) <= 2:
                matrix[i, j] = min(1, math.exp((y[i] - y[j]) / temperature)) / 4
        chances = chances @ (matrix + np.diag(1 - matrix.sum(axis=1)))
    # The deepest valley runs from about -0.96 to -0.31.
    assert float(solved.fact("success_chance/3")) == pytest.approx(chances[1:3].sum())


def test_the_simulation_agrees_and_cooling_beats_descent(study):
    solved = study(KIND + "runs: 40000")
    names = ("success_chance", "simulated_success", "descent_chance")
    success, simulated, descent = (float(solved.fact(f"{name}/300")) for name in names)
    assert simulated == pytest.approx(success, abs=0.008)
    assert descent < success - 0.05


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("interval: [1, 1]", "first end"),
        ("interval: [0, 1e6]", "limit is 200"),
        ("cold: 3", "nothing cools"),
        ("stride: 0.001", "reaches no other point"),
        ("stride: 1e9", "too much work for an annealing"),
        ("a: 1e400", "too many digits"),
    ],
)
def test_refusals(refusal, keys, words):
    assert words in refusal(KIND + keys)
