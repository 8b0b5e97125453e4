import math
from collections import Counter
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from flint import fmpq
from support import STUDIES, build, make_project

import chancework
from chancework.analyses.players import Players
from chancework.kinds.races.cards import dealt
from chancework.kinds.races.cards.simulation import Dealer
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.explore import explore

TINY = """\
kind: card_board
spaces: [red, blue, Cake, red, blue, red, blue, red]
deck:
  single: {red: 2, blue: 1}
  double: {blue: 1}
  pictures: [Cake]
finish: overshoot
shortcuts: {1: 4}
sticky: [5]
"""
VARIANTS = {
    "plain": TINY,
    "exact": TINY.replace("overshoot", "exact"),
    "lost turns": TINY + "lose_turns: {4: 2, 5: 1, 3: 1}",
    "chained": TINY.replace("{1: 4}", "{1: 4, 4: 6}") + "chain_jumps: true",
    "trap": TINY.replace("overshoot", "exact").replace("[5]", "[7]"),
}


@pytest.fixture(scope="module")
def candy_land():
    return chancework.load(STUDIES / "candy-land.yaml")


def row(game, state):
    chain = game.chain
    return {chain.name(to): 5 * chance for to, chance in chain.row(chain.index[state]).items()}


def test_each_sort_of_card_moves_as_the_rules_say(study):
    game = study(TINY).game
    assert row(game, "0") == {"4": 2, "2": 1, "5": 1, "3": 1}
    assert row(game, "5") == {"5": 3, "7": 1, "8": 1}
    assert row(study(VARIANTS["exact"]).game, "7") == {"8": 2, "7": 2, "3": 1}
    assert row(study(VARIANTS["lost turns"]).game, "5") == {"5": 3, "7": 1, "8": 1}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_dealers_table_gives_the_chain(study, name):
    game = study(VARIANTS[name]).game
    dealer = Dealer(game.rules)
    for state in set(range(len(game.chain))) - {game.goal}:
        counts = Counter(dealer.following[state, dealer.deck].tolist())
        assert {to: fmpq(count, 5) for to, count in counts.items()} == game.chain.row(state)


def dealt_exactly(game, players):
    """The chain of all players' states, the seat to move and the cards left. Wins come first."""
    following, full = Dealer(game.rules).following, tuple(c.copies for c in game.rules.cards)

    def step(state):
        if isinstance(state, int):
            return
        seat, left, *places = state
        waits = places[seat] > game.goal
        for card, copies in [(0, sum(left))] if waits else enumerate(left):
            rest = left if waits else (*left[:card], copies - 1, *left[card + 1 :])
            to = int(following[places[seat], card])
            moved = (
                (seat + 1) % players,
                rest if any(rest) else full,
                *places[:seat],
                to,
                *places[seat + 1 :],
            )
            yield seat if to == game.goal else moved, fmpq(copies, sum(left))

    chain = explore([*range(players), (0, full, *[0] * players)], step)
    return Absorption(chain, range(players), {players: fmpq(1)})


def is_near(estimate, truth):
    return abs(estimate.mean - truth) <= estimate.high - estimate.low


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("name", VARIANTS)
def test_the_dealt_simulation_meets_the_exact_solution_of_a_tiny_deck(
    study, monkeypatch, name, players
):
    monkeypatch.setattr(dealt, "DEALT_GAMES", 50_000)
    game = study(VARIANTS[name]).game
    exact, moves = dealt_exactly(game, players), game.dealt_expected_moves(players)
    assert (
        moves == math.inf == exact.float_steps()
        if name == "trap"
        else is_near(moves, exact.float_steps())
    )
    first = Absorption(exact.chain, [0], exact.start).float_probability()
    assert is_near(game.dealt_win_chance(players, 1), min(first, 1))


def test_with_replacement_the_same_simulator_meets_the_exact_answer(candy_land):
    game, random = candy_land.game, np.random.default_rng(1)
    moves = Dealer(game.rules).play(40_000, 3, 10_000, random, dealt=False).moves
    assert (
        abs(moves.mean() - float(Players.of(game.model).expected_moves(3))) < 4 * moves.std() / 200
    )
    assert (
        abs((moves % 3 == 1).mean() - float(Players.of(game.model).win_chance(3, 1)))
        < 4 * 0.5 / 200
    )


def test_dealing_shortens_candy_land(candy_land):
    dealt = candy_land.fact("dealt_expected_moves/1")
    assert dealt.samples >= 1_000_000
    assert round(float(dealt), 1) == 37.2
    assert round(float(candy_land.fact("expected_turns")), 2) == 39.18


def test_rusins_printed_mode_is_the_lower_peak():
    rusin = chancework.load(STUDIES / "candy-land-66.yaml")
    assert rusin.fact("peaks").value == ("17", "26")
    assert rusin.fact("mode_turns").value == 26
    assert round(float(rusin.fact("finish_on_turn/17")), 3) == 0.023


