"""The facts of a chain's long run, and of its approach to that."""

import math
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from flint import arb, fmpq

from chancework.common.errors import Limit, TooLarge
from chancework.common.memo import remembered
from chancework.facts.declarations import BY_TURN, COUNTS_TURNS, PROBABILITY, fact
from chancework.facts.grades import Undefined
from chancework.kinds.chains.first_passage import NO_START
from chancework.kinds.chains.formula import RADICAL, Formula
from chancework.kinds.kind import Analysis
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.reals import Real
from chancework.markov.spectral.eigenvalues import Root, Spectrum
from chancework.markov.spectral.invariants import is_reversible, kemeny_constant, row_entropy
from chancework.markov.spectral.mixing import MIXING_STATES, Powers, mixing_time

if TYPE_CHECKING:
    from chancework.kinds.chains.game import ChainGame  # noqa: F401

RANKED_CLASSES = Limit(2_000, "closed classes whose shares are ranked")
_UNITS = 2**200  # in a bit of entropy


class LongRunShares(Analysis["ChainGame"]):
    @remembered
    def _powers(self, source: int | None = None) -> Powers:
        return Powers(self.game.chain, self.game.start if source is None else {source: fmpq(1)})

    @cached_property
    def _spectrum(self) -> Spectrum:
        return Spectrum(self.game.chain, np.ones(len(self.game.chain), bool))

    @fact(
        "stationary/S",
        "Stationary probability of state {S}",
        PROBABILITY,
        Formula(lambda f, state: f.class_probability(state) * f.share_in_class(state)),
    )
    def stationary(self, name: str) -> Real | Undefined:
        """The long-run share of time in S, from `start` where that matters."""
        probability = self.absorb_chance(name)
        if isinstance(probability, Undefined) or probability == 0:
            return probability
        return probability * self.stationary_in_class(name)

    @fact(
        "stationary_in_class/S",
        "Stationary probability of {S} within its class",
        PROBABILITY,
        Formula(lambda f, state: f.share_in_class(state)),
    )
    def stationary_in_class(self, name: str) -> Real:
        """The share of S in its own closed class; 0 if it is transient."""
        return self.game.long_run.share_in_class(self.game.state(name))

    @fact("most_visited", "Most visited states")
    def most_visited(self) -> list[str] | Undefined:
        """The states with the largest `stationary`."""
        return self._extreme(1)

    @fact("least_visited", "Least visited states")
    def least_visited(self) -> list[str] | Undefined:
        """The states with the smallest `stationary`."""
        return self._extreme(-1)

    def _extreme(self, sign: int) -> list[str] | Undefined:
        if not self.game.start and len(self.game.long_run.closed) > 1:
            return NO_START
        RANKED_CLASSES.check(len(self.game.long_run.closed))
        shares = {
            name: sign * self.game.long_run.share(s) for name, s in self.game.chain.index.items()
        }
        best = max(shares.values())
        tied = [name for name, share in shares.items() if not share < best]
        if len(tied) > 1 and not all(isinstance(shares[name], fmpq) for name in tied):
            raise TooLarge("the shares are too close to be told apart at this size")
        return tied

    @fact(
        "mean_return/S",
        "Mean return time of state {S}",
        COUNTS_TURNS,
        Formula(lambda f, state: 1 / f.share_in_class(state)),
    )
    def mean_return(self, name: str) -> Real | float:
        """The mean steps from S back to S; `inf` if it is transient."""
        closed = self.game.state(name) in self.game.long_run.class_of
        return 1 / self.stationary_in_class(name) if closed else math.inf

    @fact(
        "absorb_chance/S",
        "Probability of absorption at {S}",
        PROBABILITY,
        Formula(lambda f, state: f.class_probability(state)),
    )
    def absorb_chance(self, name: str) -> Real | Undefined:
        """The probability of ending in S, or in the closed class that holds it."""
        if (number := self.game.long_run.class_of.get(self.game.state(name))) is None:
            return fmpq(0)
        known = self.game.start or len(self.game.long_run.closed) == 1
        return self.game.long_run.class_probability(number) if known else NO_START

    @fact(
        "after_steps/N/S",
        "Probability of state {S} after step {N}",
        PROBABILITY,
        BY_TURN,
        Formula(lambda f, steps, state: f.after(steps, state)),
    )
    def after_steps(self, steps: int, name: str) -> Real | Undefined:
        """The probability of being in S after N steps from the start."""
        state = self.game.state(name)
        if not self.game.start:
            return NO_START
        return self._powers().probability(steps, state)

    @fact(
        "step_chance/N/FROM/TO",
        "{N}-step transition probability from {FROM} to {TO}",
        PROBABILITY,
        BY_TURN,
        Formula(lambda f, steps, source, to: f.between(source).after(steps, to)),
    )
    def step_chance(self, steps: int, first: str, rest: str) -> Real:
        """An entry of the N-th power of the transition matrix."""
        source, to = self.game.pair(first, rest)
        return self._powers(source).probability(steps, to)

    @fact("eigenvalue/K", "Eigenvalue {K}, in order of modulus", RADICAL)
    def eigenvalue(self, rank: int) -> Root:
        """Of the whole matrix, by falling modulus; the first is 1."""
        if 1 <= rank <= len(self.game.long_run.closed):
            return fmpq(1)
        return self._spectrum.eigenvalue(rank)

    @fact("mixing_time", "Mixing time", COUNTS_TURNS)
    def mixing_time(self) -> int | Undefined:
        """The least N that brings every start within 1/4 of the limit."""
        if len(self.game.long_run.closed) > 1:
            return Undefined("with several closed classes, the chain never forgets its start")
        if self.game.structure.period() > 1:
            return Undefined("a periodic chain never settles")
        states = range(MIXING_STATES.check(len(self.game.chain)))
        return mixing_time(self.game.chain, [self.game.long_run.share(state) for state in states])

    @fact("reversible", "The chain is reversible")
    def reversible(self) -> bool:
        """Whether detailed balance holds in every closed class."""
        return is_reversible(self.game.chain, self.game.chain.mask(self.game.long_run.class_of))

    @fact(
        "kemeny_constant", "Kemeny's constant", COUNTS_TURNS, Formula(lambda f: f.kemeny_constant())
    )
    def kemeny_constant(self) -> Real | Undefined:
        """The mean steps to a state drawn from `stationary`, 0 if it is the present one."""
        if len((closed := self.game.long_run.closed)[0]) < len(self.game.chain):
            return Undefined("not every state can be reached from every other")
        return kemeny_constant(self.game.chain, closed[0].tolist())

    @fact("entropy_rate", "Entropy rate, in bits")
    def entropy_rate(self) -> Real | Undefined:
        """The long-run mean entropy of a step, in bits."""
        long_run = self.game.long_run
        entropies = {state: row_entropy(self.game.chain, state) for state in long_run.class_of}
        entropies = {
            state: bits for state, bits in entropies.items() if isinstance(bits, arb) or bits
        }
        if entropies and not self.game.start and len(long_run.closed) > 1:
            return NO_START
        if all(isinstance(bits, fmpq) for bits in entropies.values()):
            return long_run.mean_reward(entropies)
        # The shares sum to 1, so rounding each entropy down costs at most one unit in all.
        floors = {state: (arb(bits) * _UNITS).mid().floor() for state, bits in entropies.items()}
        whole = {state: fmpq(floor.unique_fmpz()) for state, floor in floors.items()}
        return (long_run.mean_reward(whole) + arb(0, 2)) / _UNITS

    def float_answers(self) -> dict[str, float]:
        chain, answers = self.game.chain, {}
        for members in self.game.long_run.closed[:2]:
            home = int(members[-1])
            back = Absorption(chain, [home], chain.row(home))
            answers[f"mean_return/{chain.name(home)}"] = 1 + back.float_steps()
        return answers
