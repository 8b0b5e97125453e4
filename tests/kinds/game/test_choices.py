"""Games with choices, against published values, other kinds' solvers and plain recursion."""

import runpy
from fractions import Fraction as F
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
from support import STUDIES

import chancework
from chancework.markov.decision import optimal_play

EXAMPLES = Path(__file__).parent / "examples"


def of(turn, start=lambda play: 0, **keys):
    return chancework.study(kind="game", start=start, turn=turn, **keys)


def printed(study, *names):
    return [str(study.fact(name)) for name in names]


def pig(goal, **keys):
    return chancework.study(extends=STUDIES / "pig.yaml", goal=goal, map=None, **keys)


def test_published_values():
    box = chancework.load(STUDIES / "shut-the-box.yaml")
    assert printed(box, "outcome_chance/0") == ["956177159/9795520512"]
    alone = chancework.load(STUDIES / "pig-alone.yaml").fact("expected_count/rounds")
    assert (alone.grade, round(float(alone), 6)) == ("exact", 12.545232)


@pytest.mark.parametrize("hit", [("1/5", "1/4", "1"), ("3/10", "1/2", "1"), ("1/2", "3/5", "7/10")])
def test_a_truel_against_its_own_kind(hit):
    def turn(state, play):
        alive, shooter = state
        aims = shooter or len(alive) == 2 or play.choose(["pass", "shoot"]) == "shoot"
        if aims and play.chance(hit[shooter]):
            alive = tuple(one for one in alive if one != max(set(alive) - {shooter}))
        if len(alive) == 1:
            return play.end("ABC"[shooter])
        return alive, min(alive, key=lambda one: (one - shooter - 1) % 3)

    game = of(turn, lambda play: ((0, 1, 2), 0), maximize="outcome_chance/A")
    truel = chancework.study(kind="truel", hit=dict(zip("ABC", hit, strict=True)))
    for name in "ABC":
        assert printed(game, f"outcome_chance/{name}") == printed(truel, f"win_chance/{name}")


def test_button_men_against_its_own_kind():
    fighters = (2, 4), (3, 4)

    def start(play):
        dice = tuple(tuple((size, play.roll(size)) for size in sizes) for sizes in fighters)
        first, second = (sorted(face for _, face in side) for side in dice)
        return play.end(F(1, 2)) if first == second else (dice, int(second < first), False)

    def attacks(own, other):
        for group in (g for n in (1, 2) for g in combinations(range(len(own)), n)):
            power = sum(own[die][1] for die in group)
            for target, (_, face) in enumerate(other):
                if power == face or len(group) == 1 and power > face:
                    yield group, target

    def turn(state, play):
        dice, mover, passed = state
        own, other = dice[mover], dice[1 - mover]
        if options := list(attacks(own, other)):
            group, target = play.choose(options, opponent=mover == 1)
            own = tuple((s, play.roll(s) if n in group else f) for n, (s, f) in enumerate(own))
            other = other[:target] + other[target + 1 :]
            return ((other, own) if mover else (own, other)), 1 - mover, False
        if not passed:
            return dice, 1 - mover, True
        left = [sum(size for size, _ in side) for side in dice]
        scores = [2 * (sum(fighters[1 - side]) - left[1 - side]) + left[side] for side in (0, 1)]
        return play.end(F(1 + (scores[0] > scores[1]) - (scores[0] < scores[1]), 2))

    match = chancework.study(kind="button_men", fighters=dict(zip("AB", fighters, strict=True)))
    game = of(turn, start, maximize="expected_outcome")
    assert printed(game, "expected_outcome") == printed(match, "best_play/A/B")


def test_first_orchard_against_recursion():
    @cache
    def wins(trees, raven):
        if not raven or not any(trees):
            return F(bool(raven))
        picked = [
            wins((*trees[:n], t - 1, *trees[n + 1 :]), raven) for n, t in enumerate(trees) if t
        ]
        return (sum(picked) + max(picked) + wins(trees, raven - 1)) / (len(picked) + 2)

    keys = {"maximize": "outcome_chance/we win", "fruits": 2, "path": 3}
    orchard = chancework.study(extends=EXAMPLES / "first_orchard.py", **keys)
    assert orchard.fact("outcome_chance/we win").value == wins((2, 2, 2, 2), 3)


def test_blackjack_against_recursion():
    rules = runpy.run_path(str(EXAMPLES / "blackjack.py"))

    def mean(after):
        return sum(weight * after(card) for card, weight in rules["CARDS"].items()) / F(13)

    @cache
    def standing(total, dealer):
        if dealer.total < 17:
            return mean(lambda card: standing(total, dealer.plus(card)))
        return 1 if dealer.total > 21 else (total > dealer.total) - (total < dealer.total)

    @cache
    def best(hand, dealer):
        if hand.total > 21:
            return -1
        return max(standing(hand.total, dealer), mean(lambda card: best(hand.plus(card), dealer)))

    new = rules["Hand"]()
    value = mean(lambda a: mean(lambda b: mean(lambda c: best(new.plus(a).plus(b), new.plus(c)))))
    game = chancework.study(extends=EXAMPLES / "blackjack.py", maximize="expected_outcome")
    assert game.fact("expected_outcome").value == value
    assert printed(game, "best_option/16 False 10 False False") == ["hit"]


