import math
from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest
from flint import fmpq

from chancework.kinds.contests.truel import census, closed_form
from chancework.kinds.contests.truel.facts import PLAYS, Truel, TruelRules


def truel(hits, weakest="pass"):
    hit = dict(zip("ABC", map(str, hits), strict=True))
    return Truel(TruelRules.model_validate({"hit": hit, "weakest": weakest}))


def chances(game, fact="win_chance"):
    return [game.fact(f"{fact}/{name}").value for name in "ABC"]


def test_the_classic_truel_has_its_known_odds():
    assert chances(truel(["1/3", "2/3", 1])) == [F(25, 63), F(8, 21), F(2, 9)]
    assert chances(truel(["1/3", "2/3", 1], "shoot")) == [F(59, 189), F(34, 63), F(4, 27)]


def test_the_chain_agrees_with_the_closed_form_in_any_order_with_ties_and_sure_shots():
    for hits in product([F(0), F(1, 5), F(1, 4), F(1)], repeat=3):
        game, floats = truel(hits, "best"), np.array(hits, float)
        for play in (*PLAYS, "best"):
            exact = chances(game, "win_chance" if play == "best" else f"win_chance_if/{play}")
            assert sum(exact) == any(hits)
            assert list(map(float, exact)) == pytest.approx(
                closed_form.win_probabilities(floats, play)
            )


def test_the_weakest_need_not_fire_first():
    # A kills B at once, and C has one shot at A.
    assert chances(truel([1, "1/2", "1/4"])) == [F(3, 4), 0, F(1, 4)]


def test_of_equal_shots_the_later_is_the_stronger():
    game = truel(["1/2"] * 3)
    assert chances(game) == [F(2, 3), F(2, 9), F(1, 9)]
    assert chances(game, "win_chance_if/random") == [F(1, 3)] * 3


@pytest.mark.parametrize(
    ("hits", "shoots", "wins"),
    [(["1/5", "1/4", 1], True, F(59, 200)), (["1/3", "2/3", 1], False, F(25, 63))],
)
def test_best_takes_the_better_choice(hits, shoots, wins):
    game = truel(hits, "best")
    assert (game.fact("shooting_pays").value, chances(game)[0]) == (shoots, wins)


def test_if_nobody_can_hit_nobody_wins():
    game = truel([0, 0, 0], "best")
    assert chances(game) == [0, 0, 0]
    assert game.fact("expected_turns").value == math.inf
    assert (game.fact("favourites").value, game.fact("ties/A/B").value) == ((), 1)


def test_a_duel_keeps_the_firing_order():
    game = truel(["1/3", "1/2", 1])
    assert [game.fact(f"beats/{pair}").value for pair in ("A/C", "C/A")] == [F(1, 3), F(2, 3)]


def test_the_census_counts_what_the_chain_finds():
    games = [truel([F(hits, 7) for hits in three]) for three in combinations(range(1, 8), 3)]
    found = census.census(7)
    assert found.shooting_pays * 35 == sum(game.shooting_pays() for game in games) > 0
    for share, name in zip(found.favourite, "ABC", strict=True):
        assert share * 35 == sum(game.favourites() == [name] for game in games)


def test_the_search_for_thirds_finds_what_trying_every_truel_finds():
    found = []
    for sides in range(43, 85):  # every smaller die divides one of these
        grid = np.array(list(combinations(range(1, sides + 1), 3))).T
        fair = abs(closed_form.win_probabilities(grid / sides, "pass") - 1 / 3).max(axis=0) < 1e-12
        found += [(sides, tuple(hits)) for hits in grid[:, fair].T.tolist()]
    assert census.thirds(84) == found


def test_every_truel_that_the_search_finds_is_fair():
    assert truel([0, 0, 0]).fact("thirds_dice/600").value == ("84", "120", "280")
    for sides, hits in census.thirds(2000):
        assert chances(truel([F(hit, sides) for hit in hits])) == [F(1, 3)] * 3


@pytest.mark.parametrize("t", [13, fmpq(40, 3), 17, 1000])
def test_the_family_of_fair_truels_in_the_report(t):
    b = fmpq(8) * (t - 2) / (t * t - 1)
    c = b * (b + abs(4 - t * b)) / (4 * (1 - b))
    odds = 3 * b * b / (b + c - b * c) - b
    assert odds / (1 + odds) < b < c
    assert chances(truel([odds / (1 + odds), b, c])) == [F(1, 3)] * 3


@pytest.mark.parametrize(
    ("keys", "fact", "cause"),
    [
        ("hit: {A: 1/2, B: 1}", None, "line 2: hit: a truel has three players, not 2"),
        ("hit: {A: 1/2, B: 1, C: 2}", None, "more than 1"),
        ("hit: {A: 0, B: 0, C: 1}", "win_chance/D", "unknown name 'D'"),
        ("hit: {A: 0, B: 0, C: 1}", "win_chance_if/duck/A", "pass, shoot, random"),
        ("hit: {A: 0, B: 0, C: 1}", "seat_win_chance/0", "1, 2 or 3"),
        ("hit: {A: 0, B: 0, C: 1}", "shooting_pays_share/2", "3 sides or more"),
        ("hit: {A: 0, B: 0, C: 1}", "thirds_dice/999999", "the limit is"),
    ],
)
def test_bad_input_gets_its_cause(refusal, keys, fact, cause):
    assert cause in refusal(f"kind: truel\n{keys}", fact=fact)


@pytest.mark.parametrize("t", [F(37, 3), F(13), F(17), F(29), F(101, 7), F(1000)])
def test_the_reports_family_of_fair_truels(t):
    a, b, c = 4 / (t + 3), 8 * (t - 2) / (t * t - 1), 8 * (t - 2) / ((t - 1) * (t - 5))
    game = truel([a, b, c], "best")
    assert chances(game) == [F(1, 3)] * 3 and game.fact("shooting_pays").value is False
