"""The traits by which a fact of a chain says how it follows from the parameters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from chancework.facts.declarations import Trait


@dataclass(eq=False)
class Formula(Trait):
    """`of` takes the chain's `Formulas` and the indices, states by number."""

    of: Callable[..., Any]


class RewardFormula(Formula):
    """The index names a reward, and `of` takes its amounts by state."""


RADICAL = Trait()
"""The fact is an eigenvalue, whose formula may hold a square root."""
