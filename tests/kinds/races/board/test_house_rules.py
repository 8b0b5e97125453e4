import random
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq

from chancework.analyses.length import Length
from chancework.common.errors import TooLarge
from chancework.kinds.races.board.facts import Board
from chancework.kinds.races.board.model import board_chain, chain_from_arrays, chain_from_steps
from chancework.kinds.races.board.rules import BoardRules
from chancework.kinds.races.board.simulation import play
from chancework.markov.absorption.analysis import Absorption

SMALL = "{kind: board, squares: 6, die: 3, finish: exact, %s}"


def random_rules(seed, *, extra_rolls=True):
    """A small board with any finish, dice and house rules. One seed in five gives a plain one."""
    draw = random.Random(seed)
    goal = draw.randint(4, 14)
    dice = draw.choice([[[1, 2, 3]], [[1, 2], [1, 2]], [[-2, 0, 1, 3, 3]], [[-1, 1], [1, 2, 3]]])
    starts = sorted(draw.sample(range(1, goal), 3))
    chained = draw.random() < 0.5
    ends = {
        s: [e for e in range(goal + 1) if e < s or e > s and not (chained and e in starts)]
        for s in starts
    }
    keys = {
        "squares": goal,
        "start": draw.choice([0, 0, 1, 2]),
        "dice": dice,
        "finish": draw.choice(["exact", "overshoot", "bounce"]),
        "jumps": {start: draw.choice(ends[start]) for start in starts},
        "chain_jumps": chained,
    }
    totals = list(BoardRules(**keys).totals)
    if seed % 5:
        keys["lose_turns"] = {
            s: draw.randint(0, 3) for s in draw.sample(range(goal), draw.randint(0, 4))
        }
        keys["enter_on"] = draw.sample(totals, draw.randint(0, 2))
        if extra_rolls:
            keys["roll_again"] = draw.sample(totals, draw.randint(1, 2))
            keys["forfeit_on_roll"] = draw.choice([None, None, None, 1, 2, 3])
    return BoardRules(**keys)


def rows(chain):
    return {chain.name(state): chain.row(state) for state in range(len(chain))}


def named_row(study, text, state):
    chain = study(text).game.chain
    return {chain.name(to): str(chance) for to, chance in chain.row(chain.index[state]).items()}


@pytest.mark.parametrize("seed", range(60))
def test_the_arrays_give_the_chain_of_the_step_function(seed):
    rules = random_rules(seed, extra_rolls=False)
    assert list(rows(chain_from_arrays(rules)).items()) == list(
        rows(chain_from_steps(rules)).items()
    )


@pytest.mark.parametrize("seed", range(60))
def test_the_simulation_agrees_with_the_matrix(seed):
    rules, games = random_rules(seed), 10_000
    lengths, board = play(rules, games, 12, np.random.default_rng(seed)), Board(rules)
    for turn in range(1, 13):
        chance = float(Length.of(board.model).finish_on_turn(turn))
        spread = (games * chance * (1 - chance)) ** 0.5
        assert abs((lengths == turn).sum() - games * chance) <= 4.5 * spread + 3 * (chance > 0)


@pytest.mark.parametrize("seed", range(1, 60))
def test_single_rolls_and_whole_turns_give_the_same_expected_turns(seed):
    game = Board(rules := random_rules(seed).model_copy(update={"forfeit_on_roll": None}))
    anywhere = dict.fromkeys(range(rules.squares), fmpq(1, rules.squares))
    by_turns = Absorption(board_chain(rules), [rules.squares], anywhere)
    for square in range(rules.squares + 1):
        assert Length.of(game.model).expected_turns_from(str(square)) == by_turns.steps_from(square)
    assert Length.of(game.model).finish_chance() == game.absorption.probability()


def test_a_blocked_extra_roll_repeats_until_another_total_comes(study):
    assert named_row(study, SMALL % "roll_again: 3", "4") == {"5": "1/2", "6": "1/2"}


def test_extra_rolls_may_circle_through_a_chute(study):
    text = SMALL % "roll_again: [3], chutes: {4: 1}"
    assert named_row(study, text, "1") == {"2": "1/2", "3": "1/2"}