def test_the_second_numbering_is_the_papers(candy_land):
    for space, number in {59: 57, 5: 57, 47: 45, 48: 46, 86: 84, 121: 119, 134: 132, 4: 4}.items():
        numbered = candy_land.fact(f"expected_turns_from_numbered/{number}")
        assert candy_land.fact(f"expected_turns_from/{space}") == numbered
    with pytest.raises(chancework.InputError, match="end at 132"):
        candy_land.fact("expected_turns_from_numbered/133")


def test_a_game_that_only_dealing_makes_endless_is_refused(study):
    """Three reds in a row win, and a deck of two cards never deals them."""
    deck = "deck: {single: {red: 1}, pictures: Cake}"
    track = study(f"{{kind: card_board, finish: exact, spaces: [Cake, red, red, red], {deck}}}")
    assert track.fact("finish_chance").value == Fraction(1)
    with pytest.raises(chancework.InputError, match="not over after"):
        track.fact("dealt_expected_moves/1")


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("{blue: 1}", "{bleu: 1}", 5, "'bleu' has no space of its name; did you mean blue"),
        ("[Cake]", "[Cake, Pie]", 6, "'Pie' has no space"),
        ("[Cake]", "[red]", 6, "must name one space"),
        ("[5]", "[3]", 9, "no card frees"),
        ("[5]", "[9]", 9, "not on the track"),
        ("{1: 4}", "{1: 40}", 8, "from 1 to 40 is off the track"),
        ("{1: 4}", "{1: 4, 4: 6}", 8, "chain_jumps"),
        ("red: 2", "red: -2", 4, "the least is 0"),
        ("red: 2", "red: 2000000", 4, "too many cards"),
        ("overshoot", "bounce", 7, "'exact' or 'overshoot'"),
    ],
)
def test_a_bad_card_board_is_refused_with_its_line(refusal, old, new, line, words):
    message = refusal(TINY.replace(old, new))
    assert words in message
    assert f"line {line}:" in message


def test_any_card_board_gets_its_section(tmp_path, monkeypatch):
    monkeypatch.setattr(dealt, "DEALT_GAMES", 2_000)
    odd = VARIANTS["lost turns"].replace("blue", "$bleu_#1").replace("Cake", "Gâteau *")
    odd = odd.replace("$bleu_#1", "'$bleu_#1'")
    results = build(make_project(tmp_path, odd=odd, trap=VARIANTS["trap"]), ("html",))
    page = (results / "report.html").read_text(encoding="utf-8")
    assert "$bleu_#1" in page
    assert "nobody finishes" in page
    assert (results / "odd" / "tables" / "seats.csv").exists()


def test_a_crowd_is_not_dealt_to(refusal):
    assert "too many players who share" in refusal(TINY, fact="dealt_win_chance/10000/1")


def test_the_worst_space_and_what_dealing_changes(study):
    board = study(TINY)
    left = [board.fact(f"expected_turns_from/{space}").value for space in range(9)]
    assert board.fact("worst_space").value == left.index(max(left))
    ratio = float(board.fact("dealt_expected_moves/1")) / float(left[0])
    assert float(board.fact("dealt_change/1")) == pytest.approx(ratio - 1, abs=1e-7)
    assert study(VARIANTS["trap"]).fact("dealt_change/1").reason


def played_in_order(game, order, players):
    """The moves and the cards of a game with this deck, one move at a time; None if it loops."""
    dealer, states, drawn, seen = Dealer(game.rules), [0] * players, 0, set()
    move = 0
    while True:
        seat, move = move % players, move + 1
        if (situation := (*states, seat, drawn % len(order))) in seen:
            return None
        seen.add(situation)
        card, drawn = order[drawn % len(order)], drawn + (states[seat] < game.goal)
        states[seat] = dealer.following[states[seat], card]
        if states[seat] == game.goal:
            return move, drawn


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("variant", ["plain", "lost turns", "exact"])
def test_a_deck_that_is_never_reshuffled_against_all_its_orders(tmp_path, variant, players):
    longer = VARIANTS[variant].replace("blue, red]", "blue, red, blue, red, blue]")
    (tmp_path / "game.yaml").write_text(longer)
    game = chancework.load(tmp_path / "game.yaml").game
    games = [played_in_order(game, one, players) for one in permutations(Dealer(game.rules).deck)]
    ended = list(filter(None, games))
    truths = {
        "unshuffled_finish_chance": len(ended) / len(games),
        "unshuffled_expected_moves": np.mean([moves for moves, _ in ended]),
        "first_deck_chance": sum(cards <= 5 for _, cards in ended) / len(games),
    }
    assert players > 1 or len(ended) < len(games)
    for name, truth in truths.items():
        fact = game.fact(f"{name}/{players}")
        assert abs(float(fact) - truth) <= float(fact.ci95[1]) - float(fact.ci95[0])
