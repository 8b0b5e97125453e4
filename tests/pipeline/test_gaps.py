"""A member of a sweep that lacks a fact, or passes a limit, gets a gap and its reason."""

import json

import pandas as pd
import pytest
from support import STUDIES, run

from chancework.common.errors import InputWarning
from chancework.pipeline.exhibits import store_tables
from chancework.pipeline.matrix import store_matrix
from chancework.pipeline.solve import store_facts

BOARD = "kind: board\ndie: 2\nfinish: overshoot\nsquares: "
MEMBERS = {
    "0-huge": BOARD + "1000000000000",
    "1-weather": "kind: chain\ntransitions: {dry: {wet: 1}, wet: {dry: 1/2, wet: 1/2}}",
    "2-health": "kind: chain\ntransitions: {well: {ill: 1}, ill: {well: 1}}",
    "3-board": BOARD + "2",
}


@pytest.fixture
def sweep(tmp_path):
    (tmp_path / "members").mkdir()
    for name, text in MEMBERS.items():
        (tmp_path / "members" / f"{name}.yaml").write_text(text)
    path = tmp_path / "sweep.yaml"
    path.write_text(
        "sweep: {extends: members}\nshow: {facts: [stationary/ill, average_position/1]}"
    )
    return path


def test_solve(sweep):
    found = json.loads(run("solve", sweep, "stationary/ill", "average_position/1", "--json").stdout)
    facts = [list(member.values()) for member in found["sweep"].values()]
    values = [[fact["value"] for fact in member] for member in facts]
    assert values == [[None, None], [None, None], ["1/2", None], [None, "3/2"]]
    assert all(fact["value"] or fact["reason"] for member in facts for fact in member)
    assert "the limit is" in run("solve", sweep).stdout


def test_a_limit_that_one_fact_passes():
    done = run("solve", STUDIES / "random-ladder.yaml", "tossed_rungs_needed")
    assert done.exit_code == 0 and done.stdout.count("the limit is 9") == 2


def test_the_table(sweep):
    store_matrix(sweep, folder := sweep.parent / "out")
    store_facts(folder)
    store_tables(folder)
    table = pd.read_csv(folder / "tables/sweep.csv", index_col=0)
    assert table["average position 1"].dropna().to_dict() == {"3-board": 1.5}
    reasons = table["Reason for a gap"]
    assert "the limit is" in reasons["0-huge"] and "ill" in reasons["1-weather"]


def test_a_fact_that_no_member_knows_is_an_error(sweep):
    done = run("solve", sweep, "expected_tunes")
    assert done.exit_code == 2 and "unknown fact" in done.stderr
    sweep.write_text("sweep: {extends: members}\nshow: {facts: [expected_tunes]}")
    assert "sweep.yaml, line 2: unknown fact" in run("solve", sweep).stderr


@pytest.fixture
def matrices(tmp_path):
    (folder := tmp_path / "matrices").mkdir()
    (folder / "1.csv").write_text(",a,b\na,0.5,0.05\nb,1,0")
    (folder / "2.csv").write_text(",a,b\na,0.5,0.5\nb,1,0")
    (folder / "3.tra").write_text("2 2\n0 1 1\n1 0 1")
    pd.DataFrame([[0, 1], [1, 0]], [*"ab"], [*"ab"]).to_excel(folder / "4.xlsx")
    (folder / "~$4.xlsx").write_text("open in Excel")
    path = tmp_path / "sweep.yaml"
    path.write_text(
        "kind: chain\nstart: a\nsweep: {transitions: matrices}\nshow: {facts: [stationary/a]}"
    )
    return path


def test_a_member_with_a_fault_gets_a_gap_and_a_warning(matrices):
    done = run("solve", matrices, "stationary/a", "--json")
    facts = [member["stationary/a"] for member in json.loads(done.stdout)["sweep"].values()]
    assert [fact["value"] for fact in facts] == [None, "2/3", None, "1/2"]
    assert "1.csv, line 2" in facts[0]["reason"] and "no state 'a'" in facts[2]["reason"]
    assert done.stderr.count("warning") == 1 and "1.csv, line 2" in done.stderr


def test_the_table_gives_the_place_of_a_fault(matrices):
    with pytest.warns(InputWarning, match="gets a gap, as do 1 more"):
        store_matrix(matrices, folder := matrices.parent / "out")
    store_facts(folder)
    store_tables(folder)
    reasons = pd.read_csv(folder / "tables/sweep.csv")["Reason for a gap"]
    assert "1.csv, line 2" in reasons[0] and "sweep.yaml, line 2" in reasons[2]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("sweep: {squares: [9, nine]}", "line 5: squares: 'nine' is not a whole number"),
        ("sweep: {sqares: [9, 10]}", "line 5: unknown key"),
        ("sweep: {jumps: [lost.csv, {1: 5}]}", "lost.csv"),
        ("chutes: {8: 1}\nsweep: {squares: 5..7}", "line 5: the jump from 8"),
    ],
)
def test_a_fault_in_the_sweep_itself_or_in_all_members_is_an_error(tmp_path, keys, said):
    (path := tmp_path / "s.yaml").write_text(f"{BOARD}9\n{keys}")
    done = run("solve", path)
    assert done.exit_code == 2 and said in done.stderr
