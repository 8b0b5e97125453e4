from itertools import islice, product

import numpy as np
import pytest

KIND = "kind: greenberg_hastings\n"


def test_a_spark_sends_out_one_ring(study):
    solved = study(KIND + "size: 21\nstart: spark")
    counts = [solved.fact(f"excited/{step}").value for step in range(13)]
    assert counts == [1, *range(8, 88, 8), 0, 0]
    assert solved.fact("dies_out").value is True
    assert solved.fact("transient").value == 12


@pytest.mark.parametrize(("states", "excited"), [(3, 352), (4, 272), (5, 230), (8, 160)])
def test_a_broken_front_turns_for_ever(study, states, excited):
    solved = study(KIND + f"size: 32\nstart: broken front\nstates: {states}")
    names = ["dies_out", "transient", "period", "excited/15", f"excited/{15 + states * 10**12}"]
    assert [solved.fact(name).value for name in names] == [False, 15, states, excited, excited]


@pytest.mark.parametrize(("neighbourhood", "reach"), [("moore", 2), ("von_neumann", 1)])
def test_steps_agree_with_the_rule_cell_by_cell(study, neighbourhood, reach):
    keys = f"size: [6, 7]\nstart: random\nstates: 4\nthreshold: 2\nneighbourhood: {neighbourhood}"
    before, after = islice(study(KIND + keys).game.history("random"), 2)
    offsets = [(i, j) for i, j in product((-1, 0, 1), repeat=2) if abs(i) + abs(j) <= reach]
    for (row, column), state in np.ndenumerate(before):
        excited = sum(before[(row + i) % 6, (column + j) % 7] == 1 for i, j in offsets)
        assert after[row, column] == ((state + 1) % 4 if state else excited >= 2)


def test_a_written_wave_circles_a_ring(study):
    assert study(KIND + "grid: [0210000]").fact("period").value == 7


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("grid:\n- 010\n- 030", "line 4: '3' is not a state from 0 to 2"),
        ("size: 9\nstart: spark\nthreshold: 9", "8 neighbours"),
        ("size: 9", "'start'"),
    ],
)
def test_refusals(refusal, keys, words):
    assert words in refusal(KIND + keys)
