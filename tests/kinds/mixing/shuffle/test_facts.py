import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from flint import fmpq
from scipy.stats import poisson, skellam

from chancework.common.errors import Disagreement
from chancework.kinds.mixing.shuffle import faro, riffle
from chancework.kinds.mixing.shuffle.sloppy import SloppyRiffle


def deck(cards, method, more=""):
    return f"kind: shuffle\ncards: {cards}\nmethod: {method}\n{more}"


def distance_by_brute_force(cards, moves, shuffles):
    chances = {tuple(range(cards)): 1}
    for _ in range(shuffles):
        after = Counter()
        for (order, p), (move, q) in product(chances.items(), moves.items()):
            after[tuple(order[i] for i in move)] += p * q
        chances = after
    return sum(max(p - Fraction(1, math.factorial(cards)), 0) for p in chances.values())


def sloppy_once(cards, slop, random):
    """One shuffle by the rules, with the logarithm of the chance of its history."""
    middle = (cards + 1) // 2
    cut = int(np.clip(middle + random.poisson(slop) - random.poisson(slop), 1, cards - 1))
    packets = [list(range(cut)), list(range(cut, cards))]
    side = int(random.random() >= cut / cards)
    order, log_chance = [], math.log(len(packets[side]) / cards)
    while all(packets):
        extra = min(random.poisson(slop), len(packets[side]) - 1)
        if extra == len(packets[side]) - 1:
            log_chance += poisson.logsf(extra - 1, slop)
        else:
            log_chance += extra * math.log(slop) - slop - math.lgamma(extra + 1)
        order += packets[side][: extra + 1]
        del packets[side][: extra + 1]
        side = 1 - side
    return (*order, *packets[side]), cut, log_chance


@pytest.mark.parametrize(
    ("cards", "outward", "inward"), [(2, 1, 2), (6, 4, 3), (14, 12, 4), (52, 8, 52)]
)
def test_faros_restore_the_deck(study, cards, outward, inward):
    assert study(deck(cards, "out_faro")).fact("order").value == outward
    assert study(deck(cards, "In-Faro")).fact("order").value == inward


def test_positions_follow_a_deck_that_is_woven(study):
    shuffle, cards = study(deck(10, "in_faro")), list(range(1, 11))
    for shuffles in range(13):
        assert [shuffle.fact(f"position/{shuffles}/{c}").value for c in cards] == [*range(1, 11)]
        cards = [card for pair in zip(cards[5:], cards[:5], strict=True) for card in pair]


@pytest.mark.parametrize("inward", [False, True])
def test_golomb_by_both_methods(monkeypatch, inward):
    moves = [faro.faro(cards, inward) for cards in range(2, 19, 2)]
    everything = [math.factorial(len(move)) for move in moves]
    assert list(map(faro.orders_with_cuts, moves)) == everything
    monkeypatch.setattr(faro, "SCHREIER_SIMS_CARDS", 0)
    assert list(map(faro.orders_with_cuts, moves)) == everything


def test_golomb_is_not_assumed():
    assert faro.orders_with_cuts([2 * x % 9 for x in range(9)]) == 54
    with pytest.raises(Disagreement):
        faro.orders_with_cuts([2 * x % 51 for x in range(51)])


@pytest.mark.parametrize("cards", [1, 2, 3, 5])
def test_riffle_against_every_weaving(study, cards):
    moves = Counter()
    for sides in product((0, 1), repeat=cards):
        packets = [list(range(sides.count(0))), list(range(sides.count(0), cards))]
        moves[tuple(packets[side].pop(0) for side in sides)] += Fraction(1, 2**cards)
    shuffle = study(deck(cards, "riffle"))
    for k in range(5):
        assert shuffle.fact(f"distance/{k}").value == distance_by_brute_force(cards, moves, k)


def test_bayer_and_diaconis_table(study):
    shuffle = study(deck(52, "riffle"))
    distances = [round(float(shuffle.fact(f"distance/{k}")), 3) for k in range(4, 11)]
    assert distances == [1, 0.924, 0.614, 0.334, 0.167, 0.085, 0.043]
    assert shuffle.fact("shuffles_needed").value == 7


def test_certified_riffle_holds_the_exact_one(monkeypatch):
    exact = riffle.Riffle(53).distance(400)
    monkeypatch.setattr(riffle, "EXACT_BITS", 0)
    ball = riffle.Riffle(53).distance(400)
    assert ball.overlaps(exact) and ball.rel_accuracy_bits() > 100


