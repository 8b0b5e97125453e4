"""A kind's own words for what the analyses say of every model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Synonym(NamedTuple):
    """The pattern and the label under which a kind knows a fact."""

    pattern: str
    label: str


@dataclass(frozen=True)
class Terms:
    """`facts`, `tables` and `figures` are by the names that the analyses give them."""

    turn: str = "turn"
    state: str = "state"
    facts: Mapping[str, Synonym] = field(default_factory=dict)
    tables: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, str] = field(default_factory=dict)

    def spelt(self, name: str) -> str:
        """A fact with its indices, under the kind's name for it."""
        head, slash, indices = name.partition("/")
        if (synonym := self.facts.get(head)) is None:
            return name
        return synonym.pattern.partition("/")[0] + slash + indices
