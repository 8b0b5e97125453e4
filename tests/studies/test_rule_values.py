import json

import pytest
from support import STUDIES

import chancework
from chancework.studies.rule_values import as_code, as_json, in_words, rule_values

BOARD = "{kind: board, squares: 5000, dice: 2d2, finish: Bounce, jumps: {9: 2, 3: +4, 1: 1500}}"
CHAIN = (
    "{kind: chain, parameters: {p: 30%, q: 1 - p}, start: '010', targets: ['1000'],"
    " transpose: true, transitions: {'010': {'010': p}, '1000': {'010': q, '1000': 1}}}"
)
GAME = """
from fractions import Fraction
GOAL, OTHER = 1, 2
SIDES = 6
MOVED = 1
MOVED += 1
LIST = [1]
raise SystemExit("the file was run")
def start(play, sides=SIDES, split=1, late=1): ...
def turn(state, play, goal=10, sides=6, split=2, odds=Fraction(1, 6), *, late, share=-0.7,
         pair=(1 / 3, "7"), moved=MOVED, list=LIST, made=len("ab"), seed=5, given=None): ...
"""


@pytest.mark.parametrize(
    ("text", "name", "words", "value", "code"),
    [
        (BOARD, "squares", "5,000", 5000, "5000"),
        (BOARD, "finish", "bounce", "bounce", None),
        (BOARD, "ladders", "1 → 1,500 and 3 → 7", {"1": 1500, "3": 7}, "1/1500,3/7"),
        (BOARD, "chutes/9", "2", 2, "2"),
        (BOARD, "count/jumps", "3", 3, "3"),
        (BOARD, "dice", "(1, 2) and (1, 2)", [[1, 2], [1, 2]], None),
        (BOARD, "dice/2", "1 and 2", [1, 2], "1,2"),
        (BOARD, "roll_again", "none", [], ""),
        (BOARD, "exact", "yes", True, "true"),
        (CHAIN, "q", "7/10", 0.7, "7/10"),
        (CHAIN, "start", "010", "010", None),
        (CHAIN, "targets", "1000", ["1000"], None),
        (CHAIN, "transitions/010/1000", "7/10", 0.7, "7/10"),
    ],
)
def test_a_rule_in_words_and_for_computing(study, text, name, words, value, code):
    rule = rule_values(study(text).game.rules)[name]
    assert (in_words(rule).replace("\xa0", " "), as_json(rule), as_code(rule)) == (
        words,
        value,
        code,
    )


def test_only_the_defaults_that_the_source_tells_are_given(study):
    loaded = study("{kind: game, file: g.py, parameters: {goal: 13, given: a}}", {"g.py": GAME})
    rules = rule_values(loaded.game.rules)
    assert {name: in_words(one) for name, one in rules["parameters"].items()} == {
        **{"sides": "6", "goal": "13", "odds": "1/6", "share": "−7/10"},
        **{"pair": "1/3 and 7", "seed": "5", "given": "a"},
    }
    assert (rules["goal"], rules["seed"], "modules" in rules) == (13, 1, False)


def test_a_large_rule_gives_its_count_and_what_is_wanted():
    jumps = {square: square + 5000 for square in range(1, 1002)}
    board = chancework.study(kind="board", squares=9000, die=6, finish="exact", jumps=jumps)
    rules = rule_values(board.game.rules, "jumps/17")
    found = {name: rules[name] for name in rules if "jumps" in name.split("/")}
    assert found == {"count/jumps": 1001, "jumps/17": 5017}
    assert rule_values(board.game.rules, "jumps")["jumps"] == jumps


def test_every_rule_of_every_shipped_study_can_be_printed():
    for file in STUDIES.glob("*.yaml"):
        for name, rule in rule_values(chancework.load(file).game.rules).items():
            json.dumps([as_json(rule), as_code(rule)])
            assert "object at" not in in_words(rule), (file, name)