@pytest.mark.parametrize("cards", [2, 3, 4, 5])
def test_sloppy_chances_match_play(cards):
    random, games = np.random.default_rng(cards), 3000
    seen = Counter(sloppy_once(cards, 0.8, random)[0] for _ in range(games))
    moves = {order: float(p) for order, p in SloppyRiffle(cards, fmpq(4, 5)).moves().items()}
    assert sum(moves.values()) == pytest.approx(1, abs=1e-14)
    for order in {*seen, *moves}:
        assert abs(seen[order] - games * moves[order]) < 4 * math.sqrt(games * moves[order]) + 1


def test_small_sloppy_deck_against_brute_force(study):
    moves = {order: float(p) for order, p in SloppyRiffle(5, fmpq(3, 10)).moves().items()}
    found = study(deck(5, "sloppy")).fact("distance/3")
    assert found.grade == "certified"
    assert float(found) == pytest.approx(distance_by_brute_force(5, moves, 3), abs=1e-12)


def test_no_slop_gives_the_two_faros(study):
    assert SloppyRiffle(4, fmpq(0)).moves() == {(0, 2, 1, 3): fmpq(1, 2), (2, 0, 3, 1): fmpq(1, 2)}
    assert study(deck(6, "sloppy", "slop: 0")).fact("distance/50").value >= Fraction(29, 30)


@pytest.mark.parametrize(("cards", "slop"), [(4, "0.3"), (6, "0"), (7, "0.05"), (7, "2")])
def test_sloppy_bound_never_passes_the_distance(study, cards, slop):
    shuffle = study(deck(cards, "sloppy", f"slop: {slop}"))
    sloppy = SloppyRiffle(cards, shuffle.game.rules.slop)
    assert sloppy.lower_bound(1) > 0.5
    for k in range(1, 9):
        assert float(sloppy.lower_bound(k)) <= float(shuffle.fact(f"distance/{k}")) + 1e-11


def test_sloppy_bound_matches_sampled_histories(study):
    random = np.random.default_rng(1)
    _, cuts, logs = zip(*(sloppy_once(52, 0.3, random) for _ in range(6000)), strict=True)
    logs = np.array(logs) + skellam.logpmf(np.array(cuts) - 26, 0.3, 0.3)
    shuffle = study(deck(52, "sloppy"))
    for k, margin in [(5, 0.003), (6, 0.03)]:
        histories = random.choice(logs, (50_000, k)).sum(axis=1)
        sampled = np.maximum(1 - np.exp(-math.lgamma(53) - histories), 0).mean()
        assert float(shuffle.fact(f"distance_at_least/{k}")) == pytest.approx(sampled, abs=margin)
    known = shuffle.fact("distance/5")
    assert float(known) - float(known.radius) > 0.99 and float(known) + float(known.radius) >= 1
    assert "lower bound" in shuffle.fact("distance/7").reason


@pytest.mark.parametrize("method", ["out_faro", "in_faro", "riffle", "sloppy"])
def test_every_fact_answers_or_says_why_not(study, method):
    shuffle = study(deck(8, method))
    assert shuffle.fact("distance/0").value == 1 - Fraction(1, 40320)
    assert shuffle.fact("position/0/3").value == 3
    assert 0 < float(shuffle.fact("distance_at_least/1")) <= float(shuffle.fact("distance/1"))
    for name in ("order", "position/1/1", "orders_with_cuts", "cuts_reach_all"):
        assert (shuffle.fact(name).reason is None) == method.endswith("faro")
    assert (shuffle.fact("shuffles_needed").reason is None) == (method == "riffle")


@pytest.mark.parametrize(
    ("text", "fact", "words"),
    [
        (deck(51, "out_faro"), None, "line 2: a faro needs an even deck"),
        (deck(0, "riffle"), None, "too small"),
        (deck(10**6, "riffle"), None, "the limit is 10,000"),
        (deck(52, "overhand"), None, "riffle"),
        (deck(52, "sloppy", "slop: -1"), None, "line 4: the slop runs from 0"),
        (deck(52, "in_faro"), "position/1/53", "from 1 to 52"),
        (deck(52, "riffle"), "distance/1000000000000", "too many riffles"),
        (deck(5000, "riffle"), "distance/3", "too many cards"),
        (deck(5000, "sloppy"), "distance/3", "too many cards"),
        (deck(5, "sloppy"), "distance/1000000000000", "too many shuffles"),
    ],
)
def test_refusals(refusal, text, fact, words):
    assert words in refusal(text, fact=fact)


@pytest.mark.parametrize("deck", ["cards: 52\nmethod: riffle", "cards: 20\nmethod: sloppy"])
def test_the_most_shuffles_that_leave_a_deck_unmixed(study, deck):
    game = study(f"kind: shuffle\n{deck}")
    unmixed = [k for k in range(13) if float(game.fact(f"distance_at_least/{k}")) >= 0.5]
    assert game.fact("unmixed_after").value == max(unmixed)
