import math
import random
from fractions import Fraction
from itertools import product

import pytest
from flint import fmpq
from support import STUDIES

import chancework
from chancework.kinds.contests.patterns import facts
from chancework.kinds.contests.patterns.model import Overlaps, race_chain
from chancework.markov.absorption.analysis import Absorption
from chancework.studies.cross_check import cross_check

COIN = "kind: patterns\nletters: {H: 1/2, T: 1/2}\n"


def test_penneys_published_odds(study):
    game = study(COIN + "length: 3")
    replies = {"HHH": ("THH", "7/8"), "HHT": ("THH", "3/4"), "HTH": ("HHT", "2/3")}
    for word, (reply, chance) in replies.items():
        assert game.fact(f"best_reply/{word}").value == (reply,)
        assert str(game.fact(f"beats/{reply}/{word}")) == chance
    assert game.fact("win_chance/HTH").value == Fraction(1, 8)


@pytest.mark.parametrize(("length", "cycle"), [(2, 0), (3, 4), (4, 14), (5, 30), (6, 62)])
def test_the_longest_cycle_of_words(study, length, cycle):
    assert study(COIN + f"length: {length}").fact("longest_cycle").value == cycle


def test_the_four_sided_die_has_no_cycle_through_all():
    game = chancework.load(STUDIES / "four-sided-die.yaml")
    assert [n for n in range(13) if game.fact(f"has_cycle/{n}").value] == [3, 4, 8, 9, 10]


def test_conways_formula_agrees_exactly_with_the_chain():
    chances = {"a": fmpq(1, 3), "b": fmpq(2, 3), "c": fmpq(0)}
    words = ["c", "ac", *("".join(w) for n in (1, 2, 3, 4) for w in product("ab", repeat=n))]
    overlaps, chance = Overlaps(chances), random.Random(5)
    for _ in range(200):
        one, other = pair = chance.sample(words, 2)
        chain = race_chain(chances, pair, lambda state: state or "start")
        ends = {word: chain.index[word] for word in pair if word in chain.index}
        race = Absorption(chain, ends.values(), {0: fmpq(1)})
        first = {
            word: race.hitting_probability([ends[word]]) if word in ends else 0 for word in pair
        }
        wins, _, losses = overlaps.odds(one, other)
        assert wins == (0 if one.endswith(other) else first[one])
        assert losses == (0 if other.endswith(one) else first[other])


@pytest.mark.parametrize("words", ["[HTH, TH, HHH, THT]", "[HHTH, TTH, HTT, THTT]", "[HT]"])
def test_a_race_of_all_is_the_same_by_formula_and_by_chain(study, monkeypatch, words):
    text = f"kind: patterns\nletters: {{H: 30%, T: 70%}}\npatterns: {words}"
    game = study(text)
    names = ["expected_turns", "tie_chance", *(f"win_chance/{word}" for word in game.game.names)]
    by_formula = list(map(game.fact, names))
    assert sum(fact.value for fact in by_formula[1:]) == 1
    assert "expected_turns" in cross_check(game.game).differences
    monkeypatch.setattr(facts, "_BY_FORMULA", 0)
    assert list(map(study(text).fact, names)) == by_formula


def test_a_word_that_contains_another(study):
    game = study(COIN + "patterns: [TH, HTH, THT]")
    assert game.fact("beats/TH/THT").value == 1
    # HTH ties just when the first T follows an H and is followed by one.
    assert game.fact("ties/TH/HTH").value == game.fact("tie_chance").value == Fraction(1, 4)
    assert game.fact("beats/HTH/TH").value == 0


def test_words_that_never_come(study):
    game = study("kind: patterns\nletters: {H: 1, T: 0}\npatterns: [T, HT]")
    assert game.fact("wait/T").value == game.fact("expected_turns").value == math.inf
    assert game.fact("ties/T/HT").value == 1


def test_the_monkey_types_abracadabra(study):
    letters = ", ".join("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    game = study(f"kind: patterns\nletters: [{letters}]\npatterns: ABRACADABRA")
    assert game.fact("expected_turns").value == 26**11 + 26**4 + 26


def test_letters_of_several_characters(study):
    game = study("kind: patterns\nletters: [up, down]\npatterns: [upup, down up, [up, down]]")
    assert game.game.names == ["upup", "down up", "up down"]
    assert game.fact("beats/downup/up up").value == Fraction(3, 4)


def test_length_replaces_inherited_patterns(study):
    game = study("extends: base.yaml\nlength: 1", {"base.yaml": COIN + "patterns: [HH]"})
    assert game.game.names == ["H", "T"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (COIN, "either 'patterns'"),
        (COIN + "patterns:\n- HT\n- HX", "line 5: patterns: 'X' in 'HX' is no letter"),
        (COIN + "patterns: [HT, H T]", "given twice"),
        (COIN + "patterns: ['']", "empty"),
        (COIN + "length: 40", "too many words"),
        ("kind: patterns\nletters: [1, 2, 12]\npatterns: [12]", "may mean"),
        ("kind: patterns\nletters: {H: 1/2, T: 1/3}\nlength: 2", "5/6"),
    ],
)
def test_bad_words_are_refused(refusal, text, words):
    assert words in refusal(text)


def test_a_word_that_never_appears_is_in_no_slow_pair(study):
    game = study("kind: patterns\nletters: {H: .6, T: .4, E: 0}\npatterns: [HH, HEH]")
    assert game.fact("slow_winner").value == ()
