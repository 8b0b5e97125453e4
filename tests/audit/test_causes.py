"""Errors planted in studies of other kinds than the board."""

import json
import runpy

import pytest
from support import CLAIMS, ROOT, STUDIES, run

import chancework
from chancework.audit.method_errors import errors_in
from chancework.search import variants

TRIALS = runpy.run_path(str(ROOT / "benchmarks" / "cause_trials.py"))
ROWS = {
    "w": {"w": "0.15", "x": "0.45", "y": "0.4"},
    "x": {"w": "0.3", "y": "0.25", "z": "0.45"},
    "y": {"w": "0.05", "x": "0.6", "y": "0.2", "z": "0.15"},
    "z": {"w": "0.55", "x": "0.1", "z": "0.35"},
}
CHAIN = {"kind": "chain", "start": "w", "targets": ["z"], "transitions": ROWS}
COUNTS = {"a": {"a": 12, "b": 31, "c": 7}, "b": {"a": 9, "c": 44}, "c": {"a": 25, "b": 6, "c": 3}}
DECK = {"single": {"red": 4, "blue": 5, "green": 3}, "double": {"red": 1, "blue": 2, "green": 1}}
TRACK = ["red", "blue", "green"] * 6
CARDS = {"kind": "card_board", "finish": "overshoot", "spaces": TRACK, "deck": DECK}
CARDS |= {"sticky": [8, 13], "shortcuts": {"4": 11}}
FACES = {"A": [1, 4, 4, 7, 9, 12, 15], "B": [2, 3, 6, 8, 11, 13], "C": [0, 5, 5, 10, 14]}
DICE = {"kind": "dice", "dice": FACES}
BEATS = ["beats/A/B", "beats/B/C", "beats/C/A", "highest/A", "highest/B"]
LONG_RUN = [f"stationary/{state}" for state in ROWS]
PASSAGE = [f"reach_by_step/{step}" for step in range(3, 12)]
FINISH = [f"finish_on_turn/{turn}" for turn in range(3, 14)]
PENNEY = {"kind": "patterns", "letters": {"H": "1/2", "T": "1/2"}, "length": 3}
TRUEL = {"kind": "truel", "hit": {"A": "3/10", "B": "1/2", "C": "4/5"}, "weakest": "best"}
STREAK = """
def start(play):
    return 0

def turn(run, play, length, p="1/2", sudden=False):
    if play.chance(p):
        return play.end() if run + 1 == length else run + 1
    return play.end("lost") if sudden and run > 1 else 0
"""


def facts_of(folder, keys, names):
    """No audit looks at this file."""
    (path := folder / "other.txt").write_text(json.dumps(keys))
    study = chancework.load(path)
    return {name: study.fact(name).value for name in names}


def printed(values):
    return {name: f"{float(value):.10f}" for name, value in values.items()}


@pytest.fixture
def searched(folder, audited):
    """The outcome for figures that come from the study under a patch."""

    def search(keys, patch, names):
        (folder / "board.yaml").write_text(json.dumps(keys))
        return audited(printed(facts_of(folder, {"extends": "board.yaml", **patch}, names)))

    return search


def row(state, **entries):
    return {"transitions": ROWS | {state: ROWS[state] | entries}}


@pytest.mark.parametrize(
    ("keys", "patch", "names", "words"),
    [
        (CHAIN, {"start": "y"}, PASSAGE, "starts in y instead of in w"),
        (CHAIN, {"targets": ["y"]}, PASSAGE, "the target is y instead of z"),
        (CHAIN, {"targets": ["y", "z"]}, PASSAGE, "the targets are z, y"),
        (CHAIN, row("y", x="0.2", y="0.6"), LONG_RUN, "from y to x and to y are exchanged"),
        (CHAIN, row("x", w="0.23", z="0.52"), LONG_RUN, "23/100 and 13/25 instead of 0.3 and 0.45"),
        (CHAIN, row("w", x="0.35", z="0.1"), PASSAGE, "7/20 and 1/10 instead of 0.45 and 0"),
        (CHAIN, row("z", w="0.5377", x="0.1123"), LONG_RUN, "5377/10000"),
        (
            {"kind": "chain", "normalize": True, "transitions": COUNTS},
            {"transitions": COUNTS | {"b": {"a": 9, "c": 14}}},
            ["stationary/a", "stationary/b"],
            "the weight from b to c is 14 instead of 44",
        ),
        (
            {"kind": "chain", "normalize": True, "transitions": COUNTS},
            {"transpose": True},
            ["stationary/a", "stationary/b"],
            "the matrix is transposed",
        ),
        (CARDS, {"sticky": [13]}, FINISH, "space 8 is not sticky"),
        (CARDS, {"shortcuts": {"4": None}}, FINISH, "the shortcut 4→11 is left out"),
        (CARDS, {"shortcuts": {"4": 12}}, FINISH, "4→12 stands in place"),
        (CARDS, {"spaces": [*TRACK[:5], "red", *TRACK[6:]]}, FINISH, "space 6 is red instead of"),
        (
            CARDS,
            {"deck": DECK | {"double": {"red": 1, "blue": 3, "green": 1}}},
            FINISH,
            "3 double blue cards instead of 2",
        ),
        (DICE, {"copies": 2}, BEATS, "rolls 2 of their die"),
        (DICE, {"dice": FACES | {"B": [2, 3, 6, 8, 11]}}, BEATS, "13"),
        (DICE, {"dice": FACES | {"C": [0, 5, 5, 10, 4]}}, BEATS, "14"),
        (PENNEY, {"letters": {"H": "0.51", "T": "0.49"}}, ["beats/HHT/THT", "beats/HTT/TTH"], "51"),
        (TRUEL, {"hit": TRUEL["hit"] | {"B": "0.55"}}, ["win_chance/A", "win_chance/B"], "11/20"),
        ({"kind": "shuffle", "cards": 52, "method": "riffle"}, {"cards": 54}, ["distance/7"], "54"),
    ],
)
def test_a_planted_error_comes_back(folder, searched, keys, patch, names, words):
    first = searched(keys, patch, names)["explanations"][0]
    assert words in " ".join(first["edits"])
    found, planted = ({"extends": "board.yaml", **one} for one in (first["patch"], patch))
    assert facts_of(folder, found, names) == facts_of(folder, planted, names)


