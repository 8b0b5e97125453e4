from fractions import Fraction as F
from functools import cache
from itertools import combinations, product

import pytest

from chancework.kinds.contests.button_men import model
from chancework.kinds.contests.button_men.facts import ButtonMen, ButtonMenRules

SMALL = [
    ([4], [6]),
    ([1], [1]),
    ([2, 3], [4]),
    ([1, 4], [2]),  # the score can tie
    ([3], [2, 2, 3]),
    ([2, 4], [3, 3]),
    ([2, 2, 3], [1, 3]),
    ([1, 1, 2, 2], [3, 4]),
]


def fight(first, second, **keys):
    return ButtonMen(ButtonMenRules.model_validate({"fighters": {"A": first, "B": second}, **keys}))


def rolls(sizes):
    return list(product(*([(size, face) for face in range(1, size + 1)] for size in sizes)))


def mean(values):
    values = list(values)
    return F(sum(values), len(values))


def by_the_rules(first, second, best, draw):
    """The first fighter's worth, position by position, with the score kept as it is made."""

    @cache
    def worth(hands, mover, lead, passes):
        if passes == 2:
            lead += F(sum(size for size, _ in hands[0]) - sum(size for size, _ in hands[1]), 2)
            return draw if lead == 0 else int(lead > 0)
        own, other, options = hands[mover], hands[1 - mover], []
        for count, (target, (size, face)) in product(range(1, len(own) + 1), enumerate(other)):
            for chosen in combinations(range(len(own)), count):
                total = sum(own[die][1] for die in chosen)
                if total == face or (count == 1 and total > face):
                    idle = tuple(die for place, die in enumerate(own) if place not in chosen)
                    left = other[:target] + other[target + 1 :]
                    sign = -1 if mover else 1
                    after = (tuple(sorted(idle + new)) for new in rolls(own[d][0] for d in chosen))
                    options.append(
                        mean(
                            worth((hand, left)[::sign], 1 - mover, lead + sign * size, 0)
                            for hand in after
                        )
                    )
        if not options:
            return worth(hands, 1 - mover, lead, passes + 1)
        return (max, min)[mover](options) if best else mean(options)

    def opened(hands):
        own, other = (sorted(face for _, face in hand) for hand in hands)
        return draw if own == other else worth(hands, int(other < own), 0, 0)

    return mean(map(opened, product(rolls(first), rolls(second))))


@pytest.mark.parametrize(("first", "second"), SMALL)
def test_the_tables_agree_with_the_rules_played_out(first, second):
    game = fight(first, second)
    assert game.fact("beats/A/B").value == by_the_rules(first, second, False, 0)
    assert game.fact("beats/B/A").value == by_the_rules(second, first, False, 0)
    assert game.fact("random_play/A/B").value == by_the_rules(first, second, False, F(1, 2))
    assert game.fact("best_play/A/B").value == by_the_rules(first, second, True, F(1, 2))
    assert game.fact("best_play/B/A").value == 1 - game.fact("best_play/A/B").value


def test_long_integers_and_small_blocks_change_nothing(monkeypatch):
    names = ("beats/A/B", "best_play/A/B")
    usual = list(map(fight([2, 3, 4], [3, 4, 5]).fact, names))
    monkeypatch.setattr(model, "_held", lambda most: object)
    monkeypatch.setattr(model, "_BLOCK", 300)
    assert list(map(fight([2, 3, 4], [3, 4, 5]).fact, names)) == usual


def test_a_mirror_match_is_even_where_64_bits_do_not_suffice():
    game = fight([2, 2, 2, 3, 3], [2, 2, 2, 3, 3])
    assert game.fact("beats/A/B").value == game.fact("beats/B/A").value < F(1, 2)


@pytest.mark.parametrize(
    ("first", "second"), [*SMALL, ([4, 6, 8], [4, 4, 10]), ([1, 2, 2, 3, 4], [2, 2, 2, 3, 3])]
)
def test_the_simulation_agrees_with_the_exact_answers(first, second):
    game = fight(first, second, rounds=20_000)
    for pair in ("A/B", "B/A"):
        estimate = game.fact(f"simulated_beats/{pair}")
        low, high = map(float, estimate.ci95)
        assert abs(float(estimate) - float(game.fact(f"beats/{pair}"))) < high - low


def test_full_fighters_are_simulated_from_the_seed():
    def wins(**keys):
        return fight("4 4 10 12 d4", [6, 12, 20, 20, 4], rounds=2000, **keys).fact("beats/A/B")

    assert (wins().grade, wins().samples) == ("simulated", 2000)
    assert wins() == wins() != wins(seed=2)


@pytest.mark.parametrize(
    ("fighters", "fact", "cause"),
    [
        ("{A: [4]}", None, "two fighters or more"),
        ("{A: [], B: [4]}", None, "line 2: fighters: a fighter is a list of one or more"),
        ("{A: [0], B: [4]}", None, "too small"),
        ("{A: [4, X], B: [4]}", None, "swing die"),
        ("{A: [4, 1000], B: [4]}", None, "the limit is 100"),
        (
            "{A: [4, 4, 10, 12, 4], B: [6, 12, 20, 20, 4]}",
            "best_play/A/B",
            "an exact match",
        ),
        ("{A: [30, 30, 30], B: [30, 30, 30]}", "random_play/A/B", "an exact match"),
        ("{A: [4], B: [4]}", "first_match/draws", "wins, ties, losses"),
        (str({f"F{n}": [20, 20, 20] for n in range(9)}), "longest_cycle", "all the pairings"),
    ],
)
def test_bad_input_gets_its_cause(refusal, fighters, fact, cause):
    assert cause in refusal(f"kind: button_men\nfighters: {fighters}", fact=fact)


@pytest.mark.parametrize("fact", ["best_reply/F0", "beaten_by/F0", "longest_cycle"])
@pytest.mark.parametrize("dice", [[20] * 3, [20] * 8])
def test_too_many_large_matches_are_refused_before_any_is_played(refusal, dice, fact):
    fighters = {f"F{number}": dice for number in range(32)}
    assert "all the pairings" in refusal(f"kind: button_men\nfighters: {fighters}", fact=fact)
