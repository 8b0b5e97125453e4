import json
import math
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product

import pytest
from support import STUDIES

import chancework
from chancework.kinds.contests.dice.model import Die, order_fair
from chancework.kinds.contests.dice.sicherman import sicherman_pairs
from chancework.studies.cross_check import cross_check


@pytest.mark.parametrize("seed", range(8))
def test_all_facts_agree_with_listing_the_rolls(study, seed):
    chance = random.Random(seed)
    pool = [-3, -1, 0, 0, 2, 5, Fraction(1, 2), 10**9 * (seed % 2)]
    dice = {name: chance.choices(pool, k=chance.randint(1, 4)) for name in "ABC"}
    copies = chance.randint(1, 2)
    game = study(json.dumps({"kind": "dice", "copies": copies, "dice": dice}, default=str))
    rolls = list(product(*(map(sum, product(faces, repeat=copies)) for faces in dice.values())))
    total = sum(rolls[0])
    events = {
        "beats/A/B": lambda a, b, c: a > b,
        "beats/C/A": lambda a, b, c: c > a,
        "ties/B/C": lambda a, b, c: b == c,
        "highest/B": lambda a, b, c: b > max(a, c),
        "ranking_chance/C/A/B": lambda a, b, c: c > a > b,
        f"sum_chance/{total}": lambda a, b, c: a + b + c == total,
    }
    for name, event in events.items():
        assert game.fact(name).value == Fraction(sum(event(*roll) for roll in rolls), len(rolls))
    assert "beats/A/B" in cross_check(game.game).differences


def test_grimes_ring_reverses_when_doubled():
    single, doubled = (chancework.load(STUDIES / f"grime-{n}.yaml") for n in ("dice", "doubled"))
    assert single.fact("cycle").value == ("red", "blue", "olive", "yellow", "magenta")
    assert doubled.fact("cycle").value == ("red", "magenta", "yellow", "olive", "blue")


def test_miwins_dice_beat_each_other_with_less_than_half():
    game = chancework.load(STUDIES / "miwin-dice.yaml")
    assert game.fact("beats/A/B").value == Fraction(17, 36)
    assert game.fact("longest_cycle").value == 3


@pytest.mark.parametrize("players", [3, 4, 5])
def test_go_first_dice_are_fair_until_two_faces_are_swapped(players):
    game = chancework.load(STUDIES / f"go-first-{players}.yaml")
    assert game.fact("order_fair").value is True
    dice = [[int(face) for face in faces] for faces in game.game.rules.dice.values()]
    dice[0][0], dice[1][0] = dice[1][0], dice[0][0]
    assert not order_fair([Die(Counter(faces)) for faces in dice])


def test_even_pairs_do_not_make_a_fair_order():
    dice = [Die(Counter(faces)) for faces in ([1, 7], [2, 2, 2, 6, 6, 6], [3, 5])]
    assert all(order_fair(pair) for pair in permutations(dice, 2))
    assert not order_fair(dice)


def test_ties_are_not_fair(study):
    assert study("kind: dice\ndice: {A: d6, B: d6}").fact("order_fair").value is False


def sums(one, other):
    return Counter(a + b for a in one for b in other)


def test_sicherman_pairs_of_four_sides_by_brute_force():
    ordinary = (1, 2, 3, 4)
    dice = [(1, *faces) for faces in combinations_with_replacement(range(2, 8), 3)]
    found = {
        frozenset(pair) for pair in product(dice, dice) if sums(*pair) == sums(*[ordinary] * 2)
    }
    assert found - {frozenset([ordinary])} == set(map(frozenset, sicherman_pairs(4)))


# A prime has none, a product of two primes one, p^2 q seven, and 2^k (trinomial(k) - 1) / 2.
@pytest.mark.parametrize(("sides", "count"), [(1, 0), (7, 0), (15, 1), (8, 3), (20, 7), (32, 25)])
def test_sicherman_pairs_have_the_ordinary_sums(sides, count):
    ordinary = range(1, sides + 1)
    assert len(set(sicherman_pairs(sides))) == count
    for pair in sicherman_pairs(sides):
        assert list(map(len, pair)) == [sides, sides] and sums(*pair) == sums(ordinary, ordinary)


def test_sichermans_own_pair(study):
    game = study("kind: dice\ndice: {A: d6}")
    assert game.fact("sicherman_pair/6/1").value == ("1 2 2 3 3 4", "1 3 4 5 6 8")
    assert game.fact("sicherman_pair/6/2").reason


def test_many_copies(study):
    game = study("kind: dice\ncopies: 500\ndice: {A: [0, 1], B: [0, 1]}")
    assert game.fact("ties/A/B").value == Fraction(math.comb(1000, 500), 2**1000)


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("\n  A: [1]\n  B: []", "line 4: dice: the die 'B' is empty"),
        ("{}", "no die"),
        ("{A: 6}", "list of faces"),
        ("{A: d999999999}", "too many faces"),
        ("{A: [1e999]}", "too many digits"),
    ],
)
def test_bad_dice_are_refused(refusal, dice, words):
    assert words in refusal(f"kind: dice\ndice: {dice}")
