import pytest

from chancework.facts.show import Show

PLAIN = "kind: board\ndie: 6\nfinish: overshoot\nsquares: {}\n"


def test_a_large_board_is_certified_and_says_what_is_left_out(study):
    game = study(PLAIN.format(150_000)).game
    facts = game.facts_within_limits(game.headline())
    # By renewal theory, the mean tends to 2n/7 + 10/21.
    assert facts["expected_turns"].grade == "certified"
    assert float(facts["expected_turns"]) == pytest.approx(300_000 / 7 + 10 / 21, rel=1e-14)
    assert facts["fewest_turns"].value == 25_000
    assert "at least 25,000 turns" in facts["median_turns"].reason
    assert game.fact("finish_by_turn/24999").value == 0
    assert "turns" not in game.all_plot_data(Show())


def test_a_small_board_with_an_immense_game_has_an_exact_median(study):
    chutes = {square: 1 for square in range(8, 100) if square % 6 < 4}
    game = study(PLAIN.format(100) + f"chutes: {chutes}\n").game
    mean, median = game.fact("expected_turns"), game.fact("median_turns")
    assert float(mean) > 1e9
    assert median.grade == "exact"
    assert float(median) / float(mean) == pytest.approx(0.693147, abs=1e-6)
    assert game.all_plot_data(Show())["eigenvalues"][0] == pytest.approx(
        [1 - 1 / float(mean), 0], abs=1e-15
    )
