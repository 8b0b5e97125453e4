import math
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest
from flint import fmpq

from chancework.kinds.mixing import orders
from chancework.kinds.mixing.amidakuji import model, random_rungs


def lottery(lines, more=""):
    return f"kind: amidakuji\nlines: {lines}\n{more}"


def outcomes(lines, rungs):
    """The chance of each permutation, from every ladder with so many rungs."""
    ladders = list(product(range(1, lines), repeat=rungs))
    counts = Counter(tuple(model.trace(lines, one)) for one in ladders)
    return Counter({lands: Fraction(count, len(ladders)) for lands, count in counts.items()})


def excess(chances, count):
    return sum(max(chance - Fraction(1, count), 0) for chance in chances)


@pytest.mark.parametrize(
    ("keys", "lands", "fewest"),
    [
        ("rungs: 1", [2, 1, 3], 1),
        ("rungs: [1, 2]", [3, 1, 2], 2),
        ("rungs: []", [1, 2, 3], 0),
        ("rungs: [[1, 3], 2, [], 2, 1]", [1, 2, 4, 3], 1),
        ("lands: [3, 1, 2]", [3, 1, 2], 2),
        ("", [1], 0),
    ],
)
def test_fixed_ladders(study, keys, lands, fewest):
    fixed = study(lottery(len(lands), keys))
    assert [fixed.fact(f"lands/{line + 1}").value for line in range(len(lands))] == lands
    assert fixed.fact("fewest_rungs").value == fewest
    assert model.trace(len(lands), list(map(int, fixed.fact("shortest_ladder").value))) == lands


def test_shortest_ladders_against_a_search():
    fewest = {}
    for rungs in range(7):
        fewest = dict.fromkeys(outcomes(4, rungs), rungs) | fewest
    assert fewest == {lands: model.crossings(lands) for lands in permutations(range(1, 5))}
    for lands in permutations(range(1, 7)):
        rungs = model.shortest(lands)
        assert tuple(model.trace(6, rungs)) == lands and len(rungs) == model.crossings(lands)


@pytest.mark.parametrize(("lines", "rungs"), [(2, 0), (2, 3), (3, 7), (4, 0), (4, 6), (6, 4)])
def test_random_rungs_against_every_ladder(study, lines, rungs):
    random, ends = study(lottery(lines)), range(1, lines + 1)
    chances, count = outcomes(lines, rungs), math.factorial(lines)
    rows = [
        [sum(p for lands, p in chances.items() if lands[start - 1] == end) for end in ends]
        for start in ends
    ]
    assert [[random.fact(f"land_chance/{rungs}/{a}/{b}").value for b in ends] for a in ends] == rows
    assert random.fact(f"line_distance/{rungs}").value == max(excess(row, lines) for row in rows)
    assert random.fact(f"matching_distance/{rungs}").value == excess(chances.values(), count) >= 0.5
    tossed = [chance / 2 for chance in (chances + outcomes(lines, rungs + 1)).values()]
    assert random.fact(f"tossed_distance/{rungs}").value == excess(tossed, count)


@pytest.mark.parametrize(("lines", "needed"), [(3, 7), (4, 19), (5, 41), (10, 380), (30, 10_990)])
def test_rungs_needed_is_the_first_fair_number(study, lines, needed):
    random = study(lottery(lines))
    assert random.fact("rungs_needed").value == needed
    before, at = (random.fact(f"line_distance/{rungs}").value for rungs in (needed - 1, needed))
    assert before > Fraction(1, 100) >= at


def test_the_toss_repairs_the_parity(study):
    random = study(lottery(5))
    needed = random.fact("tossed_rungs_needed").value
    before, at = (random.fact(f"tossed_distance/{rungs}").value for rungs in (needed - 1, needed))
    assert before > Fraction(1, 100) >= at
    assert random.fact("matching_distance/500").value == Fraction(1, 2)


def test_one_and_two_lines(study):
    one, two = study(lottery(1)), study(lottery(2))
    assert one.fact("land_chance/5/1/1").value == 1
    assert one.fact("rungs_needed").value == one.fact("matching_distance/5").value == 0
    assert two.fact("land_chance/999999999999/1/2").value == 1
    assert "two lines" in two.fact("rungs_needed").reason
    assert "random" in two.fact("lands/1").reason
    assert two.fact("tossed_rungs_needed").value == 0


def test_certified_answers_hold_the_exact_ones(monkeypatch):
    def answers():
        walk = orders.OrderWalk(4, {(1, 0, 2, 3): fmpq(1, 3), (1, 2, 3, 0): fmpq(2, 3)})
        paths = random_rungs.landing_probability(7, 90, 2, 6), random_rungs.line_distance(7, 90)
        return [*paths, walk.distance(9), walk.distance(9, toss=True)]

    exact = answers()
    monkeypatch.setattr(random_rungs, "EXACT_BITS", 0)
    monkeypatch.setattr(orders, "EXACT_STEPS", 0)
    for ball, truth in zip(answers(), exact, strict=True):
        assert ball.contains(truth) and 0 < ball.rad() < 1e-12


def test_lands_replace_inherited_rungs(study):
    variant = study("extends: a.yaml\nlands: [1, 3, 2]", {"a.yaml": lottery(3, "rungs: [1]")})
    assert variant.fact("lands/2").value == 3


@pytest.mark.parametrize(
    ("text", "fact", "words"),
    [
        (lottery(4, "rungs:\n- [1, 3]\n- [3, 2]"), None, "line 5: rungs 2 and 3 share line 3"),
        (lottery(4, "rungs: [[2, 2]]"), None, "share line"),
        (lottery(4, "rungs: [4]"), None, "rung 4 is off the ladder"),
        (lottery(4, "rungs: [0]"), None, "rung 0 is off the ladder"),
        (lottery(4, "rungs: [[[1]]]"), None, "expected a whole number"),
        (lottery(3, "lands: [1, 2]"), None, "2 entries for 3 lines"),
        (lottery(3, "lands: [2, 1, 2]"), None, "lines 1 and 3 both land on 2"),
        (lottery(3, "lands: [0, 1, 2]"), None, "from 1 to 3"),
        (lottery(3, "lands: {1: 2, 2: 1, 3: 3}"), None, "found a mapping"),
        (lottery(2, "lands: [2, 1]\nrungs: [1]"), None, "not both"),
        (lottery(10**9), None, "too many lines"),
        (lottery(3), "lands/4", "from 1 to 3"),
        (lottery(3), "land_chance/2/0/1", "from 1 to 3"),
        (lottery(3), f"line_distance/{10**20}", "too many random rungs"),
        (lottery(12), "matching_distance/3", "too many lines"),
    ],
)
def test_refusals(refusal, text, fact, words):
    assert words in refusal(text, fact=fact)
