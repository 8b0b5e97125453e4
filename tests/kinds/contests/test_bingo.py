import json
import random
from fractions import Fraction
from itertools import permutations

import pytest
from support import STUDIES

import chancework
from chancework.studies.cross_check import cross_check


def bingo(balls, **cards):
    return json.dumps({"kind": "bingo", "balls": balls, "cards": cards})


def finish(card, times):
    return min(max(times[ball - 1] for ball in row) for row in card)


def test_four_cards_make_a_ring():
    game = chancework.load(STUDIES / "bingo.yaml")
    assert game.fact("cycle").value == ("A", "B", "C", "D")
    assert [str(game.fact(name)) for name in ("beats/A/B", "ties/A/B")] == ["7/15", "1/10"]


@pytest.mark.parametrize("seed", range(8))
def test_odds_agree_with_every_order_of_the_balls(study, seed):
    chance = random.Random(seed)
    one, other = (
        [chance.sample(range(1, 7), chance.randint(1, 4)) for _ in range(chance.randint(1, 4))]
        for _ in range(2)
    )
    game = study(bingo(6, A=one, B=other))
    ends = [(finish(one, times), finish(other, times)) for times in permutations(range(1, 7))]
    assert game.fact("beats/A/B").value == Fraction(sum(a < b for a, b in ends), 720)
    assert game.fact("ties/A/B").value == Fraction(sum(a == b for a, b in ends), 720)
    assert game.fact("wait/A").value == Fraction(sum(a for a, _ in ends), 720)
    assert "beats/A/B" in cross_check(game.game).differences


def test_a_full_size_card_with_all_twelve_lines(study):
    rows = [[15 * column + row + 1 for column in range(5)] for row in range(5)]
    rows[2][2] = "FREE"
    diagonals = [[rows[i][i] for i in range(5)], [rows[i][4 - i] for i in range(5)]]
    lines = [*rows, *map(list, zip(*rows, strict=True)), *diagonals]
    apart = [[cell if cell == "FREE" else cell + 5 for cell in line] for line in lines]
    game = study(bingo(75, A=lines, B=apart))
    assert float(game.fact("wait/A")) == pytest.approx(41.3686, abs=1e-4)  # the well-known mean
    assert game.fact("beats/A/B").value == Fraction(1, 2)


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ([], "empty"),
        ([[1], []], "a row is empty"),
        ([[1, 7]], "7 is not among the balls"),
        ([[2, 2]], "twice"),
        ([[1]] * 25, "too many rows"),
    ],
)
def test_bad_cards_are_refused(refusal, card, words):
    assert words in refusal(bingo(6, A=card))
