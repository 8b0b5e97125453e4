import math
from fractions import Fraction

import pytest
from flint import arb, fmpq
from support import STUDIES

import chancework
from chancework.analyses.length import Length
from chancework.analyses.players import Players
from chancework.common.errors import Limit, TooLarge
from chancework.markov.absorption import many_players
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.absorption.fixed_point import FixedPoint
from chancework.markov.absorption.many_players import ManyPlayers
from chancework.markov.absorption.time import AbsorptionTime
from chancework.markov.explore import explore

pytestmark = pytest.mark.usefixtures("fine_balls")
BOARDS = {
    "chutes": "squares: 6, die: 3, finish: exact, jumps: {2: 4, 5: 1}",
    "house rules": "squares: 4, die: 3, finish: bounce, roll_again: 3, lose_turns: {2: 1}",
    "trap": "squares: 6, die: [2, 3], finish: exact",
    "trap and loop": "squares: 7, die: [0, 2, 3], finish: exact, chutes: {4: 0}",
    "no cycle": "squares: 5, die: 2, finish: overshoot",
    "one turn": "squares: 1, die: 1, finish: exact",
    "periodic": "squares: 4, die: [1, 3], finish: overshoot, chutes: {2: 0, 3: 1}",
    "repeated root": "squares: 4, die: [0, 1], finish: exact",
}


def board(study, keys):
    return study(f"{{kind: board, {keys}}}").game


def product_chain(game, players):
    """Every player's state and the seat to move. The first states are the wins, by seat."""

    def step(state):
        if isinstance(state, tuple):
            seat, *places = state
            for to, chance in game.chain.row(places[seat]).items():
                moved = ((seat + 1) % players, *places[:seat], to, *places[seat + 1 :])
                yield seat if to == game.goal else moved, chance

    chain = explore([*range(players), (0, *[game.start] * players)], step)
    return Absorption(chain, range(players), {players: fmpq(1)})


def holds(found, truth):
    """A fraction is the truth, and a ball holds it with 30 digits."""
    if isinstance(found, arb):
        return found.overlaps(arb(truth)) and found.rel_accuracy_bits() > 102
    return found == truth


@pytest.mark.parametrize("players", [1, 2, 3])
@pytest.mark.parametrize("name", BOARDS)
def test_the_product_chain_gives_the_same_answers(study, name, players):
    game = board(study, BOARDS[name])
    product = product_chain(game, players)
    chances = [product.hitting_probability([seat]) for seat in range(players)]
    moves = product.expected_steps()
    rounds = (
        moves
        if moves == math.inf
        else (moves + sum(p * (players - 1 - s) for s, p in enumerate(chances))) / players
    )
    found = [Players.of(game.model).win_chance(players, seat + 1) for seat in range(players)]
    found += [
        Players.of(game.model).expected_moves(players),
        Players.of(game.model).expected_rounds(players),
    ]
    assert all(map(holds, found, [*chances, moves, rounds]))
    assert holds(
        Players.of(game.model).first_seat_edge(players), chances[0] - sum(chances) / players
    )
    if median := product.time.quantile(fmpq(1, 2)):
        assert Players.of(game.model).median_moves(players) == median
        assert Players.of(game.model).median_rounds(players) == math.ceil(median / players)
    else:
        assert game.fact(f"median_moves/{players}").reason
    if players < 3 or name in ("no cycle", "one turn"):
        assert not any(isinstance(answer, arb) for answer in found)


@pytest.mark.parametrize("name", ["chutes", "trap and loop", "no cycle"])
def test_the_distribution_of_the_length_is_that_of_the_product_chain(study, name):
    game = board(study, BOARDS[name])
    length = AbsorptionTime(product_chain(game, 3))
    assert [Players.of(game.model).end_on_move(3, move) for move in range(20)] == [
        length.pmf(n) for n in range(20)
    ]
    for number in range(1, 7):
        assert Players.of(game.model).end_by_round(3, number) == length.cdf(3 * number)
        assert Players.of(game.model).end_in_round(3, number) == length.cdf(
            3 * number
        ) - length.cdf(3 * number - 3)


def test_the_classic_boards_two_player_fraction_lies_in_the_certified_ball():
    game = chancework.load(STUDIES / "chutes-and-ladders.yaml").game
    sums = ManyPlayers(game.absorption)
    assert len(str(Players.of(game.model).win_chance(2, 1).q)) == 4453
    assert holds(sums.win_probability(2, 1), Players.of(game.model).win_chance(2, 1))
    assert holds(sums.rounds(2), Players.of(game.model).expected_rounds(2))
    assert holds(sums.moves(2), Players.of(game.model).expected_moves(2))
    assert sum(Players.of(game.model).win_chance(100, seat) for seat in range(1, 101)).contains(1)


