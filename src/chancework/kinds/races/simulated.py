"""A seeded simulation of a race, set beside its exact answers."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
from flint import arb

from chancework.analyses.length import Length
from chancework.common.errors import Limit, TooLarge
from chancework.facts.declarations import PROBABILITY, fact
from chancework.facts.grades import Estimate, Undefined
from chancework.facts.sampling import generator, mean_estimate, share_estimate
from chancework.kinds.kind import Show
from chancework.kinds.races.race import Race
from chancework.kinds.races.rules import RaceRulesT
from chancework.markov.chain import Array

SIMULATED_TURNS = Limit(20_000, "turns in an average game that is simulated")
SEED, GAMES, TURNS_IN_ALL, TURNS_IF_ENDLESS = 1, 100_000, 10_000_000, 1_000


class SimulatedRace(Race[RaceRulesT]):
    def play(self, games: int, most_turns: int, random: np.random.Generator) -> Array:
        """The turns of each game, played by the rules and not the chain; 0 if it did not end."""
        raise NotImplementedError

    @cached_property
    def _lengths(self) -> Array:
        random = generator(SEED, "one player")
        if self.absorption.trapped.any():
            return self.play(TURNS_IN_ALL // TURNS_IF_ENDLESS, TURNS_IF_ENDLESS, random)
        mean = SIMULATED_TURNS.check(
            int(min(float(arb(self.absorption.expected_steps())), 1e30)) + 1
        )
        games = GAMES
        while games * mean > TURNS_IN_ALL and games > 1000:
            games //= 10
        return self.play(games, 100 * mean + 10_000, random)

    @fact("simulated_turns", "Mean number of turns, simulated")
    def simulated_turns(self) -> Estimate | Undefined:
        """The mean number of turns in a seeded simulation of the rules."""
        if self.absorption.trapped.any() or not self._lengths.all():
            return Undefined("some games do not end")
        return mean_estimate(self._lengths, SEED)

    @fact("simulated_finish_by/N", "Probability of finishing by turn {N}, simulated", PROBABILITY)
    def simulated_finish_by(self, turn: int) -> Estimate | Undefined:
        """The share of the simulated games that end within N turns."""
        lengths = self._lengths
        if turn > TURNS_IF_ENDLESS and not lengths.all():
            return Undefined(f"endless games are followed for {TURNS_IF_ENDLESS:,} turns")
        return share_estimate(((lengths > 0) & (lengths <= turn)).sum(), len(lengths), SEED)

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        yield "simulated_turns"
        yield from (f"simulated_finish_by/{turn}" for turn in (10, 25, 50, 100))

    def plot_data(self) -> dict[str, Any]:
        data = super().plot_data()
        with suppress(TooLarge):
            if (turns := Length.of(self.model).drawn_turns).step == 1:
                counts = np.bincount(self._lengths, minlength=turns[-1] + 1)
                data["simulated"] = (counts[turns] / len(self._lengths)).tolist()
        return data
