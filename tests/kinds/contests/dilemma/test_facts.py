from fractions import Fraction as F

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st
from support import STUDIES

import chancework
from chancework.kinds.contests.dilemma import replicator
from chancework.kinds.contests.dilemma.facts import Dilemma, DilemmaRules

SAINT, SINNER, COPIER = (1, 1, 1, 1, 1), (0, 0, 0, 0, 0), (1, 1, 0, 1, 0)
PAYOFFS = "payoffs: {reward: 3, sucker: 0, temptation: 5, punishment: 1}"


def dilemma(payoffs=(3, 0, 5, 1), **strategies):
    keys = {
        "payoffs": dict(
            zip(("reward", "sucker", "temptation", "punishment"), payoffs, strict=True)
        ),
        "strategies": {name: {"opens": s[0], "after": s[1:]} for name, s in strategies.items()},
    }
    return Dilemma(DilemmaRules.model_validate(keys))


def test_zero_determinant_strategies_enforce_their_relations():
    nine = chancework.load(STUDIES / "dilemma.yaml")

    def payoff(one, other):
        return nine.fact(f"payoff/{one}/{other}").value

    for name in nine.game.names:
        assert payoff(name, "SET-2") == 2
        assert payoff("EXTORT-2", name) - 1 == 2 * (payoff(name, "EXTORT-2") - 1)
        assert 3 - payoff("GEN-2", name) == 2 * (3 - payoff(name, "GEN-2"))


def test_a_periodic_match_is_averaged_over_its_cycle():
    game = dilemma(A=COPIER, B=(0, *COPIER[1:]))
    assert game.fact("payoff/A/B").value == game.fact("payoff/B/A").value == F(5, 2)


def test_the_opening_decides_where_a_reducible_match_settles():
    game = dilemma(A=(F(1, 3), 1, 1, 0, 0), B=(F(1, 2), 1, 1, 0, 0))  # both repeat their move
    assert game.fact("payoff/A/B").value == F(3 + 0 + 2 * 5 + 2 * 1, 6)
    odds = [game.fact(name).value for name in ("beats/A/B", "ties/A/B", "beats/B/A")]
    assert odds == [F(1, 3), F(1, 2), F(1, 6)]


STRATEGY = st.tuples(*[st.sampled_from([0, 1, F(1, 3), F(9, 10)])] * 5)


@given(STRATEGY, STRATEGY)
def test_payoffs_agree_with_powers_of_the_matrix(one, other):
    game = dilemma(A=one, B=other)
    answers = game.float_answers()
    assert len(answers) == 4
    for name, answer in answers.items():
        assert float(game.fact(name)) == pytest.approx(answer, rel=1e-10, abs=1e-300)


def test_the_first_generations_are_exact():
    game = dilemma(C=SAINT, D=SINNER)
    assert [game.fact(f"share/{g}/C").value for g in range(3)] == [F(1, 2), F(1, 3), F(3, 17)]
    assert game.fact("mean_payoff/0").value == F(9, 4)


def test_certified_shares_hold_the_exact_ones(monkeypatch):
    exact = dilemma(C=SAINT, D=SINNER, T=COPIER).fact("share/9/T")
    monkeypatch.setattr(replicator, "EXACT_BITS", 10)
    ball = dilemma(C=SAINT, D=SINNER, T=COPIER).fact("share/9/T")
    assert (exact.grade, ball.grade) == ("exact", "certified")
    assert abs(F(ball.decimal) - exact.value) <= F(ball.radius) < F(1, 10**28)


def test_the_last_generation_keeps_its_digits_and_a_vanishing_share_is_bounded():
    assert float(dilemma(C=SAINT, D=SINNER, T=COPIER).fact("share/1000/T").radius) < 1e-28
    vanishing = dilemma(C=SAINT, D=SINNER).fact("share/1000/C")
    assert (vanishing.grade, vanishing.decimal) == ("certified", "0")


def test_twins_lead_together():
    assert dilemma(D=SINNER, T=COPIER, U=COPIER, C=SAINT).fact("leaders").value == ("T", "U")


def test_a_strategy_that_earns_nothing_dies_at_once():
    game = dilemma((3, 0, 5, 0), D=SINNER, T=COPIER)
    assert (game.fact("share/1/D").value, game.fact("share/500/T").value) == (0, 1)


def test_negative_payoffs_serve_while_the_means_are_positive():
    game = dilemma((3, -1, 5, 1), C=SAINT, D=SINNER)
    assert game.fact("share/1/C").value == F(1, 4)
    assert game.fact("share/2/C").value == 0


@pytest.mark.parametrize(
    ("payoffs", "cause"),
    [((-1, -3, 0, -2), "'C' is negative"), ((0, 0, 0, 0), "every mean payoff")],
)
def test_shares_are_undefined_without_positive_means(payoffs, cause):
    game = dilemma(payoffs, C=SAINT, D=SINNER)
    assert game.fact("payoff/C/D").value == payoffs[1]
    assert cause in game.fact("share/5/C").reason


def test_rounds_may_be_named(study):
    after = "{dd: 0, CC: 1, DC: 1/2, CD: 0}"
    loaded = study(f"kind: dilemma\n{PAYOFFS}\nstrategies: {{A: {{opens: 1, after: {after}}}}}")
    assert loaded.game.rules.strategies["A"].after == (1, 0, fmpq(1, 2), 0)


@pytest.mark.parametrize(
    ("strategies", "fact", "cause"),
    [
        ("{}", None, "at least one strategy"),
        ("{A: {opens: 1, after: [1, 0, 1]}}", None, "line 3: strategies: `after` takes four"),
        ("{A: {after: [1, 0, 1, 0]}}", None, "'opens' is required"),
        ("{A: {opens: 1e-200, after: [1, 0, 1, 0]}}", None, "the limit is 100"),
        ("{A: {opens: 1, after: [1, 0, 1, 0]}}", "share/1001/A", "the limit is 1,000"),
        ("{A: {opens: 1, after: [1, 0, 1, 0]}}", "payoff/A/B", "unknown name 'B'"),
    ],
)
def test_bad_input_gets_its_cause(refusal, strategies, fact, cause):
    assert cause in refusal(f"kind: dilemma\n{PAYOFFS}\nstrategies: {strategies}", fact=fact)
