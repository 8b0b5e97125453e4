import json

import pytest
from support import run

import chancework

BOARD = "kind: board\nsquares: 12\ndie: 3\nfinish: exact\n"
TRACK = "kind: card_board\nspaces: [a, b, a, b, a]\ndeck: {single: [a, b]}\nfinish: overshoot\n"
both_kinds = pytest.mark.parametrize("base", [BOARD, TRACK], ids=["board", "track"])


@both_kinds
def test_labels_change_no_fact_and_are_no_edit(study, base, tmp_path):
    labelled = study(base + "labels: {2: Pond, 3: 010}", {"plain.yaml": base})
    plain = chancework.load(tmp_path / "plain.yaml")
    assert labelled.game.rules.labels == {2: "Pond", 3: "010"}
    assert labelled.fact("expected_turns") == plain.fact("expected_turns")
    assert "The rules are the same" in run("diff", labelled.path, plain.path).stdout


@both_kinds
@pytest.mark.parametrize(
    ("change", "labels"),
    [
        ("labels: {02: null, 3: Well, 4: Inn}", {1: "Gate", 3: "Well", 4: "Inn"}),
        ("labels: null", {}),
        ("title: Other", {1: "Gate", 2: "Pond", 3: "Tree"}),
    ],
)
def test_extends_changes_single_labels(study, base, change, labels):
    files = {"base.yaml": base + "labels: {1: Gate, 2: Pond, 3: Tree}"}
    assert study(f"extends: base.yaml\n{change}", files).game.rules.labels == labels


@pytest.mark.parametrize(("base", "shorter"), [(BOARD, "squares: 4"), (TRACK, "spaces: [a, b]")])
def test_a_shorter_board_drops_the_labels_that_it_inherits_past_its_goal(study, base, shorter):
    files = {"base.yaml": base + "labels: {1: Gate, 5: Castle}"}
    assert study(f"extends: base.yaml\n{shorter}", files).game.rules.labels == {1: "Gate"}


@pytest.mark.parametrize("change", [{"squares": 11}, {"start": 1}])
def test_labels_hide_no_explanation_from_an_audit(study, tmp_path, change):
    keys = {"kind": "board", "squares": 12, "die": 3, "finish": "exact"}
    printed = chancework.study(**keys | change).fact("average_position/5")
    claims = f"study: study.yaml\nsource: A\nclaims:\n  one: {{average_position/5: {printed}}}\n"
    study(BOARD + "labels: {0: Home, 12: Castle}", {"claims.yaml": claims})
    groups = json.loads(run("audit", tmp_path / "claims.yaml", "--json").stdout)["groups"]
    assert change in [one.get("patch") for one in groups["one"]["explanations"]]


@both_kinds
@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("13: Moon", "there is no square 13"),
        ("-1: Cellar", "there is no square -1"),
        ("pond: 3", "'pond'"),
        ("01: Again", "square 1 has two labels"),
        ("2:", "has no text, nor is one there to remove"),
        ("2: [a, b]", "expected a name"),
        ("2: " + "long " * 20, "too many characters in a label"),
    ],
)
def test_a_bad_label_is_refused_with_its_line(refusal, base, entry, cause):
    message = refusal(f"{base}labels:\n  1: Gate\n  {entry}\n")
    assert "study.yaml, line 7: labels: " in message and cause in message


def test_labels_must_be_a_mapping(refusal):
    assert "line 5: labels: expected a mapping" in refusal(BOARD + "labels: [Gate, Pond]")
