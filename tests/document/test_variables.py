import contextlib
from pathlib import Path

import pytest
import yaml
from support import make_project

from chancework.document import quotable
from chancework.document.variables import store_variables
from chancework.pipeline.matrix import store_matrix
from chancework.pipeline.solve import store_facts

BOARD = """
kind: board
title: "1. *A* $x$ <b> @c {{< env HOME >}}\\n\\n# --"
squares: 4
die: 2
finish: exact
sweep: {die: [1, 3]}
show: {facts: [finish_on_turn/40]}
"""


def variables(root, **studies):
    with contextlib.chdir(make_project(root, **studies)):
        for name in studies:
            store_matrix(Path(f"config/studies/{name}.yaml"), Path("results", name))
            store_facts(Path("results", name))
        store_variables(Path("variables.yml"))
    return yaml.safe_load((root / "variables.yml").read_bytes())


def test_facts_and_rules_are_markdown_under_keys_that_pandoc_can_write(tmp_path):
    found = variables(tmp_path, **{"4 squares": BOARD})
    board = {form: studies["x4-squares"] for form, studies in found.items()}
    assert board["fact"]["finish_on_turn-40"] == "2.728 × 10^−12^"
    assert [board[form]["finish_on_turn-2"] for form in ("fact", "percent", "fraction")] == [
        "0.2500",
        "25.0%",
        "1/4",
    ]
    assert "±" in board["fact"]["simulated_turns"] and "±" in board["decimal"]["simulated_turns"]
    assert board["rule"]["title"].replace("\N{WORD JOINER}", "|") == (
        r"1\. \*A\* \$x\$ \<b\> \@c \{|\{\< env HOME \>\}|\} \# \-\-"
    )
    assert found["fact"]["x4-squares-die-1"]["expected_turns"] == "4"
    assert found["rule"]["x4-squares-die-3"]["die"] == r"1\, 2 and 3"


def test_names_with_one_key_do_not_pass_for_each_other(tmp_path):
    line = "{kind: branching, offspring: {0: 1/4, 2: 3/4}}"
    with pytest.warns(UserWarning, match="would be one variable"):
        found = variables(tmp_path, **{"a b": line, "a-b": line, "c": line})
    assert list(found["fact"]) == ["c"]


def test_a_large_sweep_is_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(quotable, "MEMBER_VALUES", quotable.Limit(50, ""))
    assert list(variables(tmp_path, b=BOARD)["fact"]) == ["b", "b-die-1"]
