"""The terms in which a kind offers an audit the variants of a game.

The Snakefile reads this module at each start, so it imports no solver.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Patch = dict[str, Any]
"""The keys that change, as a study that extends the original would give them."""
Slip = dict[str, int | str | bool]
"""A mistake of method."""

ALIKE_IN = {"board": ("squares",)}
"""The keys that a study shares with any that it may explain, beside its kind."""
OUT_OF_WORK = "the budget of work was spent"
NO_SCREEN = "none of these figures can be screened in floating point"


class Window(NamedTuple):
    """The values of a fact that a variant must have."""

    fact: str
    low: float
    high: float

    def miss(self, value: float) -> float:
        """By how many of its widths a value lies outside."""
        return max(0.0, self.low - value, value - self.high) / max(self.high - self.low, 1e-7)


@dataclass(frozen=True)
class Variant:
    """`values` holds a float for each window of the screen, and NaN where it has none."""

    patch: Patch
    slip: Slip = field(default_factory=dict)
    values: Sequence[float] = ()


@dataclass
class Screened:
    """The variants that floating point cannot rule out. `cut_short` says why some went untried."""

    tried: int = 0
    passed: list[Variant] = field(default_factory=list)
    cut_short: str | None = None


class Family(NamedTuple):
    """Variants that are all `size` edits away.

    A `known` one comes from a study of the user's. A `vast` one holds so many that some fit any
    short figure, so it is searched only while it could give the one smallest explanation.
    """

    size: int
    what: str
    screen: Callable[[], Screened]
    known: bool = False
    vast: bool = False


class OutOfWork(Exception):
    """The budget is spent."""


@dataclass
class Budget:
    """Work is counted in cells moved, not timed, so that every machine finds the same."""

    left: float

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise OutOfWork
