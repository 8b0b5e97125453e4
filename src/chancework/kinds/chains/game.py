"""The base of the kinds that are a chain: its states by name, and what it reports."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, TypeVar

import numpy as np
from flint import fmpq

from chancework.common.errors import InputError, TooLarge, nearest, quoted
from chancework.exhibits.exhibit import Picture, Stored, Table
from chancework.kinds.chains import figures, tables
from chancework.kinds.chains.chain.rules import WalkRules
from chancework.kinds.chains.edits import WalkEditor
from chancework.kinds.chains.first_passage import FirstPassage
from chancework.kinds.chains.long_run import RANKED_CLASSES, LongRunShares
from chancework.kinds.chains.rewards import Rewards
from chancework.kinds.chains.structure import Structure
from chancework.kinds.kind import Game, Show, analysis
from chancework.markov.chain import Distribution
from chancework.markov.graph import reachable
from chancework.markov.spectral.stationary import LongRun
from chancework.markov.transient import TransientDistribution
from chancework.reading.names import spelling_in

FEW_STATES = 8  # in a headline, a plot of curves or a stored matrix
STORED_STATES, STORED_STEPS, STORED_EIGENVALUES = 200, 10, 8
SEARCHED_STATES = 40  # beyond it, the spectrum, mixing time and round trip are left to be asked for
_PLOTTED_STEPS, _PLOTTED_STATES = 400, 5_000

WalkRulesT = TypeVar("WalkRulesT", bound=WalkRules)


class ChainGame(Game[WalkRulesT]):
    editor: ClassVar[type] = WalkEditor

    def state(self, name: str) -> int:
        """The number of the named state."""
        name = spelling_in(self.chain.index, unicodedata.normalize("NFC", name))
        if name not in self.chain.index:
            raise InputError(f"there is no state {quoted(name)}; {nearest(name, self.chain.index)}")
        return self.chain.index[name]

    def pair(self, first: str, rest: str) -> tuple[int, int]:
        """Two states, either of whose names may hold a slash."""
        joined, index = f"{first}/{rest}", self.chain.index
        splits = ((joined[:at], joined[at + 1 :]) for at, c in enumerate(joined) if c == "/")
        first, rest = next(((a, b) for a, b in splits if a in index and b in index), (first, rest))
        return self.state(first), self.state(rest)

    @cached_property
    def start(self) -> Distribution:
        """Empty where there is none."""
        typed = self.rules.start or {}
        chances = {self.state(name): self.rules.value_of(text) for name, text in typed.items()}
        total = sum(chances.values())
        start = {state: chance / total for state, chance in chances.items() if chance}
        return start if len(self.chain) > 1 else {0: fmpq(1)}

    @cached_property
    def absorbing(self) -> list[int]:
        """The states that lead only to themselves."""
        chain = self.chain
        leaving = chain.sources[chain.sources != chain.indices]
        return np.flatnonzero(~chain.mask(leaving)).tolist()

    @cached_property
    def targets(self) -> list[int]:
        if self.rules.targets is not None:
            return sorted(set(map(self.state, self.rules.targets)))
        return self.absorbing

    def start_and_targets(self) -> tuple[Distribution, list[int]]:
        return self.start, self.targets

    @cached_property
    def long_run(self) -> LongRun:
        return LongRun(self.chain, self.start)

    @analysis
    def structure(self) -> Structure:
        return Structure(self)

    @analysis
    def shares(self) -> LongRunShares:
        return LongRunShares(self)

    @analysis
    def first_passage(self) -> FirstPassage:
        return FirstPassage(self)

    @analysis
    def rewards(self) -> Rewards:
        return Rewards(self)

    @cached_property
    def _is_race(self) -> bool:
        """Whether there are targets to speak of."""
        if not self.targets or len(self.chain) == 1:
            return False
        if self.rules.targets is not None or not self.start:
            return True
        return bool(reachable(self.chain, self.chain.mask(self.start))[self.targets].any())

    @cached_property
    def _lasting(self) -> list[str]:
        """The first states of the closed classes."""
        states = np.sort(np.concatenate(self.long_run.closed))
        return self.chain.names(states[:FEW_STATES])

    @cached_property
    def _settles(self) -> bool:
        """Whether the long run is known."""
        return bool(self.start) or len(self.long_run.closed) == 1

    @cached_property
    def _busiest(self) -> list[str]:
        """All states of the closed classes if they are few, and else the most visited."""
        if len(self.long_run.class_of) > FEW_STATES:
            with suppress(TooLarge):
                RANKED_CLASSES.check(len(self.long_run.closed))
                return self.chain.names(self.long_run.ranked(weighted=self._settles)[:FEW_STATES])
        return self._lasting

    @property
    def _earned(self) -> list[str]:
        fact = "expected_reward" if self._is_race and self.start else "reward_per_step"
        return [f"{fact}/{name}" for name in self.rules.rewards if self._settles]

    @property
    def most_starts(self) -> int:
        """The size to which the probability of each target is stored from every state."""
        return STORED_STATES

    def headline(self) -> list[str]:
        return self._main_facts([] if self._is_race else self._busiest) + self._earned

    def _main_facts(self, states: list[str]) -> list[str]:
        if not self._is_race:
            share = "stationary" if self._settles else "stationary_in_class"
            return [*(f"{share}/{name}" for name in states), "period", "closed_classes"]
        if not self.start:
            others = self.chain.names(~self.chain.mask(self.targets))[:FEW_STATES]
            facts = ("reach_chance_from", "expected_steps_from")
            return [*(f"{fact}/{name}" for name in others for fact in facts), "closed_classes"]
        absorbing = all(len(members) == 1 for members in self.long_run.closed)
        share = "absorb_chance" if absorbing else "stationary"
        few = sum(map(len, self.long_run.closed)) <= FEW_STATES
        shares = [f"{share}/{name}" for name in self._lasting if few]
        return ["reach_chance", "expected_steps", *shares]

    def compared(self) -> list[str]:
        # The most visited states differ among the members of a sweep, and the first do not.
        return self._main_facts(self._lasting)[:5] + self._earned[:2]

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        size, names = len(self.chain), self.chain.names(slice(STORED_STATES))
        yield from ("states", "closed_classes", "transient_states", "period", "doubly_stochastic")
        for members in self.long_run.closed[:STORED_STATES]:
            first = self.chain.name(members[0])
            yield from (f"{fact}/{first}" for fact in ("class_of", "period_of", "absorb_chance"))
        for fact in ("stationary", "stationary_in_class", "mean_return", "incoming"):
            yield from (f"{fact}/{name}" for name in names)
        yield from ("most_visited", "least_visited", "reversible", "entropy_rate")
        if size <= STORED_STATES // 2:
            yield "kemeny_constant"
        if self._is_race and self.start:
            yield from ("median_steps", "mode_steps", "deviation_steps")
            if size <= _PLOTTED_STATES:
                yield from ("percentile_steps/90", "percentile_steps/99")
            for fact in ("first_target", "expected_steps_given"):
                yield from (f"{fact}/{self.chain.name(end)}" for end in self.targets[:FEW_STATES])
            for fact in ("reach_on_step", "reach_by_step"):
                steps = range(max(STORED_STEPS, show.turns) + 1)
                yield from (f"{fact}/{step}" for step in steps)
        if self._is_race:
            yield from ("reach_chance", "expected_steps", "variance_steps")
            for fact in ("reach_chance_from", "expected_steps_from"):
                yield from (f"{fact}/{name}" for name in names)
            if len(live := self.chain.names(~self.chain.mask(self.targets))) <= FEW_STATES:
                yield from (f"visits/{first}/{second}" for first in live for second in live)
            if size <= self.most_starts and 1 < len(self.targets) <= FEW_STATES:
                ends = self.chain.names(self.targets)
                yield from (f"first_target_from/{first}/{end}" for first in live for end in ends)
        if size <= FEW_STATES:
            yield from (f"step_chance/1/{first}/{second}" for first in names for second in names)
        if self.start and (size <= FEW_STATES or show.turns):
            for step in range(max(STORED_STEPS, show.turns) + 1):
                yield from (f"after_steps/{step}/{name}" for name in names[:FEW_STATES])
        if size <= SEARCHED_STATES:
            yield from ("mixing_time", "hamiltonian_cycle", "by_incoming")
        ranks = max(STORED_EIGENVALUES * (size <= SEARCHED_STATES), show.eigenvalues)
        yield from (f"eigenvalue/{rank}" for rank in range(1, min(ranks, size) + 1))

    def plot_data(self) -> dict[str, Any]:
        """`approach` follows the chain from the start, or else from its first state."""
        data: dict[str, Any] = {"targets": self.targets if self._is_race else []}
        data["start"] = list(self.start)
        if 1 < len(self.chain) <= _PLOTTED_STATES:
            with suppress(TooLarge):
                data["approach"] = self._approach()
            with suppress(TooLarge):
                if self._is_race and self.start and self.absorption.time.minimum is not None:
                    data["length"] = self.first_passage.length()
        return data

    def _approach(self) -> dict[str, Any]:
        start = self.start or {0: fmpq(1)}
        long_run = self.long_run if self.start else LongRun(self.chain, start)
        limit = np.array([float(long_run.share(state)) for state in range(len(self.chain))])
        vectors = np.array(
            list(islice(TransientDistribution(self.chain, start).float_steps(), _PLOTTED_STEPS + 1))
        )
        distances = np.abs(vectors - limit).sum(axis=1) / 2
        # Until the distance has come within 0.1% of the least that it ever has.
        settled = int(np.argmax(distances <= distances.min() + 1e-3))
        shown = slice(max(settled + 2, 11, 2 * min(self.structure.period(), 50) + 1))
        drawn = np.sort(np.argsort(-vectors[shown].sum(axis=0), kind="stable")[:FEW_STATES])
        return {
            "from": None if self.start else self.chain.name(0),
            "names": self.chain.names(drawn),
            "chances": vectors[shown, drawn].T.tolist(),
            "limits": limit[drawn].tolist(),
            "distances": distances[shown].tolist(),
        }

    @classmethod
    def tables(cls, stored: Stored[WalkRulesT]) -> Iterator[Table]:
        yield from tables.tables(stored)

    @classmethod
    def figures(cls, stored: Stored[WalkRulesT]) -> Iterator[Picture]:
        yield from figures.figures(stored)
