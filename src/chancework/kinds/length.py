"""The facts that all absorbing kinds share: whether a game ends, and after how many turns."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from flint import fmpq

from chancework.common.errors import InputError, TooLarge
from chancework.common.memo import computed_once
from chancework.facts.declarations import BY_TURN, COUNTS_TURNS, PROBABILITY, SUMMED_BY_TURN, fact
from chancework.facts.grades import Undefined
from chancework.kinds.kind import Analysis, Game, Show
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.reals import Real, square_root

STORED_TURNS = 100
MAY_NOT_END = Undefined("the game may never end")
NEVER = Undefined("no game ever ends")
HEADINGS = {
    "expected_turns": "Mean turns",
    "deviation_turns": "Deviation",
    "median_turns": "Median",
    "mode_turns": "Mode",
    "fewest_turns": "Fewest",
}


def check_percentile(percent: int) -> None:
    if not 0 < percent < 100:
        raise InputError("a percentile runs from 1 to 99")


class GameLength(Analysis[Game[Any]]):
    """A turn is a step of the chain, so the length is its absorption time."""

    @property
    def means(self) -> Absorption:
        """What gives the moments and the probability of ending. A kind may know a quicker way."""
        return self.game.absorption

    @fact("expected_turns", "Mean number of turns", COUNTS_TURNS, SUMMED_BY_TURN)
    def expected_turns(self) -> Real | float:
        """The mean number of turns; `inf` if the game may never end."""
        return self.means.expected_steps()

    @fact("variance_turns", "Variance of the number of turns")
    def variance_turns(self) -> Real | float:
        """The variance of the number of turns."""
        return self.means.variance()

    @fact("deviation_turns", "Standard deviation of the turns")
    def deviation_turns(self) -> Real | float:
        """The standard deviation of the number of turns."""
        variance = self.variance_turns()
        return variance if isinstance(variance, float) else square_root(variance)

    @fact("finish_chance", "Probability that the game ends", PROBABILITY)
    def finish_chance(self) -> Real:
        """The probability that the game ever ends."""
        return self.means.probability()

    @fact(
        "finish_on_turn/N",
        "Probability of finishing on turn {N}",
        PROBABILITY,
        BY_TURN,
    )
    def finish_on_turn(self, turn: int) -> Real:
        """The probability of finishing on turn N."""
        return self.game.absorption.time.pmf(turn)

    @fact(
        "finish_by_turn/N",
        "Probability of finishing by turn {N}",
        PROBABILITY,
        BY_TURN,
    )
    def finish_by_turn(self, turn: int) -> Real:
        """The probability of finishing within N turns."""
        return self.game.absorption.time.cdf(turn)

    @fact("fewest_turns", "Fewest turns", COUNTS_TURNS)
    def fewest_turns(self) -> int | Undefined:
        """The length of a shortest game."""
        return _or(self.game.absorption.time.minimum, NEVER)

    @fact("median_turns", "Median number of turns", COUNTS_TURNS)
    def median_turns(self) -> int | Undefined:
        """The least N with `finish_by_turn/N` of 1/2 or more."""
        return self.percentile_turns(50)

    @fact("percentile_turns/P", "Turns to finish with probability {P}%", COUNTS_TURNS)
    def percentile_turns(self, percent: int) -> int | Undefined:
        """The least N with `finish_by_turn/N` of P% or more."""
        check_percentile(percent)
        unreached = Undefined(f"no number of turns is enough to end {percent}% of games")
        return _or(self.game.absorption.time.quantile(fmpq(percent, 100)), unreached)

    @fact("mode_turns", "Most likely number of turns", COUNTS_TURNS)
    def mode_turns(self) -> int | Undefined:
        """The likeliest number of turns; the least, if several tie."""
        return _or(self.game.absorption.time.mode(), NEVER)

    @fact("peaks", "Local modes of the number of turns")
    def peaks(self) -> list[int]:
        """The turns likelier than their neighbours, until 99.99% of endings are past."""
        return self.game.absorption.time.peaks()

    def stored(self, show: Show) -> Iterator[str]:
        yield from ("variance_turns", "finish_chance", "peaks")
        yield from ("percentile_turns/90", "percentile_turns/99")
        for name in ("finish_on_turn", "finish_by_turn"):
            yield from (f"{name}/{turn}" for turn in stored_turns(show))

    def float_answers(self) -> dict[str, float]:
        absorption = self.game.absorption
        return {
            "expected_turns": absorption.float_steps(),
            "finish_chance": absorption.float_probability(),
        }

    @computed_once
    def drawn_turns(self) -> range:
        """The turns of a plot, which run until 99% of endings are past."""
        last = self.game.absorption.time.nearly_over(0.01)
        return range(1, last + 2, 1 + last // 1000)

    def plot_data(self) -> dict[str, Any]:
        """`finish` is finish_on_turn at the listed `turns`, unless the game is too long for it."""
        with suppress(TooLarge):
            turns, ending = list(self.drawn_turns), self.game.absorption.time.ending
            return {"turns": turns, "finish": [ending.estimate(turn - 1) for turn in turns]}
        return {}


def stored_turns(show: Show) -> range:
    """The turns for which a fact by turn is stored."""
    return range(1, max(STORED_TURNS, show.turns) + 1)


def _or(turns: int | None, otherwise: Undefined) -> int | Undefined:
    return otherwise if turns is None else turns
