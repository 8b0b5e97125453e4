"""Games without choices, against closed forms, other kinds and plain recursion."""

from fractions import Fraction as F
from functools import cache
from itertools import product
from math import comb
from pathlib import Path

import numpy as np
import pytest
from support import STUDIES

import chancework
from chancework.common.errors import InputWarning, Limit

EXAMPLES = Path(__file__).parent / "examples"


def values(study, *names):
    return [study.fact(name).value for name in names]


def of(turn, start=lambda play: 0, **keys):
    return chancework.study(kind="game", start=start, turn=turn, **keys)


def test_craps_against_its_closed_form():
    odds = {total: F(6 - abs(total - 7), 36) for total in range(2, 13)}
    points = [odds[point] for point in (4, 5, 6, 8, 9, 10)]
    wins = odds[7] + odds[11] + sum(p * p / (p + odds[7]) for p in points)
    rolls = 1 + sum(p / (p + odds[7]) for p in points)
    craps = chancework.load(STUDIES / "craps.yaml")
    assert values(craps, "outcome_chance/win", "expected_turns", "states") == [wins, rolls, 7]


def test_a_board_written_as_a_game_has_the_boards_facts():
    jumps = {3: 22, 5: 8, 17: 4, 27: 1}

    def turn(square, play):
        if square + (face := play.roll(6)) <= 30:
            square = jumps.get(square + face, square + face)
        return play.end() if square == 30 else square

    board = chancework.study(kind="board", squares=30, die=6, finish="exact", jumps=jumps)
    names = "expected_turns variance_turns median_turns mode_turns fewest_turns finish_on_turn/9"
    assert values(of(turn), *names.split()) == values(board, *names.split())


def test_risk_against_recursion_over_every_ordered_roll():
    @cache
    def taken(attackers, defenders):
        if not attackers or not defenders:
            return F(not defenders)
        dice, total = min(attackers, 3), F(0)
        for roll in (rolls := list(product(range(6), repeat=dice + min(defenders, 2)))):
            pairs = zip(sorted(roll[:dice])[::-1], sorted(roll[dice:])[::-1], strict=False)
            won = [mine > theirs for mine, theirs in pairs]
            total += taken(attackers - won.count(False), defenders - won.count(True))
        return total / len(rolls)

    keys = {"file": STUDIES / "risk.py", "parameters": {"attackers": 4, "defenders": 2}}
    assert values(chancework.study(kind="game", **keys), "outcome_chance/taken") == [taken(4, 2)]


def test_left_center_right_against_a_simulation_in_numpy():
    generator, games = np.random.default_rng(1), 20_000
    chips, seat, pot = np.full((games, 3), 2), 0, 0
    while (going := (chips > 0).sum(axis=1) > 1).any():
        for rolls in [going & (chips[:, seat] > die) for die in range(3)]:
            face = np.where(rolls, generator.integers(6, size=games), 5)
            chips[:, seat] -= face < 3
            chips[:, (seat + 1) % 3] += face == 0
            chips[:, seat - 1] += face == 1
            pot += (face == 2).sum()
        seat = (seat + 1) % 3
    game = chancework.study(extends=EXAMPLES / "left_center_right.py", chips=2)
    found = [float(game.fact(f"outcome_chance/player {number}")) for number in (1, 2, 3)]
    assert found == pytest.approx((chips > 0).mean(axis=0), abs=0.012)
    assert float(game.fact("expected_count/pot")) == pytest.approx(pot / games, abs=0.04)


def test_monopoly_spends_every_turn_on_some_square():
    monopoly = chancework.load(STUDIES / "monopoly.yaml")
    shares = values(monopoly, *(f"count_per_turn/square/{n}" for n in range(40)))
    assert (sum(shares), shares[30], max(shares)) == (1, 0, shares[10])
    assert str(monopoly.fact("expected_count/square/10")) == "inf"


def test_every_draw_and_every_spelling_of_a_number():
    def turn(_, play):
        play.count("a", "1/6" if play.chance(1 / 3) else -0.7)
        play.count(
            "b", play.pick({1: F(1, 2), 2: "25%", 3: 0.25, 4: 0}) + play.pick("xyy").count("y")
        )
        return play.end(play.rolls(4, 6).count(6))

    game = of(turn)
    assert values(game, "expected_count/a", "expected_count/b") == [F(-37, 90), F(29, 12)]
    assert values(game, "expected_outcome", "expected_turns") == [F(2, 3), 1]
    assert values(game, "outcome_chance/2", "outcome_chance/9") == [F(comb(4, 2) * 25, 6**4), 0]


def test_start_may_roll_count_and_end():
    def start(play):
        play.count("ante", 2)
        return play.end("early") if play.chance("1/4") else play.roll(2)

    game = of(lambda left, play: left - 1 or play.end("late"), start)
    found = values(game, "outcome_chance/early", "expected_turns", "expected_count/ante")
    assert found == [F(1, 4), F(9, 8), 2]


def test_a_game_that_may_never_end():
    def turn(stuck, play):
        if stuck:
            play.count("groans", 2)
            return True
        return play.end(5) if play.chance("1/3") else True

    game = of(turn)
    assert values(game, "finish_chance", "count_per_turn/groans") == [F(1, 3), F(4, 3)]
    assert str(game.fact("expected_turns")) == str(game.fact("expected_count/groans")) == "inf"
    assert "never end" in game.fact("expected_outcome").reason


def test_parameters_arrive_as_python_values(game):
    rules = """
        def turn(_, play, n, p, flag, word, many, table, kept=3):
            return play.end(repr([n, p, flag, word, many, table, kept]))
    """
    keys = "parameters: {n: 2, p: 0.5, flag: TRUE, word: no, many: [1, a], table: {3: 1/3}}"
    expected = [2, F(1, 2), True, "no", [1, "a"], {3: F(1, 3)}, 3]
    assert values(game(rules, keys), "outcomes") == [(repr(expected),)]


def test_the_simulation_is_seeded_and_brackets_the_exact_answer():
    runs = [
        chancework.study(extends=STUDIES / "craps.py", seed=seed, samples=5000)
        for seed in (1, 1, 2)
    ]
    one, again, other = (run.fact("simulated/outcome_chance/win") for run in runs)
    assert one == again != other
    assert (one.grade, one.samples) == ("simulated", 5000)
    assert float(one.ci95[0]) < 244 / 495 < float(one.ci95[1])


def test_a_game_past_the_limit_is_simulated_and_says_why(monkeypatch):
    monkeypatch.setattr("chancework.markov.explore.EXPLORED_STATES", Limit(100, "states"))

    def turn(seen, play):
        seen |= {play.roll(12)}
        return play.end() if len(seen) == 12 else seen

    game = of(turn, lambda play: frozenset(), samples=2000)
    with pytest.warns(InputWarning, match="simulated.*limit is 100"):
        mean = game.fact("expected_turns")
    assert mean.grade == game.fact("median_turns").grade == "simulated"
    assert float(mean.ci95[0]) < sum(12 / k for k in range(1, 13)) < float(mean.ci95[1])


def test_exact_false_gives_a_certified_ball_around_the_fraction():
    exact, quick = (
        chancework.study(extends=STUDIES / "risk.yaml", exact=flag).fact("outcome_chance/taken")
        for flag in (True, False)
    )
    assert (exact.grade, quick.grade) == ("exact", "certified")
    assert abs(F(quick.decimal) - exact.value) <= F(quick.radius)
