"""A race along a track, and the analyses that every race holds."""

from functools import cached_property

import numpy as np
from flint import fmpq

from chancework.kinds.kind import Game, RulesT, analysis
from chancework.kinds.length import HEADINGS, GameLength
from chancework.kinds.races.players import Players
from chancework.kinds.races.rules import waits
from chancework.kinds.races.simulated import Simulation
from chancework.kinds.races.squares import Squares
from chancework.kinds.races.tail import Tail
from chancework.markov.absorption.generating_function import GeneratingFunction
from chancework.markov.chain import Array, Distribution


class Race(Game[RulesT]):
    """State S of the chain, up to the goal, is square S. Later states have turns to lose."""

    goal: int
    start = 0

    def play(self, games: int, most_turns: int, random: np.random.Generator) -> Array:
        """The turns of each game, played by the rules and not the chain; 0 if it did not end."""
        raise NotImplementedError

    def start_and_targets(self) -> tuple[Distribution, list[int]]:
        return {self.start: fmpq(1)}, [self.goal]

    @cached_property
    def square_of(self) -> Array:
        """The square of each state."""
        waiting = [square for square, _ in waits(self.rules.lose_turns)]  # type: ignore[attr-defined]
        return np.concatenate([np.arange(self.goal + 1), np.array(waiting, int)])

    @cached_property
    def generating_function(self) -> GeneratingFunction:
        return GeneratingFunction(self.absorption)

    @analysis
    def length(self) -> GameLength:
        return GameLength(self)

    @analysis
    def squares(self) -> Squares:
        return Squares(self)

    @analysis
    def tail(self) -> Tail:
        return Tail(self)

    @analysis
    def simulation(self) -> Simulation:
        return Simulation(self)

    @analysis
    def players(self) -> Players:
        return Players(self)

    def headline(self) -> list[str]:
        if self.absorption.trapped.any():
            return ["expected_turns", "finish_chance", "trapped_squares", "fewest_turns"]
        return list(HEADINGS)

    def compared(self) -> list[str]:
        return list(HEADINGS)
