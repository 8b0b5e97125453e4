"""The facts of a game as estimates from a simulation. Each method has the name of its fact."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from chancework.analyses.length import SUMMARY, check_percentile
from chancework.analyses.outcomes import NOT_NUMBERS, STORED_NAMES
from chancework.common.errors import TooLarge
from chancework.facts.declarations import Declared
from chancework.facts.grades import Estimate, Undefined
from chancework.facts.sampling import Z95, mean_estimate, share_estimate
from chancework.kinds.game.model import RuleNames, by_family
from chancework.kinds.game.play import End
from chancework.kinds.game.simulation import Sample
from chancework.markov.chain import Array
from chancework.model.model import Model


class Estimates:
    """`listed` is the model of the same game, if its states could be listed."""

    def __init__(self, sample: Sample, names: RuleNames, listed: Model | None) -> None:
        self.sample, self._names, self._listed = sample, names, listed

    def answer(self, declared: Declared, indices: list[Any]) -> Any:
        if not hasattr(self, declared.canonical):
            raise TooLarge("a simulation cannot tell this")
        return getattr(self, declared.canonical)(*indices)

    @cached_property
    def _unfinished(self) -> Undefined | None:
        if None not in self.sample.ends:
            return None
        most = max(self.sample.turns)
        return Undefined(f"some simulated games were not over after {most:,} turns")

    def _share(self, hits: int, open_too: bool = True) -> Estimate:
        """A game that was cut off might yet have been a hit, unless some are known never to end."""
        games, seed = len(self.sample.ends), self.sample.seed
        found = share_estimate(hits, games, seed)
        if not open_too or self._listed:
            return found
        return found._replace(
            high=share_estimate(hits + self.sample.ends.count(None), games, seed).high
        )

    @cached_property
    def _turns(self) -> Array:
        """Of each game, and infinite if it was cut off."""
        sample = self.sample
        return np.where([end is None for end in sample.ends], np.inf, sample.turns)

    def expected_turns(self) -> Any:
        return self._unfinished or mean_estimate(self._turns, self.sample.seed)

    def variance_turns(self) -> Any:
        if unfinished := self._unfinished:
            return unfinished
        squares = (
            (self._turns - self._turns.mean()) ** 2 * len(self._turns) / (len(self._turns) - 1)
        )
        return mean_estimate(squares, self.sample.seed)

    def deviation_turns(self) -> Any:
        if isinstance(variance := self.variance_turns(), Undefined):
            return variance
        mean, low, high = (math.sqrt(max(one, 0)) for one in variance[:3])
        return variance._replace(mean=mean, low=low, high=high)

    def finish_chance(self) -> Any:
        return self._share(np.isfinite(self._turns).sum())

    def finish_on_turn(self, turn: int) -> Any:
        return self._share((self._turns == turn).sum(), turn > max(self.sample.turns))

    def finish_by_turn(self, turn: int) -> Any:
        return self._share((self._turns <= turn).sum(), turn > max(self.sample.turns))

    def percentile_turns(self, percent: int) -> Any:
        """Between two order statistics, whose ranks come from the binomial distribution."""
        check_percentile(percent)
        turns, level = np.sort(self._turns), percent / 100
        spread = Z95 * math.sqrt(level * (1 - level) * len(turns))
        ranks = [math.ceil(level * len(turns) + side * spread) - 1 for side in (0, -1, 1)]
        if ranks[1] < 0 or ranks[2] >= len(turns) or math.isinf(turns[ranks[2]]):
            return Undefined("too few of the simulated games have ended")
        return Estimate(*turns[ranks].tolist(), len(turns), self.sample.seed)  # type: ignore[call-arg]

    def median_turns(self) -> Any:
        return self.percentile_turns(50)

    @cached_property
    def ends(self) -> list[End]:
        seen = dict.fromkeys(filter(None, self.sample.ends))
        return sorted(seen, key=lambda end: (end.value is None, end.value or 0, end.name))

    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(end.name for end in self.ends))

    def outcome_chance(self, typed: str) -> Any:
        known = self._listed.targets_by_name if self._listed else self.outcomes()
        name = self._names.outcome(typed, known)
        return self._share(sum(end.name == name for end in self.sample.ends if end))

    def expected_outcome(self) -> Any:
        if any(end.value is None for end in self.ends):
            return NOT_NUMBERS
        values = [float(end.value or 0) for end in self.sample.ends if end]
        return self._unfinished or mean_estimate(values, self.sample.seed)

    def counts(self) -> list[str]:
        return list(self._listed.counts) if self._listed else by_family(self.sample.totals)

    def _mean(self, by_count: dict[str, dict[int, float]], typed: str) -> Estimate:
        by_game = by_count.get(self._names.count(typed, self.counts()), {})
        values = np.zeros(len(self.sample.ends))
        values[list(by_game)] = list(by_game.values())
        return mean_estimate(values, self.sample.seed)

    def expected_count(self, typed: str) -> Any:
        mean = self._mean(self.sample.totals, typed)
        return self._unfinished or mean

    def count_per_turn(self, typed: str) -> Any:
        return self._mean(self.sample.rates, typed)

    def stored(self, turns: int) -> Iterator[str]:
        yield from ("finish_chance", "variance_turns", *SUMMARY)
        yield from ("outcomes", "counts", "expected_outcome")
        for names, indices in (
            (("finish_on_turn", "finish_by_turn"), range(1, turns + 1)),
            (("outcome_chance",), self.outcomes()[:STORED_NAMES]),
            (("expected_count", "count_per_turn"), self.counts()[:STORED_NAMES]),
        ):
            yield from (f"{name}/{index}" for name in names for index in indices)

    def plot_data(self) -> dict[str, Any]:
        """As that of the analysis of the length."""
        ended = self._turns[np.isfinite(self._turns) & (self._turns > 0)].astype(int)
        if not len(ended):
            return {}
        last = int(np.quantile(ended, 0.99))
        width = 1 + last // 200
        turns = range(1, last + 1 + width, width)
        games = np.bincount((ended - 1) // width, minlength=len(turns))[: len(turns)]
        return {"turns": list(turns), "finish": (games / width / len(self._turns)).tolist()}
