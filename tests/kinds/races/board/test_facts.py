import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STUDIES

import chancework
from chancework.kinds.races.board.facts import Board
from chancework.kinds.races.board.rules import BoardRules

CLASSIC = chancework.load(STUDIES / "chutes-and-ladders.yaml")


def test_the_classic_board_has_the_maple_notes_fraction():
    printed = Fraction(
        4701963530284262061680976447702295260969373555678655812977547,
        118741353443887754043709082737855602672874458412108079756280,
    )
    assert CLASSIC.fact("expected_turns").value == printed
    assert CLASSIC.fact("expected_turns_deflated").value == printed


@pytest.mark.parametrize(
    ("name", "fact", "printed"),
    [
        ("overshoot", "expected_turns", "36.19307022"),
        ("overshoot", "eigenvalue/1", "0.957806360"),
        ("overshoot", "eigenvalue/2", "0.398634742"),
        ("chute-at-47", "expected_turns", "39.2251"),
        ("chute-at-47", "median_turns", "32"),
        ("chute-at-47", "mode_turns", "22"),
        ("cherry-o", "expected_turns", "15.8"),
    ],
)
def test_published_figures(name, fact, printed):
    found = complex(chancework.load(STUDIES / f"{name}.yaml").fact(fact)).real
    assert round(found, len(printed.partition(".")[2])) == float(printed)


def test_the_tail_is_the_limit_of_the_finish_table():
    tail = float(CLASSIC.fact("tail_coefficient")) * float(CLASSIC.fact("eigenvalue/1")) ** 400
    assert float(CLASSIC.fact("finish_on_turn/400")) == pytest.approx(tail, rel=1e-11)


def test_eigenvalues_agree_with_numpy():
    live = CLASSIC.game.absorption.transient
    wanted = sorted(abs(np.linalg.eigvals(CLASSIC.game.chain.matrix().toarray()[live][:, live])))
    found = [abs(complex(CLASSIC.fact(f"eigenvalue/{rank}"))) for rank in range(1, 11)]
    assert found == pytest.approx(wanted[:-11:-1])


def test_a_game_that_may_never_end_names_its_trap(study):
    board = study("{kind: board, squares: 5, dice: [2, 2], finish: exact}")
    assert board.fact("expected_turns").value == math.inf
    assert board.fact("trapped_squares").value == ("4",)
    # Half the first rolls reach 3, which ends; a quarter reach 2, which ends two times in three.
    assert board.fact("finish_chance").value == Fraction(1, 2) + Fraction(1, 4) * Fraction(2, 3)
    assert board.fact("visits/4").value == math.inf
    assert board.fact("expected_turns_from/3").value == 4
    assert board.fact("percentile_turns/90").reason


@st.composite
def boards(draw):
    goal = draw(st.integers(2, 12))
    starts = draw(st.sets(st.integers(1, goal - 1), max_size=3))
    ends = st.sampled_from([square for square in range(goal + 1) if square not in starts])
    return BoardRules(
        squares=goal,
        die=[1, *draw(st.lists(st.integers(-2, 5), max_size=3))],
        finish=draw(st.sampled_from(["exact", "overshoot", "bounce"])),
        jumps={start: draw(ends) for start in sorted(starts)},
    )


def turn_by_turn(rules, turns):
    """The chance of each square after each turn, from the rules as they are worded."""
    where, goal = Counter({0: Fraction(1)}), rules.squares
    for _ in range(turns):
        earlier, where = where, Counter({goal: where[goal]})
        for square in set(earlier) - {goal}:
            for move in rules.die:
                to = square + move
                if to > goal:
                    to = {"exact": square, "overshoot": goal, "bounce": 2 * goal - to}[rules.finish]
                to = max(to, 0)
                where[rules.jumps.get(to, to)] += earlier[square] / len(rules.die)
        yield where


@given(boards())
def test_facts_by_turn_agree_with_playing_every_roll(rules):
    board, finished = Board(rules), 0
    for turn, where in enumerate(turn_by_turn(rules, 6), 1):
        assert board.fact(f"finish_by_turn/{turn}").value == where[rules.squares]
        assert board.fact(f"finish_on_turn/{turn}").value == where[rules.squares] - finished
        assert board.fact(f"average_position/{turn}").value == sum(s * p for s, p in where.items())
        finished = where[rules.squares]


@given(boards())
def test_both_derivations_and_the_visits_give_the_same_length(rules):
    board = Board(rules)
    length = board.fact("expected_turns").value
    assert board.fact("expected_turns_deflated").value == length
    assert sum(board.fact(f"visits/{s}").value for s in range(rules.squares + 1)) == length


@pytest.mark.parametrize(
    ("rules", "busiest"),
    [("die: 2", 3), ("die: 1", 1), ("die: [4]", None), ("die: [3]", None)],
)
def test_the_busiest_square_needs_a_game_that_ends_after_some_turns(study, rules, busiest):
    board = study(f"{{kind: board, squares: 4, finish: exact, {rules}}}")
    assert board.fact("busiest_square").value == busiest
