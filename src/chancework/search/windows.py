"""What a search looks for, what it may spend, and what it finds."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from chancework.kinds.edits import Edit, Patch
from chancework.markov.chain import Array, Mask

TOLERANCE = 1e-8  # relative; far above the rounding errors, so that no true fit is dropped
OUT_OF_WORK = "the budget of work was spent"


class Window(NamedTuple):
    """The values of a fact that a variant must have."""

    fact: str
    low: float
    high: float

    def miss(self, value: float) -> float:
        """By how many of its widths a value lies outside."""
        return max(0.0, self.low - value, value - self.high) / max(self.high - self.low, 1e-7)

    def meets(self, least: Array, greatest: Array) -> Mask:
        return reaches(least, greatest, self.low, self.high)


def reaches(least: Array, greatest: Array, low: Array | float, high: Array | float) -> Mask:
    """Whether computed ranges may reach into windows. NaN, for unknown, may."""
    slack = 1e-14 + TOLERANCE * np.minimum(abs(least), abs(greatest)).clip(max=1e300)
    return ~((least - slack > high) | (greatest + slack < low))


class CutShort(Exception):
    """Some variants must go untried. The message says why."""


@dataclass
class Budget:
    """Work is counted in cells moved, not timed, so that every machine finds the same."""

    left: float

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise CutShort(OUT_OF_WORK)


class Candidate(NamedTuple):
    """`values` holds a float for each window, and NaN where it has none."""

    patch: Patch
    values: Sequence[float]
    distance: float = 0


@dataclass
class Sifted:
    """The variants that floating point cannot rule out. `cut_short` says why some went untried."""

    tried: int = 0
    passed: list[Candidate] = field(default_factory=list)
    cut_short: str | None = None

    @contextmanager
    def until_cut_short(self) -> Iterator[None]:
        try:
            with np.errstate(all="ignore"):
                yield
        except CutShort as stop:
            self.cut_short = str(stop)

    def add(self, edits: Iterable[Edit], values: Array) -> None:
        pairs = zip(edits, values.tolist(), strict=True)
        self.passed += [Candidate(patch, row, far) for (patch, far), row in pairs if patch]
