from fractions import Fraction

import pytest
from support import STUDIES

import chancework

SMALL = "kind: board\nsquares: 12\ndie: 3\nfinish: exact\njumps: {2: 8, 10: 4}\n"


def test_the_oddities_of_the_classic_board():
    board = chancework.load(STUDIES / "chutes-and-ladders.yaml")
    assert board.fact("jump_worth/56").value > 0 > board.fact("jump_worth/87").value
    assert board.fact("best_addition/chute").value == ("81", "74")
    assert round(float(board.fact("turns_with_jump/81/74")), 2) == 35.89
    assert chancework.load(STUDIES / "chute-at-47.yaml").fact("best_spinner").value == 15


def test_worth_is_the_change_in_length_without_the_jump(study):
    corridor = study("kind: board\nsquares: 5\ndie: 1\nfinish: exact\njumps: {1: 4}")
    assert corridor.fact("jump_worth/1").value == Fraction(3)
    needed = study("kind: board\nsquares: 5\ndie: [2]\nfinish: exact\njumps: {2: 3}")
    assert str(needed.fact("jump_worth/2")) == "inf"


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "roll_again: 3",
        "lose_turns: {5: 2}",
        "chain_jumps: true",
        "chain_jumps: true\nlose_turns: {4: 3, 11: 2}",
    ],
)
def test_the_extreme_additions_are_those_of_brute_force(study, rules):
    board, lengths = study(SMALL + rules), {}
    for start in set(range(1, 12)) - {2, 10}:
        for end in set(range(13)) - {start}:
            try:
                lengths[start, end] = board.fact(f"turns_with_jump/{start}/{end}").value
            except chancework.InputError:
                continue
    for jump, way in (("ladder", 1), ("chute", -1)):
        own = [n for (s, e), n in lengths.items() if (e - s) * way > 0 and n != float("inf")]
        for end, extreme in (("best", min), ("worst", max)):
            found = tuple(map(int, board.fact(f"{end}_addition/{jump}").value))
            assert lengths[found] == extreme(own)


@pytest.mark.parametrize(
    ("fact", "cause"),
    [
        ("jump_worth/3", "no jump starts on 3"),
        ("best_addition/slide", "unknown kind of jump"),
        ("turns_with_jump/12/3", "goal"),
        ("turns_with_jump/3/3", "itself"),
        ("turns_with_spinner/0", "at least one face"),
    ],
)
def test_bad_indices_are_refused(refusal, fact, cause):
    assert cause in refusal(SMALL, fact=fact)


def test_jumps_are_ranked_as_the_boards_without_them_rank(study):
    jumps = {2: 9, 4: 6, 8: 1, 13: 5, 14: 19, 18: 7}
    board = "{{kind: board, squares: 20, die: 4, finish: exact, jumps: {}}}"

    def without(start):
        others = {s: end for s, end in jumps.items() if s != start}
        return study(board.format(others)).fact("expected_turns").value

    worths = {start: without(start) - without(None) for start in jumps}
    whole = study(board.format(jumps))
    assert whole.fact("jumps_by_worth").value == tuple(
        map(str, sorted(jumps, key=worths.get)[::-1])
    )
    contrary = {str(s) for s, end in jumps.items() if (end - s) * worths[s] < 0}
    assert set(whole.fact("contrary_jumps").value) == contrary
    needed = study("{kind: board, squares: 5, die: [2], finish: exact, jumps: {2: 3}}")
    assert (needed.fact("needed_jumps").value, whole.fact("needed_jumps").value) == (("2",), ())
