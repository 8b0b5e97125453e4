"""The facts of a game again, as estimates from a simulation."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from chancework.common.errors import TooLarge
from chancework.facts.grades import Estimate, Undefined
from chancework.facts.sampling import Z95, mean_estimate, share_estimate
from chancework.kinds.game.names import by_family
from chancework.kinds.game.outcomes import NOT_NUMBERS, Outcomes
from chancework.kinds.game.play import End
from chancework.kinds.game.simulation import Sample
from chancework.kinds.length import GameLength, check_percentile
from chancework.markov.chain import Array

if TYPE_CHECKING:
    from chancework.kinds.game.facts import PythonGame

_UNPROVABLE = "a simulation cannot tell this"


def _unfinished(sample: Sample) -> Undefined | None:
    if None not in sample.ends:
        return None
    return Undefined(f"some simulated games were not over after {max(sample.turns):,} turns")


def _share(game: "PythonGame", hits: int, open_too: bool = True) -> Estimate:
    """A game that was cut off might yet have been a hit, unless it is known that some never end."""
    sample = game.sample
    found = share_estimate(hits, len(sample.ends), sample.seed)
    if not open_too or game.twin_of is not None:
        return found
    most = share_estimate(hits + sample.ends.count(None), len(sample.ends), sample.seed)
    return found._replace(high=most.high)


class EstimatedLength(GameLength):
    game: "PythonGame"

    @cached_property
    def _turns(self) -> Array:
        """Of each game, and infinite if it was cut off."""
        sample = self.game.sample
        return np.where([end is None for end in sample.ends], np.inf, sample.turns)

    def expected_turns(self) -> Any:
        return _unfinished(self.game.sample) or mean_estimate(self._turns, self.game.sample.seed)

    def variance_turns(self) -> Any:
        if unfinished := _unfinished(self.game.sample):
            return unfinished
        squares = (
            (self._turns - self._turns.mean()) ** 2 * len(self._turns) / (len(self._turns) - 1)
        )
        return mean_estimate(squares, self.game.sample.seed)

    def deviation_turns(self) -> Any:
        if isinstance(variance := self.variance_turns(), Undefined):
            return variance
        mean, low, high = (math.sqrt(max(one, 0)) for one in variance[:3])
        return variance._replace(mean=mean, low=low, high=high)

    def finish_chance(self) -> Any:
        return _share(self.game, np.isfinite(self._turns).sum())

    def finish_on_turn(self, turn: int) -> Any:
        return _share(self.game, (self._turns == turn).sum(), turn > max(self.game.sample.turns))

    def finish_by_turn(self, turn: int) -> Any:
        return _share(self.game, (self._turns <= turn).sum(), turn > max(self.game.sample.turns))

    def percentile_turns(self, percent: int) -> Any:
        """Between two order statistics, whose ranks come from the binomial distribution."""
        check_percentile(percent)
        turns, level = np.sort(self._turns), percent / 100
        spread = Z95 * math.sqrt(level * (1 - level) * len(turns))
        ranks = [math.ceil(level * len(turns) + side * spread) - 1 for side in (0, -1, 1)]
        if ranks[1] < 0 or ranks[2] >= len(turns) or math.isinf(turns[ranks[2]]):
            return Undefined("too few of the simulated games have ended")
        return Estimate(*turns[ranks].tolist(), len(turns), self.game.sample.seed)  # type: ignore[call-arg]

    def fewest_turns(self) -> Any:
        raise TooLarge(_UNPROVABLE)

    mode_turns = peaks = fewest_turns

    def float_answers(self) -> dict[str, float]:
        raise TooLarge("the facts are simulated")

    def plot_data(self) -> dict[str, Any]:
        if not len(ended := self._turns[np.isfinite(self._turns)].astype(int)):
            return {}
        last = int(np.quantile(ended, 0.99)) + 1
        width = 1 + last // 200
        shares = np.bincount((ended[ended > 0] - 1) // width, minlength=last // width + 1) / width
        turns = range(1 + width // 2, last + width + 1, width)
        return {
            "turns": list(turns),
            "finish": (
                np.resize(np.append(shares, [0, 0]), len(turns)) / len(self._turns)
            ).tolist(),
        }


class EstimatedOutcomes(Outcomes):
    @cached_property
    def ends(self) -> list[End]:
        seen = dict.fromkeys(filter(None, self.game.sample.ends))
        return sorted(seen, key=lambda end: (end.value is None, end.value or 0, end.name))

    @cached_property
    def known_outcomes(self) -> dict[str, None]:
        exact = self.game.twin_of
        return exact.outcomes.known_outcomes if exact else dict.fromkeys(self.outcomes())

    @cached_property
    def known_counts(self) -> list[str]:
        exact = self.game.twin_of
        return exact.outcomes.known_counts if exact else by_family(self.game.sample.totals)

    def outcome_chance(self, typed: str) -> Any:
        name = self.outcome(typed)
        return _share(self.game, sum(end.name == name for end in self.game.sample.ends if end))

    def expected_outcome(self) -> Any:
        sample = self.game.sample
        if any(end.value is None for end in self.ends):
            return NOT_NUMBERS
        values = [float(end.value or 0) for end in sample.ends if end]
        return _unfinished(sample) or mean_estimate(values, sample.seed)

    def _mean(self, by_count: dict[str, dict[int, float]], typed: str) -> Estimate:
        sample = self.game.sample
        by_game, values = by_count.get(self.count(typed) or "", {}), np.zeros(len(sample.ends))
        values[list(by_game)] = list(by_game.values())
        return mean_estimate(values, sample.seed)

    def expected_count(self, typed: str) -> Any:
        mean = self._mean(self.game.sample.totals, typed)
        return _unfinished(self.game.sample) or mean

    def count_per_turn(self, typed: str) -> Any:
        return self._mean(self.game.sample.rates, typed)

    def float_answers(self) -> dict[str, float]:
        return {}
