"""A sweep over the length of a run compares each member at its own end."""

import json
from fractions import Fraction

import pytest
from support import run

DILEMMA = """kind: dilemma
payoffs: {reward: 3, sucker: 1, temptation: 5, punishment: 2}
strategies: {C: {opens: 1, after: [1, 1, 1, 1]}, D: {opens: 0, after: [0, 0, 0, 0]}}
"""


def swept(tmp_path, text):
    (tmp_path / "study.yaml").write_text(text)
    return list(
        json.loads(run("solve", tmp_path / "study.yaml", "--json").stdout)["sweep"].values()
    )


@pytest.mark.parametrize(
    ("text", "name", "values"),
    [
        ("kind: large_numbers\nsweep: {tosses: [2, 10]}", "final_stray", ["1/2", "193/256"]),
        ("kind: brownian\nsweep: {steps: [2, 10]}", "final_square", ["4", "20"]),
        (DILEMMA + "sweep: {generations: [1]}", "final_payoff", ["314/121"]),
    ],
)
def test_exact_ends(tmp_path, text, name, values):
    found = [Fraction(member[name]["value"]) for member in swept(tmp_path, text)]
    assert found == list(map(Fraction, values))


def test_each_cooling_has_its_own_chance(tmp_path, study):
    members = swept(tmp_path, "kind: annealing\nsteps: 5\nruns: 30\nsweep: {steps: [1, 40]}")
    alone = study("kind: annealing")
    assert [member["final_success"]["decimal"] for member in members] == [
        alone.fact(f"success_chance/{steps}").decimal for steps in (1, 40)
    ]
