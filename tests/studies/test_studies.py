import json
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import STUDIES

import chancework
from chancework.kinds import KINDS
from chancework.reading.layers import content_digest

BASE = "kind: board\ntitle: Base\nsquares: 30\ndie: 6\nfinish: exact\njumps: {3: 22, 17: 4}\n"
SHIPPED = sorted(STUDIES.glob("*.yaml"))


def test_extends_changes_single_jumps_and_swaps_die_for_dice(study):
    text = "extends: base.yaml\ndice: [2, 2]\nladders: {3: null, 5: 9}\nchutes: {17: 2}"
    loaded = study(text, {"base.yaml": BASE})
    assert loaded.game.rules.jumps == {5: 9, 17: 2}
    assert loaded.game.rules.totals == {2: 1, 3: 2, 4: 1}
    assert (loaded.title, loaded.kind) == ("study", "board")


def test_paths_are_relative_to_the_file_that_names_them(study, tmp_path):
    (tmp_path / "old").mkdir()
    base = BASE.replace("{3: 22, 17: 4}", "jumps.csv")
    files = {"old/base.yaml": base, "old/jumps.csv": "3,9", "jumps.csv": "4,8"}
    assert study("extends: old/base.yaml", files).game.rules.jumps == {3: 9}


def test_a_sweep_is_the_product_of_its_keys(study):
    members = study(BASE + "sweep: {die: [4, 8], finish: [exact, bounce]}").members()
    assert len(members) == 4
    rules = members["die 8, finish bounce"].game.rules
    assert (len(rules.die), rules.finish) == (8, "bounce")


def test_a_sweep_takes_the_boards_of_a_folder(study, tmp_path):
    (tmp_path / "boards").mkdir()
    files = {
        f"boards/b{n}.yaml": f"{{kind: board, squares: {n}, die: 1, finish: exact}}"
        for n in (9, 10)
    }
    members = study("sweep: {extends: boards}", files).members()
    lengths = [(name, one.fact("expected_turns").value) for name, one in members.items()]
    assert lengths == [("b9", 9), ("b10", 10)]


def test_the_digest_follows_content_and_named_files_but_not_comments(tmp_path):
    path, base, sheet = (tmp_path / name for name in ("a.yaml", "base.yaml", "jumps.csv"))
    path.write_text("extends: base.yaml\n")
    base.write_text("jumps: jumps.csv\n")
    sheet.write_text("3,9\n")
    before = content_digest(path)
    base.write_text("# a remark\n\njumps:   jumps.csv  # another\n")
    assert content_digest(path) == before
    sheet.write_text("3,8\n")
    assert content_digest(path) != before


def test_the_python_interface(study):
    fact = study("{kind: board, squares: 2, die: 2, finish: overshoot}").fact("expected_turns")
    assert (fact.grade, fact.value, fact.decimal) == ("exact", Fraction(3, 2), "1.5")
    assert (str(fact), float(fact)) == ("3/2", 1.5)
    assert isinstance(fact, chancework.Fact)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_stored_rules_read_back_as_the_same_rules(path):
    rules = chancework.load(path).game.rules
    stored = json.loads(json.dumps(rules.model_dump(mode="json", by_alias=True)))
    assert type(rules).model_validate(stored).model_dump(mode="json", by_alias=True) == stored


def test_every_kind_ships_a_study():
    assert {chancework.load(path).kind for path in SHIPPED} == set(KINDS)


CHERRY = chancework.load(STUDIES / "cherry-o.yaml")
HEADS = st.sampled_from(["", "visits", "Eigenvalue", "finish_on_turn", "percentile_turns", "peaks"])


@settings(max_examples=200)
@given(
    HEADS,
    st.lists(st.sampled_from(["", "0", "7", "-1", "1.5", "1e99", "99"]) | st.text(), max_size=2),
)
def test_any_fact_name_is_answered_or_refused(head, indices):
    with suppress(chancework.InputError):
        assert CHERRY.fact("/".join([head, *indices])).grade in ("exact", "certified")
