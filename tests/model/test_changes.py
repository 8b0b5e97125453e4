from fractions import Fraction

from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

import chancework
from chancework.analyses.counts import Counts
from chancework.analyses.length import Length
from chancework.model.changes import starting_from

MOVES = st.lists(st.tuples(st.integers(1, 3), st.integers(-2, 4)), min_size=1, max_size=3)


def test_another_start_drops_what_was_counted_before_the_first_turn():
    def start(play):
        play.count("paid", 100)
        return 3

    def turn(left, play):
        play.count("paid")
        return left - 1 or play.end()

    model = chancework.study(kind="game", start=start, turn=turn).game.model
    later = starting_from(model, {model.state("2"): fmpq(1)})
    assert [Counts.of(one).expected_count("paid") for one in (model, later)] == [103, 2]
    assert Length.of(later).expected_turns() == 2


@given(st.lists(MOVES, min_size=4, max_size=4), st.booleans())
def test_mixed_choices_meet_a_recursion_over_the_rules(moves, opposed):
    """A move has a stride and a gain. After a roll, the opponent may halve the gain."""

    def start(play):
        play.count("gain", play.choose([0, 1]))
        return 0

    def turn(square, play):
        luck = play.roll(2)
        stride, gain = play.choose(moves[square])
        share = play.choose([1, Fraction(1, 2)], opponent=True) if opposed else 1
        play.count("gain", gain * luck * share)
        return square + stride if square + stride < 4 else play.end()

    def value(square, combine):
        def after(luck, stride, gain):
            return min(gain * luck * s for s in [1, Fraction(1, 2)][: 1 + opposed]) + value(
                square + stride, combine
            )

        if square >= 4:
            return 0
        by_luck = (combine([after(luck, *move) for move in moves[square]]) for luck in (1, 2))
        return Fraction(sum(by_luck), 2)

    game = chancework.study(kind="game", start=start, turn=turn, maximize="expected_count/gain")
    ways = {"best": max, "first": lambda v: v[0], "random": lambda v: Fraction(sum(v), len(v))}
    for play, combine in ways.items():
        assert game.fact(f"aim_with/{play}").value == combine([0, 1]) + value(0, combine)