def test_a_forfeit_cancels_the_whole_turn_even_on_a_winning_roll(study):
    text = SMALL % "roll_again: [3], forfeit_on_roll: 2, lose_turns: {0: 1}"
    assert named_row(study, text, "0") == {
        "0": "1/9",
        "1": "1/3",
        "2": "1/3",
        "4": "1/9",
        "5": "1/9",
    }


def test_a_turn_that_passes_a_square_loses_nothing_and_one_that_stops_there_does(study):
    text = SMALL % "roll_again: [3], lose_turns: {5: 2}"
    assert named_row(study, text, "2") == {"3": "1/3", "4": "1/3", "6": "1/6", "5 waits 2": "1/6"}
    assert named_row(study, text, "5") == {"5": "1/2", "6": "1/2"}


def test_a_player_sent_back_to_the_start_must_enter_again(study):
    board = study(
        "{kind: board, squares: 3, die: 2, finish: overshoot, enter_on: 1, chutes: {2: 0}}"
    )
    assert board.fact("expected_turns").value == 6  # two tries of 2 + 1 turns


def test_lost_turns_count_as_turns_that_end_on_the_square(study):
    board = study("{kind: board, squares: 2, die: 2, finish: overshoot, lose_turns: {1: 3}}")
    assert board.fact("expected_turns").value == 3
    assert board.fact("visits/1").value == 2
    assert board.fact("finish_on_turn/5").value == Fraction(1, 2)


def test_a_board_too_large_for_its_turns_still_has_its_expected_length():
    rules = BoardRules(squares=300, die=[1, 1, 2], finish="overshoot", roll_again=[2])
    left = {300: fmpq(0), 301: fmpq(0)}
    for square in reversed(range(300)):
        left[square] = (2 * (1 + left[square + 1]) + (left[square + 2] if square < 298 else 1)) / 3
    assert Length.of(Board(rules).model).expected_turns() == left[0]
    with pytest.raises(TooLarge, match="roll_again"):
        board_chain(BoardRules(squares=200_000, die=6, finish="exact", roll_again=[6]))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("roll_again: [1, 2, 3, 4, 5, 6]", "no roll would end a turn"),
        ("forfeit_on_roll: 3", "roll_again"),
        ("forfeit_on_roll: 0", "the least is 1"),
        ("lose_turns: {20: 1}", "20 is not a square before the goal"),
        ("lose_turns: {5: -1}", "the least is 0"),
        ("lose_turns: {5: 1000000000}", "too many lost turns"),
        ("lose_turns: [5]", "mapping"),
    ],
)
def test_a_bad_house_rule_is_refused_with_its_line(refusal, line, words):
    message = refusal(f"kind: board\nsquares: 20\ndie: 6\nfinish: exact\n{line}\n")
    assert words in message
    assert "line 5" in message


@pytest.mark.filterwarnings("ignore:.*no roll gives")
def test_a_total_that_the_die_lacks_has_no_effect(study):
    swept = study(SMALL % "roll_again: [4], sweep: {die: [3, 4]}").members()
    assert swept["die 3"].fact("expected_turns") == study(SMALL % "start: 0").fact("expected_turns")
    assert swept["die 4"].fact("finish_on_turn/1").value == Fraction(1, 12)
    assert study(SMALL % "enter_on: [6]").fact("finish_chance").value == 0


@pytest.mark.parametrize("exact", [True, False])
def test_the_moments_from_single_rolls_are_those_of_whole_turns(study, fine_balls, exact):
    text = "kind: board\nsquares: 60\ndie: 6\nfinish: exact\nroll_again: [5, 6]\n"
    text += f"chutes: {{59: 1, 30: 3}}\nlose_turns: {{3: 2, 44: 1}}\nexact: {exact}"
    game = study(text).game
    turns = Absorption(replace(game.chain, exact=True), [60], {0: 1})
    variance = game.absorption.variance()
    assert variance == turns.variance() if exact else variance.contains(turns.variance())
    assert game.absorption.steps.floats() == pytest.approx(turns.steps.floats(), rel=1e-14)
