"""How a game ends, and what it counts on the way."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from flint import fmpq

from chancework.facts.declarations import PROBABILITY, fact, spaced
from chancework.facts.grades import Undefined
from chancework.kinds.game import aims
from chancework.kinds.game.names import by_family, find
from chancework.kinds.game.play import End
from chancework.kinds.kind import Analysis, Show
from chancework.kinds.length import MAY_NOT_END
from chancework.markov.linear.equations import Equations
from chancework.markov.linear.floating import solve_in_floats
from chancework.markov.spectral.stationary import LongRun

if TYPE_CHECKING:
    from chancework.kinds.game.facts import PythonGame  # noqa: F401

STORED_NAMES = 500
NOT_NUMBERS = Undefined("some outcome is not a number")


class Outcomes(Analysis["PythonGame"]):
    @property
    def ends(self) -> list[End]:
        """The ends that can come, numbers first and in rising order."""
        return list(self.game.turns.ends.values())

    @cached_property
    def known_outcomes(self) -> dict[str, None]:
        return dict.fromkeys(end.name for end in self.game.listing.ends.values())

    @cached_property
    def known_counts(self) -> list[str]:
        return by_family(self.game.listing.counts)

    def outcome(self, typed: str) -> str | None:
        return find(typed, self.known_outcomes, "outcome", self.game.program)

    def count(self, typed: str) -> str | None:
        return find(typed, self.known_counts, "count", self.game.program)

    @fact("outcomes", "Possible outcomes")
    def outcomes(self) -> list[str]:
        """The outcomes that can come."""
        return list(dict.fromkeys(end.name for end in self.ends))

    @fact("counts", "Quantities counted", aims.ANY_PLAY)
    def counts(self) -> list[str]:
        """The names of all that is counted."""
        return self.known_counts

    @cached_property
    def _ends_by_name(self) -> dict[str | None, list[int]]:
        found: dict[str | None, list[int]] = {}
        for state, end in self.game.turns.ends.items():
            found.setdefault(end.name, []).append(state)
        return found

    @fact("outcome_chance/X", "Probability of the outcome “{X}”", PROBABILITY, aims.OUTCOME)
    def outcome_chance(self, typed: str) -> Any:
        """The probability that the game ends with the outcome X."""
        if not (states := self._ends_by_name.get(self.outcome(typed))):
            return fmpq(0)
        if len(self._ends_by_name) == 1:
            return self.game.absorption.probability()
        return self.game.absorption.hitting_probability(states)

    @fact("expected_outcome", "Mean outcome", aims.MEAN_OUTCOME)
    def expected_outcome(self) -> Any:
        """The mean outcome, if all are numbers and the game surely ends."""
        if any(end.value is None for end in self.ends):
            return NOT_NUMBERS
        if self.game.absorption.trapped.any():
            return MAY_NOT_END
        values = {end.name: fmpq(*(end.value or 0).as_integer_ratio()) for end in self.ends}
        return sum((value * self.outcome_chance(name) for name, value in values.items()), fmpq(0))

    @fact("expected_count/NAME", "Mean count of “{NAME}” per game", aims.COUNT, NAME=spaced)
    def expected_count(self, typed: str) -> Any:
        """The mean total of a count over a game; `inf` if it grows for ever."""
        if (name := self.count(typed)) is None:
            return fmpq(0)
        total = self.game.absorption.expected_reward(self.game.turns.counts[name])
        if isinstance(total, float):
            return Undefined("the total may rise and fall for ever") if math.isnan(total) else total
        return total + self.game.turns.opening[name]

    @cached_property
    def _long_run(self) -> LongRun:
        return LongRun(self.game.chain, self.game.turns.start)

    @fact("count_per_turn/NAME", "Long-run count of “{NAME}” per turn", NAME=spaced)
    def count_per_turn(self, typed: str) -> Any:
        """The long-run mean of a count in a turn. A game that has ended adds nothing."""
        if (name := self.count(typed)) is None or not self.game.absorption.trapped.any():
            return fmpq(0)
        return self._long_run.mean_reward(self.game.turns.counts[name])

    def stored(self, show: Show) -> Iterator[str]:
        yield from ("outcomes", "counts", "expected_outcome")
        yield from (f"outcome_chance/{name}" for name in self.outcomes()[:STORED_NAMES])
        for name in self.known_counts[:STORED_NAMES]:
            yield from (f"expected_count/{name}", f"count_per_turn/{name}")

    def float_answers(self) -> dict[str, float]:
        """The first outcome, by the equations of hitting probabilities and not of visits."""
        absorption = self.game.absorption
        for name, states in self._ends_by_name.items():
            goals, rhs = absorption.chain.mask(states), np.zeros(len(absorption.chain), object)
            steps = absorption.step_into(goals, absorption.can_reach)
            rhs[list(steps)] = list(steps.values())
            found = solve_in_floats(Equations(absorption.chain, absorption.can_reach), rhs) + goals
            return {
                f"outcome_chance/{name}": sum(
                    float(p) * found[s] for s, p in absorption.start.items()
                )
            }
        return {}
