import json

import pandas as pd
import pytest
from support import build, make_project, run

from chancework.common.errors import InputError
from chancework.pipeline.audits import store_audit

HEAD = "study: board.yaml\nclaims:\n  a group:\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HEAD + "    expected_turn: 3", 4, "did you mean expected_turns"),
        (HEAD + "    where: p. 3\n    expected_turns: lots", 5, "cannot read the figure 'lots'"),
        (HEAD + "    expected_turns:", 4, "needs a printed figure"),
        (HEAD + "    visits/99: 1", 4, "squares run from 0 to 30"),
        (HEAD + "    finish_chance: > 1/2", 4, "in quotes"),
        (HEAD + "    where: p. 3", 3, "no figures"),
        (HEAD + "    samples: 0\n    expected_turns: 3", 4, "too small"),
        (HEAD + "    table: absent.csv", 4, "does not exist"),
        ("study: board.yaml\nclaims:\n  expected_turns: 3", 3, "must be a group"),
        ("claims:\n  a group:\n    expected_turns: 3", 2, "'study' is required"),
        ("study: absent.yaml\nclaims:\n  a: {expected_turns: 3}", 1, "does not exist"),
        ("study: board.yaml\nclaim: {}", 2, "did you mean claims"),
    ],
)
def test_a_fault_gets_its_line_and_cause(folder, text, line, cause):
    (folder / "claims.yaml").write_text(text)
    done = run("audit", "claims.yaml")
    assert done.exit_code == 2
    assert f"claims.yaml, line {line}:" in done.stderr
    assert cause in done.stderr


def test_a_mistyped_figure_stops_the_audit_rule(folder):
    (path := folder / "claims.yaml").write_text(HEAD + "    expected_turns: 3o.2")
    with pytest.raises(InputError, match="line 4"):
        store_audit(path, folder / "audit")


@pytest.mark.parametrize(
    "table",
    [
        "fact,printed\nFewest_Turns,4\nfinish_on_turn/1,0.0\n",
        "\ufeffTable 2\r\n\r\nValue;Note;Fact\r\n4;a;fewest_turns\r\n0,0;;finish_on_turn/1\r\n",
        "fewest_turns\t4\nfinish_on_turn/1\t0.0\n",
    ],
)
def test_tables_as_spreadsheets_save_them(folder, audited, table):
    (folder / "table.csv").write_text(table, encoding="utf-8")
    outcome = audited({"Table": "table.csv", "Finish_Chance": ["1", "100%"]})
    assert [claim["verdict"] for claim in outcome["claims"]] == ["holds"] * 4


def test_a_simulated_figure_is_judged_by_its_interval(folder, audited, study):
    board = study((folder / "board.yaml").read_text())
    mean, error = float(board.fact("expected_turns")), float(board.fact("deviation_turns")) / 100
    chance = float(board.fact("finish_by_turn/10"))
    spread = (chance * (1 - chance)) ** 0.5 / 100
    for errors, verdict in ((1.9, "holds"), (2.1, "fails")):
        for name, value in [
            ("expected_turns", mean + errors * error),
            ("finish_by_turn/10", chance - errors * spread),
        ]:
            assert audited({"samples": 10_000, name: f"{value:.6f}"})["verdict"] == verdict
    low, high = map(float, board.fact("simulated_turns").ci95)
    assert audited({"simulated_turns": f"{high - 1e-3:.6f}"})["verdict"] == "holds"
    assert audited({"simulated_turns": f"{low - 1e-3:.6f}"})["verdict"] == "fails"


def test_failed_claims_are_findings_of_the_report(folder, study):
    board = (folder / "board.yaml").read_text()
    wrong = study(board.replace("9: 20", "9: 15"))
    table = {(name := f"finish_on_turn/{n}"): wrong.fact(name).decimal for n in range(3, 12)}
    groups = {
        "a *table* #1": table,
        "short": {"expected_turns": "17.1"},
        "made up": {"expected_turns": "1.23456789"},
        "peaks": {"peaks": "99"},
    }
    root = make_project(folder / "project", own=board)
    for name, claims in {"wrong": groups, "right": {"sure": {"finish_chance": "1"}}}.items():
        content = json.dumps({"study": "../studies/own.yaml", "claims": claims})
        (root / "config" / "claims" / f"{name}.yaml").write_text(content)
    page = (build(root, ("pdf", "html")) / "report.html").read_text()
    for words in (
        "a ladder 9→15 stands in place",
        "a *table* #1",
        "not conclusive",
        "Nothing that",
    ):
        assert words in page
    assert (root / "results/audits/wrong/figures/edit-0.svg").exists()


def test_a_corrected_table_changes_one_thing_at_a_time(folder, study):
    board = (folder / "board.yaml").read_text()
    lenient = board.replace("exact", "overshoot")
    games = [study(text) for text in (lenient.replace("9: 20", "9: 15"), lenient, board)]
    names = [f"finish_on_turn/{turn}" for turn in range(4, 10)]
    variant = "extends: own.yaml\nfinish: overshoot"
    root = make_project(folder / "project", own=board + "title: Our board", lenient=variant)
    table = {name: games[0].fact(name).decimal for name in names}
    claims = root / "config" / "claims" / "old.yaml"
    claims.write_text(json.dumps({"study": "../studies/lenient.yaml", "claims": {"table": table}}))
    store_audit(claims, folder / "audit")
    corrected = pd.read_csv(folder / "audit" / "tables" / "corrected-0.csv")
    for heading, game in zip(("Printed", "Correct", "In Our board"), games, strict=True):
        truth = [float(game.fact(name)) for name in names]
        assert corrected[heading].tolist() == pytest.approx(truth, rel=1e-5)
