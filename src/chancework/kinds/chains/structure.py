"""The facts that a chain's graph and entries give with no solving."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from flint import fmpq

from chancework.facts.declarations import PROBABILITY, OneOfMany, fact
from chancework.facts.grades import Undefined
from chancework.kinds.chains.formula import Formula
from chancework.kinds.kind import Analysis
from chancework.markov import graph
from chancework.markov.chain import Array
from chancework.markov.cycles import cycle_of_length, is_cycle

if TYPE_CHECKING:
    from chancework.kinds.chains.game import ChainGame


@OneOfMany
def _A_ROUND_TRIP(game: "ChainGame[Any]", names: list[str]) -> bool:
    def leads(one: str, other: str) -> bool:
        return game.state(other) in game.chain.row(game.state(one))

    return {*names} <= {*game.chain.names()} and is_cycle(names, len(game.chain), leads)


class Structure(Analysis["ChainGame"]):
    @cached_property
    def _labels(self) -> Array:
        return graph.class_labels(self.game.chain)

    @fact("states", "Number of states")
    def states(self) -> int:
        """The number of states."""
        return len(self.game.chain)

    @fact("closed_classes", "Number of closed classes")
    def closed_classes(self) -> int:
        """The number of classes that cannot be left, absorbing states too."""
        return len(self.game.long_run.closed)

    @fact("transient_states", "Transient states")
    def transient_states(self) -> list[str]:
        """The states outside the closed classes."""
        return self.game.chain.names(~self.game.chain.mask(self.game.long_run.class_of))

    @fact("class_of/S", "Communicating class of state {S}")
    def class_of(self, name: str) -> list[str]:
        """The states that S can reach and be reached from, S too."""
        return self.game.chain.names(self._labels == self._labels[self.game.state(name)])

    @fact("period", "Period")
    def period(self) -> int:
        """The least common multiple of the periods of the reachable closed classes."""
        met = graph.reachable(
            self.game.chain, self.game.chain.mask(self.game.start or range(len(self.game.chain)))
        )
        firsts = [members[0] for members in self.game.long_run.closed if met[members[0]]]
        return math.lcm(*set(graph.periods(self.game.chain, firsts).tolist()))

    @fact("period_of/S", "Period of state {S}")
    def period_of(self, name: str) -> int | Undefined:
        """The greatest common divisor of the numbers of steps from S back to S."""
        period = int(graph.periods(self.game.chain, [self.game.state(name)])[0])
        return period or Undefined("the chain never returns to this state")

    @cached_property
    def _column_sums(self) -> list[fmpq]:
        sums = [fmpq(0)] * len(self.game.chain)
        for state in range(len(self.game.chain)):
            for to, chance in self.game.chain.row(state).items():
                sums[to] += chance
        return sums

    @fact(
        "incoming/S",
        "Probability of {S} one step after a uniform start",
        PROBABILITY,
        Formula(lambda f, state: f.column_mean(state)),
    )
    def incoming(self, name: str) -> fmpq:
        """The probability of S one step after a uniform start: a guess at `stationary`."""
        return self._column_sums[self.game.state(name)] / len(self.game.chain)

    @fact("by_incoming", "States by falling column sum")
    def by_incoming(self) -> list[str]:
        """The states by falling `incoming`."""
        ranked = sorted(range(len(self.game.chain)), key=lambda state: -self._column_sums[state])
        return list(map(self.game.chain.name, ranked))

    @fact("doubly_stochastic", "The matrix is doubly stochastic")
    def doubly_stochastic(self) -> bool:
        """Whether the columns sum to 1 as the rows do."""
        return all(total == 1 for total in self._column_sums)

    @fact("hamiltonian_cycle", "A Hamiltonian cycle", _A_ROUND_TRIP)
    def hamiltonian_cycle(self) -> list[str] | Undefined:
        """The states in the order of a round trip that meets each once."""
        size, cycle = len(self.game.chain), None
        if size == 1:
            cycle = [0]
        elif len(set(self._labels.tolist())) == 1:
            cycle = cycle_of_length(
                [self.game.chain.row(s).keys() - {s} for s in range(size)], size
            )
        if cycle is None:
            return Undefined("no round trip meets each state once")
        return self.game.chain.names(np.roll(cycle, -cycle.index(0)))
