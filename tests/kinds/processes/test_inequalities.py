import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import build, make_project, plain_text

import chancework
from chancework.kinds.kind import Show
from chancework.kinds.processes.inequalities import Inequalities, InequalityRules

KIND = "kind: inequalities\n"
LENGTH = KIND + "length_of: game.yaml"
BOARD = "kind: board\nfinish: exact\n"


def test_a_die(study):
    solved = study(KIND + "distribution: [1, 2, 3, 4, 5, 6]")
    expected = {
        "tail/5": "1/3",
        "markov_bound/5": "7/10",
        "deviation_tail/5/2": "1/3",
        "chebyshev_bound/2.5": "7/15",
        "moment/4": "2275/6",
        "norm/1": "7/2",
    }
    assert {name: str(solved.fact(name)) for name in expected} == expected
    assert float(solved.fact("norm/3")) == pytest.approx(73.5 ** (1 / 3))


def test_markovs_inequality_needs_no_negative_values(study):
    solved = study(KIND + "distribution: {-1: 1/2, 1: 1/2}")
    assert "negative" in solved.fact("markov_bound/1").reason
    assert solved.fact("norm/3").value == 1
    assert study(KIND + "distribution: {-1: 0, 1: 1}").fact("markov_bound/2").value == 0.5


@given(st.lists(st.integers(0, 20), min_size=1), st.integers(1, 20))
def test_the_inequalities_hold(values, level):
    game = Inequalities(InequalityRules.model_validate({"distribution": list(map(str, values))}))
    for tail, bound in (("tail", "markov_bound"), ("deviation_tail", "chebyshev_bound")):
        assert game.fact(f"{tail}/{level}").value <= game.fact(f"{bound}/{level}").value
    assert float(game.fact(f"norm/{level}")) <= float(game.fact(f"norm/{level + 1}"))


def test_a_geometric_length(study):
    solved = study(LENGTH, {"game.yaml": BOARD + "squares: 1\ndie: 2"})
    # Twice the ordered Bell numbers.
    assert [solved.fact(f"moment/{k}").value for k in range(1, 6)] == [2, 6, 26, 150, 1082]
    assert solved.fact("tail/3.5").value == Fraction(1, 8)
    assert solved.fact("deviation_tail/1").value == Fraction(3, 4)


def test_a_length_agrees_with_its_listed_law(study):
    game = {"game.yaml": "kind: board\nfinish: overshoot\nsquares: 3\ndie: 2"}
    played = study(LENGTH, game).game
    listed = study(KIND + "distribution: {2: 3/4, 3: 1/4}")
    reread = Inequalities(InequalityRules.model_validate(played.rules.model_dump(mode="json")))
    for name in {*played.stored(Show()), *listed.game.stored(Show())}:
        assert reread.fact(name) == listed.fact(name), name


def test_a_game_that_may_never_end(study):
    chain = "kind: chain\nstart: a\ntargets: [end]\ntransitions: {a: {a: 1/2, end: 1/4, trap: 1/4}}"
    solved = study(LENGTH, {"game.yaml": chain})
    for name in ("mean", "moment/3", "norm/2", "markov_bound/5"):
        assert solved.fact(name).value == math.inf, name
    for name in ("variance", "deviation_tail/1", "chebyshev_bound/1"):
        assert "may never end" in solved.fact(name).reason, name
    assert solved.fact("moment/0").value == 1
    assert [solved.fact(f"tail/{n}").value for n in (1, 2, 3)] == [1, 3 / 4, 5 / 8]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (BOARD + "squares: 3\ndie: [2]", "The true tail, which no bound limits"),
        (BOARD + "squares: 9\ndice: [2, 2]", "its mean and all its norms are infinite"),
        (BOARD + "squares: 1\ndie: 1", "norms stay at 1 up to order 6"),
        (BOARD + "squares: 3000\ndie: 6", "at order 2"),
        *(
            (f"kind: chain\nstart: a\ntransitions: {{a: {{a: 1 - {p}, b: {p}}}}}", "too long")
            for p in ("1e-12", "1e-400")
        ),
    ],
    ids=["endless", "at risk", "fixed", "large", "long", "past floating point"],
)
def test_the_section_on_any_length_is_built(tmp_path, game, words):
    root = make_project(tmp_path, length=KIND + "length_of: ../game.yaml")
    (root / "config" / "game.yaml").write_text(game)
    text = plain_text((build(root, ("html",)) / "report.html").read_text("utf-8"))
    assert words in text and "undefined" not in text and "can be negative" not in text


@pytest.mark.parametrize(
    ("text", "game", "words"),
    [
        (KIND + "distribution: {1: 1/2, 2: 1/3}", "", "not to 1"),
        (KIND + "distribution: {1: -1/2, 2: 1/2}", "", "negative"),
        (KIND + "distribution: {1: 1/2, 1.0: 1/2}", "", "twice"),
        (KIND + "distribution: {heads: 1}", "", "not a number"),
        (KIND, "", "either"),
        (LENGTH, "kind: bertrand", "a start and an end"),
        (LENGTH, LENGTH, "studies in a line"),
        (KIND + "length_of: absent.yaml", "", "does not exist"),
    ],
)
def test_refusals(refusal, text, game, words):
    assert words in refusal(text, {"game.yaml": game})


def test_a_study_that_changes_another_key_inherits_the_distribution(tmp_path):
    (base := tmp_path / "base.yaml").write_text("kind: inequalities\ndistribution: [1, 2, 6]\n")
    assert chancework.study(extends=str(base), exact=False).fact("mean").value == 3