@pytest.mark.parametrize(
    ("given", "found"),
    [({"length": 5}, 5), ({"p": "0.6"}, "3/5"), ({"sudden": True}, True)],
)
def test_another_parameter_of_a_game(folder, searched, given, found):
    (folder / "streak.py").write_text(STREAK)
    keys = {"kind": "game", "file": "streak.py", "parameters": {"length": 4}}
    outcome = searched(keys, {"parameters": given}, ["finish_by_turn/9", "finish_by_turn/30"])
    assert outcome["explanations"][0]["patch"] == {"parameters": dict.fromkeys(given, found)}


def test_an_audit_runs_no_game_that_it_was_not_given(folder, searched):
    (folder / "streak.py").write_text(STREAK)
    (folder / "stranger.py").write_text("open('ran', 'w').close()\n" + STREAK)
    keys = {"kind": "game", "file": "streak.py", "parameters": {"length": 4}}
    (folder / "stranger.yaml").write_text(json.dumps(keys | {"file": "stranger.py"}))
    assert searched(keys, {"parameters": {"length": 3}}, ["expected_turns"])["explanations"]
    assert not (folder / "ran").exists()


def test_a_search_that_runs_out_of_time_says_so_and_concludes_nothing(searched, monkeypatch):
    monkeypatch.setattr(variants, "SECONDS", -1.0)
    outcome = searched(DICE, {"copies": 2}, BEATS)
    assert not outcome["explanations"]
    assert variants.OUT_OF_TIME in {one["why"] for one in outcome["search"]["not_searched"]}


def test_the_users_other_chain_is_named(folder, searched):
    old = {"transitions": ROWS | {"w": {"x": "1/3", "y": "2/3"}, "z": {"w": "1/7", "y": "6/7"}}}
    (folder / "old.yaml").write_text(json.dumps(CHAIN | old))
    first = searched(CHAIN, old, LONG_RUN)["explanations"][0]
    assert first["study"] == "old"
    found = {"extends": "board.yaml", **first["patch"]}
    assert facts_of(folder, found, PASSAGE) == facts_of(folder, CHAIN | old, PASSAGE)


@pytest.mark.parametrize(
    ("keys", "pairs", "wrong", "slip"),
    [
        (CHAIN, {"expected_steps": "expected_steps"}, lambda x: x - 1, {"count_off_by": -1}),
        (CHAIN, {"reach_by_step/6": "reach_by_step/5"}, None, {"count_off_by": 1}),
        (CHAIN, {"reach_by_step/6": "reach_by_step/6"}, lambda x: 1 - x, {"complement": True}),
        (CHAIN, {"step_chance/9/w/x": "step_chance/9/x/w"}, None, {"indices_swapped": True}),
        (CARDS, {"variance_turns": "deviation_turns"}, None, {"fact_instead": "deviation_turns"}),
        (DICE, {"beats/A/B": "beats/B/A"}, None, {"indices_swapped": True}),
    ],
)
def test_errors_of_method_in_any_kind(folder, audited, keys, pairs, wrong, slip):
    (folder / "board.yaml").write_text(json.dumps(keys))
    study = chancework.load(folder / "board.yaml")
    values = {name: float(study.fact(other)) for name, other in pairs.items()}
    figures = printed({name: wrong(x) if wrong else x for name, x in values.items()})
    first = audited(figures)["explanations"][0]
    assert (first.get("slip"), first.get("patch")) == (slip, None)


