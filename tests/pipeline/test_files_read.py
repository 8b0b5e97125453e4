"""The files that a game in Python opens are inputs, however it names them."""

import json
import shutil

import pytest
from support import make_project, run_here, run_pipeline

GAME = """
import os, sys
from pathlib import Path

HERE = Path(__file__).parent

def odds(name):
    {reading}

def start(play):
    return 0

def turn(state, play, name="one"):
    return play.end() if play.chance(odds(name)) else 0
"""
READINGS = {
    "joined": "return (HERE / 'data' / f'{name}.txt').read_text()",
    "listed": "return max((HERE / 'data').glob('*.txt')).read_text()",
    "imported": "sys.path.append(os.path.join(HERE, 'data')); return __import__(name).ODDS",
}
FACTS = "results/coin/facts.json"


def coin(root, reading, more=""):
    make_project(root, coin=f"extends: coin.py\nsamples: 30\n{more}")
    (root / "config/studies/coin.py").write_text(GAME.format(reading=reading))
    (root / "config/studies/data").mkdir()
    return root


def save(root, name, odds):
    (root / f"config/studies/data/{name}.txt").write_text(odds)
    (root / f"config/studies/data/{name}.py").write_text(f"ODDS = '{odds}'")


def turns(root):
    run_here(root, FACTS)
    assert "Nothing to be done" in run_here(root, FACTS).stderr
    return json.loads((root / FACTS).read_bytes())["facts"]["expected_turns"]["value"]


@pytest.mark.parametrize("reading", READINGS)
def test_an_edit_to_a_file_that_was_read_redoes_the_study_once(tmp_path, reading):
    save(root := coin(tmp_path, READINGS[reading]), "one", "1/2")
    assert turns(root) == "2"
    save(root, "two" if reading == "listed" else "one", "1/3")
    assert turns(root) == "3"


def test_an_absolute_path_is_followed_from_a_copy_of_the_project(tmp_path):
    first = tmp_path / "first"
    save(coin(first, f"return open('{first}/config/studies/data/one.txt').read()"), "one", "1/2")
    assert turns(first) == "2"
    copy = shutil.copytree(first, tmp_path / "copy")
    save(first, "one", "1/3")
    assert turns(copy) == "3"


def test_so_are_the_files_of_a_member_and_of_an_audit(tmp_path):
    root = coin(tmp_path, READINGS["joined"], "sweep: {name: [one, two]}")
    claims = "study: ../studies/coin.yaml\nclaims: {mean: {expected_turns: 2}}"
    (root / "config/claims/draft.yaml").write_text(claims)
    targets = ["results/coin/details.json", "results/audits/draft/audit.json"]
    for one, two, verdict in [("2", "4", "holds"), ("2", "5", "holds"), ("3", "5", "fails")]:
        save(root, "one", f"1/{one}")
        save(root, "two", f"1/{two}")
        run_here(root, *targets)
        details, audit = (json.loads((root / name).read_bytes()) for name in targets)
        assert details["sweep"]["name two"]["expected_turns"]["value"] == two
        assert audit["groups"]["mean"]["verdict"] == verdict


def test_a_variable_of_the_environment_is_an_input_too(tmp_path, monkeypatch):
    root = coin(tmp_path, "return os.getenv('COIN_ODDS', '1/2')")
    run_pipeline(root, FACTS)
    monkeypatch.setenv("COIN_ODDS", "1/3")
    run_pipeline(root, FACTS)
    assert turns(root) == "3"
