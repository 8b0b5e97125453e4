from chancework.markov.absorption import players
from chancework.studies.cross_check import cross_check

BOARD = "{kind: board, squares: 9, die: 3, finish: exact, jumps: {7: 2}}"


def test_a_check_that_is_too_large_is_recorded_and_the_others_are_made(study, monkeypatch):
    game = study(BOARD).game
    game.fact("expected_moves/2")
    assert cross_check(game).skipped == [] and "win_chance/2/1" in cross_check(game).differences
    monkeypatch.setattr(players, "FLOAT_STEPS", 1)
    differences, (reason,) = cross_check(game)
    assert list(differences) == ["expected_turns", "finish_chance"] and "too long" in reason


def test_a_study_with_no_second_method_says_so(study):
    differences, (reason,) = cross_check(study("{kind: throws, beats: {a: [b]}}").game)
    assert not differences and "no fact" in reason
