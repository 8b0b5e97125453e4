import json
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_matrix, csr_array, dok_array
from support import STUDIES, run

import chancework
from chancework.markov.linear import equations

MATRIX = np.array([[2 / 3, 1 / 3], [0.7, 0.3]])
NAMES = ["a", "b"]
BOARD = {"kind": "board", "squares": 40, "die": 6, "finish": "exact", "jumps": {3: 22, 37: 4}}


@pytest.mark.parametrize(
    "keys",
    [
        {"transitions": MATRIX, "states": np.array(NAMES)},
        {"transitions": MATRIX.tolist(), "states": NAMES},
        {"transitions": MATRIX.T, "states": NAMES, "transpose": True},
        {"transitions": csr_array(MATRIX), "states": NAMES},
        {"transitions": dok_array(MATRIX), "states": NAMES},
        {"transitions": coo_matrix(MATRIX[::-1, ::-1]), "states": NAMES[::-1]},
        {"transitions": pd.DataFrame(MATRIX, NAMES, NAMES), "start": pd.Series([0.5, 0.5], NAMES)},
        {"transitions": pd.DataFrame(MATRIX, columns=NAMES)},
        {"transitions": pd.DataFrame(MATRIX, NAMES, NAMES).stack()},
        {"transitions": {"a": {"a": Fraction(2, 3), "b": "1/3"}, "b": {"a": 0.7, "b": "30%"}}},
    ],
)
def test_a_matrix_as_any_python_value(keys):
    assert chancework.study(kind="chain", **keys).fact("stationary/a").value == Fraction(21, 31)


def test_an_array_is_a_matrix_numbered_from_zero():
    counts = np.array([[0, 1, 1], [1, 0, 2], [1, 1, 2]])
    loaded = chancework.study(kind="chain", transitions=counts, normalize=True)
    assert loaded.fact("step_chance/1/1/2").value == Fraction(2, 3)
    with pytest.raises(chancework.InputError, match="2 by 4 is not square"):
        chancework.study(kind="chain", transitions=np.ones((2, 4)))
    with pytest.raises(chancework.InputError, match="'inf' is neither a number"):
        chancework.study(kind="chain", transitions=np.array([[np.inf, 1], [1, 0]]))


def test_the_index_of_a_list_of_edges_is_told_as_such():
    edges = pd.DataFrame({"from": NAMES, "to": NAMES[::-1], "p": 1})
    assert (
        "left out the row numbers"
        in chancework.study(kind="chain", transitions=edges)._repr_html_()
    )


def test_the_matrices_of_a_sweep_are_numbered():
    matrices = [MATRIX, pd.DataFrame(MATRIX @ MATRIX), csr_array(np.eye(2)[::-1])]
    table = chancework.study(kind="chain", sweep={"transitions": matrices}).table("sweep")
    assert table["Member"].tolist() == [f"transitions {number}" for number in (1, 2, 3)]
    assert table["Stationary probability of state 0"].tolist() == pytest.approx(
        [21 / 31, 21 / 31, 1 / 2]
    )


def test_python_keys_may_extend_a_file():
    loaded = chancework.study(extends=STUDIES / "chutes-and-ladders.yaml", jumps=None, die=1)
    assert loaded.fact("expected_turns").value == 100


def test_tables_and_figures_are_those_of_a_build():
    loaded = chancework.study(
        kind="chain", transitions=MATRIX, title="<b>", sweep={"start": range(2)}, targets=1
    )
    shares = loaded.table("long-run")
    assert shares["Stationary probability"].tolist() == pytest.approx([21 / 31, 10 / 31])
    assert shares.attrs["grades"] == ["exact"]
    assert loaded.table("sweep")["Member"].tolist() == ["start 0", "start 1"]
    assert loaded.figure("graph")._repr_png_().startswith(b"\x89PNG")
    assert "&lt;b&gt;" in loaded._repr_html_()
    assert "21/31 = 0.677" in loaded.fact("stationary/0")._repr_html_()
    with pytest.raises(chancework.InputError, match="did you mean long-run"):
        loaded.table("longrun")


def test_each_study_keeps_its_own_grade_among_threads():
    studies = [chancework.study(**BOARD, exact=bool(number % 2)) for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        facts = list(pool.map(lambda study: study.fact("expected_turns"), studies))
    assert [fact.grade for fact in facts] == ["certified", "exact"] * 2
    assert abs(Fraction(facts[0].decimal) - facts[1].value) <= Fraction(facts[0].radius)


def test_no_exact_reaches_the_members_of_a_sweep(tmp_path):
    (path := tmp_path / "s.json").write_text(json.dumps(BOARD | {"sweep": {"die": "5..6"}}))
    written = json.loads(run("solve", path, "expected_turns", "--no-exact", "--json").stdout)
    assert [one["expected_turns"]["grade"] for one in written["sweep"].values()] == [
        "certified"
    ] * 2


def test_slow_exact_work_is_announced_and_can_be_declined(monkeypatch, capsys):
    monkeypatch.setattr(equations, "SLOW_SECONDS", 0)
    draw, size = random.Random(1), 400
    rows = {
        s: {to: draw.randint(1, 99) for to in {(s + 1) % size, *draw.sample(range(size), 3)}}
        for s in range(size)
    }
    keys = {"kind": "chain", "transitions": rows, "normalize": True}
    rough = chancework.study(**keys, exact=False).fact("stationary/0")
    assert rough.grade == "certified" and not capsys.readouterr().err
    assert float(chancework.study(**keys).fact("stationary/0")) == float(rough)
    assert capsys.readouterr().err.count("--no-exact") == 1


def test_solve_says_what_it_read_and_warns_once(tmp_path):
    (tmp_path / "t.csv").write_text("from,to,n,year\nsunny,rainy,3,2020\nrainy,suny,1,2020\n")
    text = "{kind: chain, transitions: t.csv, normalize: true, sweep: {start: [sunny, rainy]}}"
    (path := tmp_path / "s.yaml").write_text(text)
    warning, read = run("solve", path, "--json").stderr.splitlines()
    assert warning.startswith("warning: ") and "t.csv, line 3: 'suny'" in warning
    assert (
        read == "read 3 states from a list of edges; absorbing: 'suny'; left out the column 'year'"
    )
