from types import SimpleNamespace

from flint import arb

from chancework.markov.absorption.players import IndependentPlayers


def test_a_round_whose_probability_is_lost_in_its_error_is_still_bounded():
    """So late a round takes a real chain 100,000 steps."""
    tiny = arb(0, 1e-298)
    race = SimpleNamespace(time=SimpleNamespace(pmf=lambda _: tiny, survival={6: tiny}))
    found = IndependentPlayers.end_in_round(race, 3, 7)
    assert found.contains(0) and abs(found) < 1e-290
