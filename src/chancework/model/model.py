"""A chain or a decision process, with its start, outcomes, counts and names."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from flint import fmpq

from chancework.common.errors import InputError
from chancework.common.memo import computed_once
from chancework.facts.grades import NoAnswer
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.absorption.generating_function import GeneratingFunction
from chancework.markov.chain import Chain, Distribution, Mask
from chancework.markov.decision.process import DecisionProcess
from chancework.markov.stationary import LongRun
from chancework.model.names import Names
from chancework.reading.numbers import read_number

NO_START = "it depends on where the chain starts, and the study has no `start`"


class Outcome(NamedTuple):
    """`value` is given if the outcome is a number."""

    name: str
    value: fmpq | None = None


class Count(NamedTuple):
    """The mean amount by row of the matrix, and what is counted before the first turn."""

    by_row: Distribution
    opening: fmpq = fmpq(0)


class Aim(NamedTuple):
    """The fact that best play makes largest or least: as `typed`, and by its name and indices."""

    typed: str
    name: str
    indices: tuple[str, ...]
    maximize: bool


@dataclass(frozen=True, eq=False)
class Choices:
    """A decision process, whose states are called nodes here.

    A node that `begins_turn` is a state of the game. Any other is a situation within a turn, or
    before the first. At an `opposed` node the choice goes against the aim.
    """

    process: DecisionProcess
    begins_turn: Mask
    opposed: Mask
    name: Callable[[int], str]
    options: Callable[[int], list[str]]


@dataclass(frozen=True, eq=False)
class Model:
    """`build` gives the chain when it is first needed, or is the `Choices` of a decision process.

    `start` is empty where there is none. `outcome_of` names a target, by default as its state is
    named. Unless the model `stops` at its targets, they are only watched for, and it goes on.
    `meaningless` has the facts that the chain would answer but the game does not, with the reason.
    """

    build: Callable[[], Chain] | Choices
    start: Distribution
    targets: Sequence[int]
    outcome_of: Callable[[int], Outcome] | None = None
    counts: Mapping[str, Count] = field(default_factory=dict)
    names: Names = field(default_factory=Names)
    stops: bool = True
    aim: Aim | None = None
    meaningless: Mapping[str, str] = field(default_factory=dict)
    analyses: dict[type, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def choices(self) -> Choices | None:
        return self.build if isinstance(self.build, Choices) else None

    @computed_once
    def chain(self) -> Chain:
        if isinstance(self.build, Choices):
            raise TypeError("a decision process has a chain only under a strategy")
        return self.build()

    @cached_property
    def outcomes(self) -> dict[Outcome, list[int]]:
        """Each outcome with its targets, in their order."""
        found: dict[Outcome, list[int]] = {}
        for target in self.targets:
            found.setdefault(self.outcome_at(target), []).append(target)
        return found

    def outcome_at(self, target: int) -> Outcome:
        if self.outcome_of:
            return self.outcome_of(target)
        name = self.chain.name(target)
        with suppress(InputError):
            return Outcome(name, read_number(name))
        return Outcome(name)

    def states(self, name: str) -> list[int]:
        """All the states of this name, such as a square with and without turns to lose."""
        return self.names.states(name, self)

    def state(self, name: str) -> int:
        """The state on which a player stands who is put there."""
        if not (states := self.states(name)):
            raise NoAnswer("the strategy never leads to this state")
        return states[0]

    def pair(
        self, first: str, rest: str, find: Callable[[str], object] | None = None
    ) -> tuple[str, str]:
        """Two names, either of which may hold a slash: a state, and one that `find` knows."""
        parts = [first, *rest.split("/")]
        for cut in range(1, len(parts)) if "/" in rest else ():
            one, other = "/".join(parts[:cut]), "/".join(parts[cut:])
            with suppress(InputError):
                self.states(one)
                (find or self.states)(other)
                return one, other
        return first, rest

    @cached_property
    def targets_by_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for outcome, targets in self.outcomes.items():
            found.setdefault(outcome.name, []).extend(targets)
        return found

    def ending_in(self, outcome: str) -> list[int]:
        """The targets of an outcome; none if its name is sound, but it cannot come."""
        known = self.targets_by_name
        return known.get(self.names.outcome(outcome, known, self), [])

    def count(self, name: str) -> Count:
        """It is empty if its name is sound, but nothing is ever added to it."""
        return self.counts.get(self.names.count(name, self.counts), Count({}))

    # The solvers, which the analyses share.

    @cached_property
    def absorption(self) -> Absorption:
        return Absorption(self.chain, self.targets, self.start)

    @property
    def started(self) -> Absorption:
        """`absorption`, for a fact that has no answer without a start."""
        if not self.start:
            raise NoAnswer(NO_START)
        return self.absorption

    @property
    def moments(self) -> Absorption:
        """What gives the moments of the length. A kind may know a quicker way than its chain."""
        return self.started

    @cached_property
    def generating_function(self) -> GeneratingFunction:
        return GeneratingFunction(self.started)

    @cached_property
    def long_run(self) -> LongRun:
        return LongRun(self.chain, self.start)

    @property
    def settles(self) -> bool:
        """Whether the long run is known."""
        return bool(self.start) or len(self.long_run.closed) == 1
