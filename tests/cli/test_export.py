import csv
import json
from fractions import Fraction

import numpy as np
import pytest
from support import STUDIES, run

import chancework

ODD = ["=1+1", "'=x", "a,b", 'say "hi"\\', "-3", "#1", "λ;\nμ", "from", "@you"]
TINY = Fraction(1, 10**130)


@pytest.fixture
def odd(study):
    rows = {a: {b: str(1 - TINY), ODD[0]: str(TINY)} for a, b in zip(ODD, ODD[1:], strict=False)}
    keys = {"transitions": rows, "start": {ODD[0]: "1/3", ODD[2]: "2/3"}, "title": 'A "b"\nc'}
    return study(json.dumps({"kind": "chain", **keys}))


def exported(path, file):
    assert run("export", path, file, "--force").exit_code == 0
    return file


def test_an_edge_list_reads_back_as_the_same_chain_and_holds_no_formula(odd, study, tmp_path):
    with exported(odd.path, tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        assert not any(cell.startswith(("=", "@")) for row in csv.reader(file) for cell in row)
    again = study("kind: chain\ntransitions: out.csv").game.chain
    assert again.names() == ODD
    assert all(again.row(state) == odd.game.chain.row(state) for state in range(len(ODD)))


def test_scipy_reads_the_matrix_market_file(odd, tmp_path):
    from scipy.io import mmread

    matrix = mmread(exported(odd.path, tmp_path / "out.MTX"))
    assert (matrix.toarray() == odd.game.chain.matrix().toarray()).all()


def test_graphviz_gets_quoted_names_the_start_and_the_targets(odd, tmp_path):
    lines = exported(odd.path, tmp_path / "out.dot").read_text(encoding="utf-8").splitlines()
    assert r'  3 [label="say \"hi\"\\"];' in lines
    assert '  start -> 2 [label="2/3"];' in lines
    assert '  8 [label="@you", peripheries=2];' in lines


def storm_model(file):
    import stormpy

    program = stormpy.parse_prism_program(str(file))
    return stormpy, program, stormpy.build_model[stormpy.Rational](program)


def storm_answer(file, question):
    storm, program, model = storm_model(file)
    (asked,) = storm.parse_properties(question, program)
    values = storm.model_checking(model, asked).get_value_vector()
    return Fraction(str(values[model.initial_states[0]]))


def test_storm_agrees_on_the_prism_model(odd, tmp_path):
    board = chancework.load(STUDIES / "chutes-and-ladders.yaml")
    for loaded, fact in ((odd, "expected_steps"), (board, "expected_turns")):
        file = exported(loaded.path, tmp_path / "out.pm")
        assert storm_answer(file, 'R=? [F "target"]') == loaded.fact(fact).value


def random_games(study, seed, opponent):
    """With each aim: its direction, the study, and its value."""
    rules = f"""
import random

generator = random.Random({seed})
MOVES = [[generator.choices(range(9), k=3) for _ in range(3)] for _ in range(7)]

def start(play):
    return 0

def turn(state, play):
    play.count("cost", state + 1)
    moves = play.choose(MOVES[state], opponent={opponent})
    following = play.pick(moves + [8] * play.chance("1/4"))
    return following if following < 7 else play.end(("win", "lose")[following - 7])
"""
    for aim, fact in (("max", "outcome_chance/lose"), ("min", "expected_count/cost")):
        loaded = study(f"kind: game\nfile: rules.py\n{aim}imize: {fact}", {"rules.py": rules})
        yield aim, loaded.path, loaded.fact(fact).value


@pytest.mark.parametrize("seed", range(12))
def test_storm_agrees_on_the_best_play_of_a_random_game(study, tmp_path, seed):
    for aim, path, value in random_games(study, seed, opponent=False):
        file = exported(path, tmp_path / "out.pm")
        assert storm_answer(file, f'R{aim}=? [F "end"]') == value


@pytest.mark.parametrize("seed", range(4))
def test_the_game_for_two_that_storm_builds_has_the_same_value(study, tmp_path, seed):
    """Storm builds an `smg` but does not solve it, so value iteration does."""

    def number(rational):
        return float(Fraction(str(rational)))

    for aim, path, value in random_games(study, seed, opponent="state % 2 == 1"):
        model = storm_model(exported(path, tmp_path / "out.pm"))[2]
        matrix, rewards = model.transition_matrix, model.reward_models["aim"].state_action_rewards
        moves = np.zeros((model.nr_choices, model.nr_states))
        for action in range(model.nr_choices):
            for entry in matrix.get_row(action):
                moves[action, entry.column] = number(entry.value)
        firsts = [matrix.get_row_group_start(state) for state in range(model.nr_states)]
        chooses = np.array(model.get_state_player_indications()) == 0
        assert not chooses.all()
        values, paid = np.zeros(model.nr_states), np.array(list(map(number, rewards)))
        for _ in range(1000):
            worth = paid + moves @ values
            most, least = np.maximum.reduceat(worth, firsts), np.minimum.reduceat(worth, firsts)
            values = np.where(chooses == (aim == "max"), most, least)
        assert values[model.initial_states[0]] == pytest.approx(float(value), rel=1e-12)


@pytest.mark.parametrize(
    ("name", "file", "said"),
    [("family-line", "out.csv", "no Markov chain"), ("alice-letters", "out.xlsx", ".mtx")],
)
def test_what_cannot_be_exported_is_refused(tmp_path, name, file, said):
    done = run("export", STUDIES / f"{name}.yaml", tmp_path / file)
    assert done.exit_code == 2 and said in done.stderr and not list(tmp_path.iterdir())