def test_one_misprint_in_a_table_that_otherwise_holds(folder, audited):
    table = printed(facts_of(folder, {"extends": "board.yaml"}, FINISH))
    table["finish_on_turn/9"] = "0.39" + table["finish_on_turn/9"][4:]
    (only,) = audited(table)["explanations"]
    assert (only["slip"], only["conclusive"]) == ({"misprint": "finish_on_turn/9"}, True)
    table["finish_on_turn/9"] = "0.0123456789"
    assert not audited(table)["explanations"][0]["conclusive"]


def test_the_output_says_what_was_searched_and_what_was_not(folder):
    ring = {str(n): {str((n + 1) % 120): "1/2", str(n // 2): "1/2"} for n in range(120)}
    (folder / "board.yaml").write_text(json.dumps({"kind": "chain", "transitions": ring}))
    (folder / "claims.yaml").write_text("study: board.yaml\nclaims: {a: {stationary/3: 0.314159}}")
    said = run("audit", "claims.yaml").stdout
    assert "another start: " in said
    assert "Not searched in full, as the chain is too large:\n    a mistyped row" in said


@pytest.mark.parametrize(("kind", "size"), [("CHAINS", 5), ("CARDS", 24)])
def test_random_errors_are_recovered_and_invented_figures_are_not(folder, kind, size):
    assert all(TRIALS["planted"](folder, TRIALS[kind], seed, size)[0] for seed in range(5))
    assert not any(TRIALS["invented"](folder, TRIALS[kind], seed, size) for seed in range(5))


def classic(folder, audited, group):
    (folder / "board.yaml").write_text(f"extends: {STUDIES / 'chutes-and-ladders.yaml'}")
    return audited(group)


def test_weak_evidence_lists_causes_of_the_next_size_and_a_simulation_cuts_no_sum(folder, audited):
    found = classic(folder, audited, {"samples": 10000, "expected_turns": "30.8"})["explanations"]
    assert not any("sum_cut_at" in one.get("slip", ()) for one in found)
    assert {"die": 7, "finish": "overshoot"} in [one.get("patch") for one in found]


def test_jumps_are_edited_under_another_spinner(folder, audited):
    found = classic(folder, audited, {"turns_with_spinner/15": "25.81"})["explanations"]
    assert {"jumps": {"47": 26, "48": None}} in [one.get("patch") for one in found]


def test_candidates_that_another_figure_refutes_cast_no_doubt(folder, audited):
    roots = {"eigenvalue/1": ".9578063604", "eigenvalue/2": ".3986347422 + .6511180886 I"}
    first = classic(folder, audited, roots)["explanations"][0]
    assert (first["patch"], first["conclusive"]) == ({"finish": "overshoot"}, True)


def test_a_source_is_judged_against_the_game_that_it_describes():
    groups = json.loads(run("audit", CLAIMS / "althoen.yaml", "--json").stdout)["groups"]
    assert {(one["study"], one["verdict"]) for one in groups.values()} == {("chute-at-47", "holds")}


def test_a_fact_is_mistaken_for_another_once_and_under_the_kinds_own_name(folder, audited):
    (folder / "board.yaml").write_text(json.dumps(CHAIN))
    mean = printed(facts_of(folder, CHAIN, ["expected_steps"]))["expected_steps"]
    (only,) = audited({"variance_turns": mean})["explanations"]
    assert only["slip"] == {"fact_instead": "expected_steps"}


def test_a_board_is_not_searched_for_facts_of_the_long_run(folder):
    game = chancework.load(folder / "board.yaml").game

    def instead(name):
        return {error.get("fact_instead") for error in errors_in(game, [game.parse_name(name)[0]])}

    assert "median_turns" in instead("expected_turns")
    assert not {"mixing_time", "kemeny_constant"} & instead("expected_turns")
    assert "kemeny_constant" in instead("mixing_time")


def test_only_a_variant_that_fits_is_checked_by_simulation(folder, searched, monkeypatch):
    checked = []

    def check(program, *_):
        checked.append(program.rules.arguments["length"])
        if len(checked) > 2:  # after the figures were made, and the study was solved
            raise chancework.InputError("the simulation disagrees")

    monkeypatch.setattr("chancework.kinds.game.verification.check_by_simulation", check)
    (folder / "streak.py").write_text(STREAK)
    keys = {"kind": "game", "file": "streak.py", "parameters": {"length": 4}}
    outcome = searched(
        keys, {"parameters": {"length": 5}}, ["finish_by_turn/9", "finish_by_turn/30"]
    )
    assert (checked, outcome["explanations"]) == ([5, 4, 5], [])
