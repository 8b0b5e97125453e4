"""What all contests share, mostly through the simplest kind."""

from fractions import Fraction

import pytest
from support import STUDIES, build, make_project

import chancework
from chancework.facts.grades import Estimate
from chancework.kinds.contests.pairings import Odds
from chancework.kinds.contests.throws import Throws

WELL = """
kind: throws
beats: {rock: scissors, scissors: paper, paper: [rock, well], well: [rock, scissors]}
"""


@pytest.mark.parametrize("size", [3, 5, 7])
def test_balanced_throws_are_played_evenly(size):
    game = chancework.load(STUDIES / f"throws-{size}.yaml")
    assert game.fact("equilibrium/rock").value == Fraction(1, size)
    assert game.fact("longest_cycle").value == size
    assert game.fact("unbeaten").value == ()


def test_the_well_drives_out_the_rock(study):
    game = study(WELL)
    weights = [game.fact(f"equilibrium/{name}").value for name in ("rock", "paper", "well")]
    assert weights == [0, Fraction(1, 3), Fraction(1, 3)]
    assert game.fact("cycle").value == ("rock", "scissors", "paper", "well")
    assert game.fact("best_reply/rock").value == ("paper", "well")
    assert [game.fact(f"has_cycle/{n}").value for n in (2, 3, 4, 5)] == [False, True, True, False]


def test_twins_share_their_weight(study):
    game = study("kind: throws\nbeats: {a: c, twin: c, b: [a, twin], c: b}")
    assert game.fact("ties/a/twin").value == 1
    assert game.fact("equilibrium/a").value == game.fact("equilibrium/twin").value == Fraction(1, 6)


def test_a_ladder_has_a_best_choice_and_no_cycle(study):
    game = study("kind: throws\nbeats: {top: [n/a, low], n/a: low}")
    assert game.fact("unbeaten").value == ("top",)
    assert game.fact("longest_cycle").value == 0
    assert game.fact("equilibrium/top").value == 1
    assert game.fact("beats/n/a/low").value == game.fact("beats/top/n/a").value == 1


def test_estimated_odds_give_no_exact_conclusions(study):
    class Sampled(Throws):
        def odds(self, one, other):
            return Odds(*(Estimate(float(p), 0, 1, 10, 1) for p in super().odds(one, other)))

    game = Sampled(study(WELL).game.rules)
    assert game.fact("beats/well/rock").grade == "simulated"
    for name in ("longest_cycle", "best_reply/rock", "equilibrium/rock", "unbeaten"):
        assert "estimated" in game.fact(name).reason


@pytest.mark.parametrize(
    ("beats", "words"),
    [
        ("{}", "no throw"),
        ("{a: a}", "cannot beat itself"),
        ("{a: b, b: a}", "both beat each other"),
        ("\n  paper: rock\n  rock: scisors\n  scissors: paper", "line 4: beats: unknown throw"),
    ],
)
def test_bad_throws_are_refused(refusal, beats, words):
    assert words in refusal(f"kind: throws\nbeats: {beats}")


def test_an_unknown_name_gets_the_nearest(refusal):
    assert "did you mean paper" in refusal(WELL, fact="beats/rock/papr")


@pytest.mark.filterwarnings("error")
def test_each_kind_has_a_section_for_odd_studies(tmp_path):
    studies = {
        "words": "kind: patterns\nletters: {H: .6, T: .4, E: 0}\npatterns: [HTH, TH, HEH]",
        "one-word": "kind: patterns\nletters: [A, B]\npatterns: ABA",
        "too-many": "kind: patterns\nletters: [H, T]\nlength: 11",
        "dice": "kind: dice\ncopies: 2\ndice: {a/b: [-1, 2.5], '#x $y$': d4}",
        "cards": "kind: bingo\nballs: 5\ncards: {A: [[1, 2], [3, free]], B: [[2, 4]]}",
        "well": WELL,
    }
    results = build(make_project(tmp_path, **studies), ("html",))
    page = " ".join((results / "report.html").read_text().split())
    assert "two finish together" in page
    assert "The wait is 10 letters" in page
    assert "takes scissors, paper and well equally often" in page
    assert "16/25" in (results / "words" / "tables" / "odds.csv").read_text()


@pytest.mark.parametrize("beats", ["{rock: [sock]}", "{hand_a: [hand_b, hand_c], hand_b: hand_c}"])
def test_throws_with_like_names_that_meet_are_no_slips(study, beats):
    assert len(study(f"kind: throws\nbeats: {beats}").fact("unbeaten").value) == 1


def test_names_with_slashes_or_a_last_space_can_be_asked_for(study):
    dice = study('kind: dice\ndice: {a/b: [3], a: [2, 4], "c ": [1]}')
    asked = ("ranking_chance/a/b/a/c ", "ranking_chance/a/a/b", "beats/a/c ")
    assert [str(dice.fact(name)) for name in asked] == ["1/2", "1/2", "1"]
    assert str(study('kind: voter\ngrid: [["a ", b]]').fact("win_chance/a ")) == "1/2"


@pytest.mark.parametrize("name", ["penney-3", "penney-4", "four-sided-die", "throws-5"])
def test_the_minimax_and_the_slow_winner_against_all_pairs(name):
    study = chancework.load(STUDIES / f"{name}.yaml")
    names = study.game.names
    wins = {(a, b): study.fact(f"beats/{a}/{b}").value for b in names for a in names if a != b}
    threats = {a: max(wins[b, a] for b in names if b != a) for a in names}
    least = min(threats.values())
    assert study.fact("reply_guarantee").value == least
    assert study.fact("safest").value == tuple(a for a in names if threats[a] == least)
    if not name.startswith("throws"):
        waits = {a: study.fact(f"wait/{a}").value for a in names}
        slow = [(a, b) for a, b in wins if wins[a, b] > wins[b, a] and waits[a] > waits[b]]
        assert study.fact("slow_winner").value == max(slow, key=wins.get, default=())


def test_a_lone_entrant_has_no_minimax(study):
    assert "no reply" in study("kind: throws\nbeats: {a: []}").fact("safest").reason
