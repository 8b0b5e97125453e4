import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import fmpq

from chancework.facts.sampling import generator
from chancework.kinds.processes.voter.simulation import Run, random_sweeps
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.explore import explore
from chancework.markov.transient import RewardSeries, TransientDistribution

GRIDS = [["AB"], ["AB", "BC"], ["ABACB"], ["A", "B", "B"], ["ABB", "CBA"], ["AB", "BB", "BA"]]


def voter(rows):
    return f"kind: voter\ngrid: [{', '.join(rows)}]"


def pairs(height, width):
    for row, column, (down, right) in product(
        range(height), range(width), [(0, 1), (1, 0), (0, -1), (-1, 0)]
    ):
        yield row * width + column, (row + down) % height * width + (column + right) % width


def whole_chain(rows):
    """Every colouring is a state, with no use of symmetry or conditioning."""
    copies = list(pairs(len(rows), len(rows[0])))

    def step(cells):
        for cell, neighbour in copies:
            yield cells[:cell] + cells[neighbour] + cells[cell + 1 :], fmpq(1, len(copies))

    return explore(["".join(rows)], step), copies


@pytest.mark.parametrize("rows", GRIDS)
def test_agrees_with_the_chain_of_all_colourings(study, rows):
    chain, copies = whole_chain(rows)
    ends = {name[0]: state for name, state in chain.index.items() if len(set(name)) == 1}
    absorption, solved = Absorption(chain, ends.values(), {0: fmpq(1)}), study(voter(rows))
    assert str(solved.fact("expected_steps")) == str(absorption.expected_steps())
    for opinion, state in ends.items():
        assert str(solved.fact(f"win_chance/{opinion}")) == str(
            absorption.hitting_probability([state])
        )
    differ = np.array([sum(name[a] != name[b] for a, b in copies) for name in chain.index])
    series = RewardSeries(TransientDistribution(chain, {0: fmpq(1)}), differ, len(copies))
    for sweeps in (3, 0, 1):
        expected = float(series[sweeps * len(copies) // 4])
        assert float(solved.fact(f"disagreement/{sweeps}")) == pytest.approx(expected)


def test_one_dissenter_among_nine(study):
    solved = study(voter(["ABB", "BBB", "BBB"]))
    assert solved.fact("expected_steps").value == Fraction(367611861, 15429848)


def test_a_block_on_a_ring_is_a_gamblers_ruin(study):
    # The block's length moves with chance 1/40 a step, and needs 15 * 25 moves.
    assert study(voter(["A" * 15 + "B" * 25])).fact("expected_steps").value == 40 * 15 * 25


def test_sixteen_cells_are_exact_and_the_simulation_agrees(study, monkeypatch):
    monkeypatch.setattr("chancework.kinds.processes.voter.simulation.MOST_RUNS", 3000)
    solved = study(voter(["AABB", "AABB", "CCAB", "BBBB"]))
    assert solved.fact("expected_steps").grade == "exact"
    for exact, simulated in (
        ("expected_steps", "simulated_steps"),
        ("win_chance/C", "simulated_wins/C"),
    ):
        low, high = map(float, solved.fact(simulated).ci95)
        assert abs(float(solved.fact(exact)) - (low + high) / 2) < high - low


def test_simulated_steps_are_counted_singly(study):
    assert float(study(voter(["AB"])).fact("simulated_steps")) == pytest.approx(2, abs=0.04)


def test_a_larger_grid_is_simulated(study, monkeypatch):
    monkeypatch.setattr("chancework.kinds.processes.voter.simulation.STEPS_IN_ALL", 100_000)
    solved = study("kind: voter\nsize: 5x6\nopinions: {no: 30%, yes: 0.7}")
    assert solved.fact("expected_steps").grade == "simulated"
    assert solved.fact("win_chance/no").value == Fraction(3, 10)


def test_a_run_copies_neighbours_evenly():
    sweeps = random_sweeps((3, 4), generator(1, "test"))
    drawn = [pair for _ in range(2000) for pair in zip(*next(sweeps), strict=True)]
    assert set(drawn) == set(pairs(3, 4))
    assert all(abs(drawn.count(pair) - 500) < 4 * math.sqrt(500) for pair in set(drawn))


def test_a_large_run_follows_the_expected_disagreement(study):
    game = study("kind: voter\nsize: 100\nopinions: [A, B, C]").game
    grid = Run(game.grid, generator(1, "test")).advance_to(10)
    differ = (grid != np.roll(grid, 1, 0)).mean()
    assert differ == pytest.approx(float(game.fact("disagreement/10")), abs=0.025)


def test_a_run_does_not_depend_on_the_order_of_questions(study):
    text = "kind: voter\nsize: 20\nopinions: [A, B]"
    forward, backward = study(text), study(text)
    names = [f"run_cells/{sweeps}/A" for sweeps in (0, 5, 90)]
    assert [forward.fact(n) for n in names] == [backward.fact(n) for n in names[::-1]][::-1]


@pytest.mark.parametrize(
    "grid", ["[[no, 010], [010, 010]]", '["no 010", "010, 010"]', "|\n  no 010\n  010 010"]
)
def test_rows_as_people_write_them(study, grid):
    assert study(f"kind: voter\ngrid: {grid}").fact("win_chance/010").value == Fraction(3, 4)


def test_a_size_replaces_an_inherited_grid(study):
    text = "extends: base.yaml\nsize: [2, 3]\nopinions: [x, y, z]"
    solved = study(text, {"base.yaml": voter(["AB"])})
    assert solved.fact("win_chance/z").value == Fraction(1, 3)


@pytest.mark.parametrize(
    ("keys", "fact", "words"),
    [
        ("grid:\n- AB\n- ABB", None, "line 4: grid: row 2 has length 3"),
        ("grid: []", None, "no cells"),
        ("grid: {A: B}", None, "list of rows"),
        ("size: 4", None, "'opinions'"),
        ("grid: AB\nsize: 4", None, "not both"),
        ("size: 2000\nopinions: [A, B]", None, "too many cells"),
        ("size: 4\nopinions: {A: 1/2, B: 1/3}", None, "not to 1"),
        ("size: 4\nopinions: [A, A]", None, "twice"),
        ("grid: AB", "win_chance/C", "known are A, B"),
        ("size: 200\nopinions: [A, B]", "expected_steps", "work for a simulation"),
        ("size: 200\nopinions: [A, B]", "run_cells/99999/A", "work for a simulation"),
    ],
)
def test_refusals(refusal, keys, fact, words):
    assert words in refusal(f"kind: voter\n{keys}", fact=fact)