def test_the_strategy_by_name_and_beside_plainer_play():
    def turn(_, play):
        face = play.roll(6)
        return play.end(face if play.choose(["keep", "again"]) == "keep" else play.roll(6))

    game = of(turn, maximize="expected_outcome")
    assert printed(game, "best_option/0 then 3", "best_option/0 then 4") == ["again", "keep"]
    assert printed(game, "option_cost/0 then 1/keep", "option_cost/0 then 1/again") == ["5/2", "0"]
    assert printed(game, "aim_with/best", "aim_with/first", "situations") == ["17/4", "7/2", "6"]
    assert game.fact("has_opponent").value is False
    assert list(game.table("strategy")["Best option"]) == ["again"] * 3 + ["keep"] * 3


def test_options_that_differ_by_1e_30_are_told_apart():
    def turn(_, play):
        edge = play.choose([0, F(1, 10**30), -F(1, 10**30)])
        return play.end("win") if play.chance(F(1, 3) + edge) else play.pick([0, play.end("lose")])

    assert printed(of(turn, maximize="outcome_chance/win"), "best_option/0") == [f"1/{10**30}"]


def test_a_stake_of_nothing_is_not_taken_for_ever():
    def turn(purse, play):
        stake = play.choose(range(min(purse, 4 - purse) + 1))
        purse += stake if play.chance("1/2") else -stake
        return play.end("rich" if purse else "broke") if purse in (0, 4) else purse

    game = of(turn, lambda play: 1, maximize="outcome_chance/rich")
    assert printed(game, "outcome_chance/rich", "finish_chance", "best_option/2") == [
        "1/4",
        "1",
        "1",
    ]
    assert printed(of(turn, lambda play: 1, maximize="expected_turns"), "expected_turns") == ["inf"]
    assert printed(of(turn, lambda play: 1, minimize="outcome_chance/broke"), "finish_chance") == [
        "0"
    ]


def test_an_opponent_may_stall_for_ever():
    def turn(_, play):
        return play.end("done") if play.choose(["go", "stall"], opponent=True) == "go" else 0

    assert printed(of(turn, maximize="outcome_chance/done"), "outcome_chance/done") == ["0"]
    assert printed(of(turn, minimize="expected_turns"), "expected_turns") == ["inf"]
    assert of(turn, minimize="expected_turns").fact("has_opponent").value is True


def test_past_the_exact_sizes_the_value_is_certified(monkeypatch):
    exact = pig(12).fact("outcome_chance/first")
    monkeypatch.setattr(optimal_play, "EXACT_STATES", 0)
    ball = pig(12).fact("outcome_chance/first")
    assert (exact.grade, ball.grade) == ("exact", "certified")
    assert abs(F(ball.decimal) - exact.value) <= F(ball.radius) < 1e-11


def test_a_fact_that_rests_on_an_unproved_choice_is_only_numeric():
    def turn(_, play):
        edge = play.choose([0, F(1, 10**30)])
        play.count("edges", bool(edge))
        return play.end("win" if play.chance(F(1, 3) + edge) else "lose")

    game = of(turn, maximize="outcome_chance/win", exact=False)
    grades = [game.fact(name).grade for name in ("outcome_chance/win", "expected_count/edges")]
    assert grades == ["certified", "numeric"]


@pytest.mark.parametrize(
    ("aim", "cause"),
    [
        ("", "needs an aim"),
        ("maximize: median_turns", "line 3: 'median_turns' cannot be an aim"),
        ("maximize: outcome_chance/wn", "line 3: .*did you mean win"),
        ("maximize: expected_outcome", "line 3: .*the outcome 'win' is not a number"),
        ("maximize: expected_count/swing", "line 3: .*both rises and falls"),
        ("maximize: expected_turns\nminimize: expected_turns", "either"),
    ],
)
def test_an_aim_without_meaning(game, aim, cause):
    rules = """
        def turn(side, play):
            play.count("swing", 1 if side else -1)
            return play.choose([1 - side, play.end("win")], opponent=bool(side))
    """
    with pytest.raises(chancework.InputError, match=cause):
        game(rules, aim).fact("finish_chance")


def test_the_map_holds_the_best_option_of_each_cell():
    game = chancework.study(
        extends=STUDIES / "pig-alone.yaml", goal=40, map={"x": "stake", "y": "banked"}
    )
    axes = game.figure("strategy").axes[0]
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("stake", "banked")
    cells = game._stored.data["map"]["cells"]
    assert {option for _, _, option in cells} == {"hold", "roll"}
    for stake, banked, option in cells:
        assert printed(game, f"best_option/({banked}, {stake})") == [option]