@pytest.mark.parametrize("dice", [1, 10, 90])
@pytest.mark.parametrize("players", [3, 200])
def test_a_slow_game_meets_the_closed_form_of_a_geometric_length(study, dice, players):
    """Only the highest total of the dice leaves the start, and it wins."""
    game = board(study, f"squares: 1, dice: {[6] * dice}, finish: overshoot, enter_on: {6 * dice}")
    chance = fmpq(1, 6**dice)
    ends = 1 - (1 - chance) ** players
    assert holds(
        Players.of(game.model).win_chance(players, players),
        chance * (1 - chance) ** (players - 1) / ends,
    )
    assert holds(Players.of(game.model).expected_rounds(players), 1 / ends)
    assert holds(Players.of(game.model).expected_moves(players), 1 / chance)


@pytest.mark.parametrize("end", ["finish: overshoot", "finish: exact"])
def test_a_board_that_takes_millions_of_turns_is_certified(study, end):
    game = board(study, f"squares: 40, die: [2, 3, -40, -40, -40, -40], {end}")
    sums = ManyPlayers(game.absorption)
    assert holds(sums.win_probability(2, 2), Players.of(game.model).win_chance(2, 2))
    assert Length.of(game.model).expected_turns() > 10**6
    assert holds(sums.moves(2), Players.of(game.model).expected_moves(2))


def test_a_tiny_chance_keeps_its_thirty_digits(study):
    """One roll in ten gets a step further, and each of the others falls into a trap."""
    jumps = {square: 1 for square in range(2, 204) if square % 2}
    game = board(
        study,
        f"squares: 204, start: 4, die: [0, 2{', 1' * 8}], finish: exact, jumps: {jumps | {2: 1}}",
    )
    assert Length.of(game.model).finish_chance() < fmpq(1, 10**90)
    assert holds(
        ManyPlayers(game.absorption).win_probability(2, 2), Players.of(game.model).win_chance(2, 2)
    )


def test_a_large_power_is_certified_and_not_exact():
    game = chancework.load(STUDIES / "chutes-and-ladders.yaml").game
    before, after = (game.absorption.time.survival[turn] ** 5000 for turn in (39, 40))
    assert isinstance(Players.of(game.model).end_in_round(5000, 40), arb)
    assert holds(Players.of(game.model).end_in_round(5000, 40), before - after)


def test_nobody_wins_a_game_that_never_ends(study):
    never = study("{kind: board, squares: 3, die: [2], finish: exact}")
    assert never.fact("win_chance/3/1").value == Fraction(0)
    assert never.fact("expected_moves/3").value == math.inf


def test_an_answer_does_not_depend_on_what_was_asked_before(study):
    fresh, used = (board(study, BOARDS["chutes"]) for _ in range(2))
    used.fact("win_chance/3/1")
    assert fresh.fact("expected_moves/7") == used.fact("expected_moves/7")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("win_chance/2/3", "seats run from 1 to 2"),
        ("win_chance/2/0", "seats run from 1 to 2"),
        ("expected_rounds/0", "at least one player"),
        ("expected_moves/1000000", "too many players"),
    ],
)
def test_bad_players_and_seats_are_refused(refusal, name, words):
    assert words in refusal(f"{{kind: board, {BOARDS['chutes']}}}", fact=name)


@pytest.mark.parametrize("name", BOARDS)
def test_machine_words_give_the_same_steps_as_long_integers(study, name):
    walk = FixedPoint(board(study, BOARDS[name]).absorption, 192)
    for (now, ends), (same, also), _ in zip(
        walk.steps_in_integers(), walk.steps_in_limbs(), range(200), strict=False
    ):
        assert (now().tolist(), ends) == (same().tolist(), also)


def test_two_players_are_exact_when_extra_rolls_make_long_denominators(study):
    jumps = {7: 30, 44: 9, 51: 23, 58: 12}
    keys = f"squares: 60, dice: [6, 6], roll_again: [2, 7, 12], finish: bounce, jumps: {jumps}"
    game = board(study, keys + ", lose_turns: {30: 2, 55: 1}")
    assert isinstance(Players.of(game.model).expected_moves(2), fmpq)
    assert holds(ManyPlayers(game.absorption).moves(2), Players.of(game.model).expected_moves(2))


def test_when_the_work_runs_out_the_ball_is_wider_or_the_race_is_refused(study, monkeypatch):
    game = chancework.load(STUDIES / "chutes-and-ladders.yaml").game
    monkeypatch.setattr(many_players, "RACE_WORK", Limit(2_000_000, "operations"))
    wide = ManyPlayers(game.absorption).moves(2)
    assert wide.overlaps(arb(Players.of(game.model).expected_moves(2)))
    assert 10 <= wide.rel_accuracy_bits() < 100
    with pytest.raises(TooLarge):
        board(study, "squares: 200, die: [-1, 1], finish: exact").fact("win_chance/3/1")


def test_work_that_was_spent_to_the_limit_is_not_thrown_away(study, monkeypatch):
    game = board(study, "squares: 36, die: [-1, 1], finish: exact")
    monkeypatch.setattr(many_players, "RACE_WORK", Limit(36_000_000, "operations"))
    wide = ManyPlayers(game.absorption).moves(2)
    assert wide.contains(arb(Players.of(game.model).expected_moves(2)))
    assert wide.rel_accuracy_bits() < 10
