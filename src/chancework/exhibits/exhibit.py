"""Tables and figures as a kind describes them, and the stored results from which it does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any, Generic

from chancework.facts.grades import Fact
from chancework.kinds.kind import RulesT, Show
from chancework.markov.chain import Chain

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ASKED_ROWS = 50


Cell = Fact | str | int
CHANCE = "Probability"
FINISH_COLUMNS = (
    "Turn n",
    "Probability of finishing on turn n",
    "Probability of finishing by turn n",
)


@dataclass(frozen=True)
class Stored(Generic[RulesT]):
    """What the matrix and solve rules stored about one study."""

    title: str
    rules: RulesT
    facts: Mapping[str, Fact]
    data: Mapping[str, Any]
    load_chain: Callable[[], Chain]
    show: Show
    label: Callable[[str], str]

    def __getitem__(self, name: str) -> Fact:
        return self.facts[name]

    def has(self, name: str) -> bool:
        """Whether the fact is stored and defined."""
        return name in self.facts and self.facts[name].reason is None

    def series(self, prefix: str) -> dict[int, Fact]:
        """The defined facts `prefix/N`, by rising N."""
        split = (name.rpartition("/") for name in self.facts if self.has(name))
        found = (int(last) for head, _, last in split if head == prefix and last.isdecimal())
        return {number: self.facts[f"{prefix}/{number}"] for number in sorted(found)}

    def asked_turns(self) -> set[int]:
        """The turns under `show` to print: all, or evenly spaced ones and the last."""
        last = self.show.turns
        strides = (factor * 10**power for power in count() for factor in (1, 2, 5))
        stride = next(stride for stride in strides if last <= stride * _ASKED_ROWS)
        return {*range(stride, last, stride), last} - {0}


@dataclass(frozen=True)
class Table:
    """The CSV file holds all in full. The paper rounds, and prints the rows in `printed`.

    It leaves out the columns in `unprinted`, such as that of the facts' names.
    """

    name: str
    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    printed: Sequence[int] | None = None
    digits: int = 6
    fractions: bool = False
    unprinted: Sequence[str] = ()


@dataclass(frozen=True)
class Picture:
    """`alt` says what is drawn, for those who cannot see it."""

    name: str
    alt: str
    figure: "Figure"
