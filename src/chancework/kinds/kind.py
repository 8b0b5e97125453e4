"""What a kind of game declares: its file model, its facts, its tables and its figures."""

import inspect
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Generic,
    TypeVar,
    get_origin,
    get_type_hints,
)

from pydantic import Field

from chancework.common.errors import InputError, InputWarning, Limit, TooLarge, nearest, quoted
from chancework.common.precision import precision
from chancework.facts.declarations import Declared, spaced
from chancework.facts.grades import Fact, graded, left_out
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.chain import Chain, Distribution
from chancework.reading.fields import Keys, Name, OneOrMore, Whole, within
from chancework.reading.layers import Layer
from chancework.reading.text import keyword

if TYPE_CHECKING:
    from click import Command
    from matplotlib.figure import Figure

    from chancework.exhibits.exhibit import Picture, Stored, Table

SHOWN_TURNS = Limit(5_000, "turns under `show`")
SHOWN_PLAYERS = Limit(100, "players under `show`")


class Rules(Keys):
    """The keys of a kind. Dumped as JSON, they must read back as the same rules."""

    exact: bool = Field(
        True,
        description="With `false`, linear systems get certified answers at once, and not fractions "
        "that may run to thousands of digits.",
    )

    @classmethod
    def overlay(cls, base: Layer, layer: Layer) -> Layer:
        """One file's keys laid over those that it extends. The place to read the files it names."""
        return {key: value for key, value in base.items() if key not in layer} | layer

    @classmethod
    def from_python(cls, keys: dict[str, Any], common: Collection[str]) -> dict[str, Any]:
        """The keys of `chancework.study`, before they become text. `common` are every study's."""
        return keys

    def comparable(self) -> dict[str, Any]:
        """What the rules say, as JSON, wherever their files may stand."""
        return self.model_dump(mode="json", by_alias=True)

    def warnings(self) -> Iterator[InputWarning]:
        """What is valid, but likely a slip. The reader of the study warns of each."""
        yield from ()


class Show(Keys):
    """How far a study's stored facts go beyond its kind's default ranges."""

    turns: Annotated[Whole, within(0, SHOWN_TURNS)] = Field(0, description="Turns or steps.")
    players: Annotated[tuple[Annotated[Whole, within(1, SHOWN_PLAYERS)], ...], OneOrMore] = Field(
        (), description="A number of players to go up to, or a list of numbers of players."
    )
    eigenvalues: Annotated[Whole, within(0)] = Field(0, description="Eigenvalues.")
    facts: Annotated[tuple[Name, ...], OneOrMore] = Field((), description="Further facts by name.")


RulesT = TypeVar("RulesT", bound=Rules)
GameT = TypeVar("GameT", bound="Game[Any]")
AnalysisT = TypeVar("AnalysisT", bound="Analysis[Any]")


class Analysis(Generic[GameT]):
    """Facts that belong together, and that several kinds may hold. The methods are as in `Game`."""

    def __init__(self, game: GameT) -> None:
        self.game = game

    def stored(self, show: Show) -> Iterator[str]:
        yield from ()

    def plot_data(self) -> dict[str, Any]:
        return {}

    def float_answers(self) -> dict[str, float]:
        return {}


class analysis(cached_property[AnalysisT]):
    """A property that makes an analysis. The kind gets the facts of the class that it returns."""

    def declared(self) -> Iterator[Declared]:
        made = get_type_hints(self.func)["return"]
        for one in _declared_in(get_origin(made) or made):
            yield replace(
                one,
                answer=lambda game, *indices, answer=one.answer: answer(
                    self.__get__(game), *indices
                ),
            )


def _declared_in(owner: type) -> Iterator[Declared]:
    for member in (member for base in reversed(owner.__mro__) for member in vars(base).values()):
        if isinstance(member, analysis):
            yield from member.declared()
        elif inspect.isfunction(member) and hasattr(member, "declared"):
            yield member.declared


class Game(Generic[RulesT]):
    """A kind of game. The first line of a subclass's docstring describes it in the manual."""

    rules_model: ClassVar[type[Rules]]
    is_program: ClassVar[bool] = False  # its facts run the user's code
    editor: ClassVar[type | None] = None  # an `edits.Editor`, if it has edits of its own

    def __init__(self, rules: RulesT, chain: Chain | None = None) -> None:
        self.rules = rules
        self._facts: dict[str, Fact] = {}
        self._given_chain = chain

    # What a kind overrides.

    def build_chain(self) -> Chain | None:
        """The game's Markov chain, if it has one of a size that can be stored."""
        return None

    def start_and_targets(self) -> tuple[Distribution, list[int]]:
        """Where the chain starts and where the game is over, for those who export it."""
        raise NotImplementedError

    def summary(self) -> str | None:
        """What was read from the study's files, in a line by which a user can check it."""
        return None

    def files_read(self) -> list[Path]:
        """The absolute paths that the user's code has so far opened, imported or looked for, and
        the folders that it has listed. They need not exist. No library's own file is among them.
        """
        return []

    def prism(self) -> Iterator[str] | None:
        """The lines of a PRISM model, for a game that is more than its chain."""
        return None

    def page(self, title: str, paper: tuple[float, float]) -> "Figure | None":
        """A page to play on, if the kind has one. `paper` is its two sides in points."""
        return None

    def headline(self) -> list[str]:
        """The few facts that `solve` prints when none is named."""
        raise NotImplementedError

    def compared(self) -> list[str]:
        """The facts by which variants and members of a sweep are compared."""
        return self.headline()[:5]

    def stored(self, show: Show) -> Iterator[str]:
        """The facts of `facts.json`: all that the tables, figures and prose read."""
        yield from self.headline()
        yield from self.compared()
        for part in self.analyses:
            yield from part.stored(show)

    def plot_data(self) -> dict[str, Any]:
        """What the figures need beside facts (paths, lattices, histograms), ready for JSON."""
        return {key: data for part in self.analyses for key, data in part.plot_data().items()}

    def float_answers(self) -> dict[str, float]:
        """Some facts again, by an independent method in floating point. They must agree.

        Raise TooLarge, with the reason, where the check cannot be made.
        """
        return {}

    @classmethod
    def tables(cls, stored: "Stored[RulesT]") -> "Iterator[Table]":
        yield from ()

    @classmethod
    def figures(cls, stored: "Stored[RulesT]") -> "Iterator[Picture]":
        yield from ()

    @classmethod
    def commands(cls) -> "list[Command]":
        """The kind's own subcommands of `chancework`."""
        return []

    # What every kind gets.

    @cached_property
    def chain(self) -> Chain:
        if (chain := self._given_chain or self.build_chain()) is None:
            raise InputError("this study has no Markov chain")
        return self.as_asked(chain)

    def as_asked(self, chain: Chain) -> Chain:
        """The chain, to be solved exactly or not as the study says."""
        return chain if self.rules.exact else replace(chain, exact=False)

    @cached_property
    def absorption(self) -> Absorption:
        start, targets = self.start_and_targets()
        return Absorption(self.chain, targets, start)

    @property
    def analyses(self) -> "list[Analysis[Any]]":
        members = {k: v for base in reversed(type(self).__mro__) for k, v in vars(base).items()}
        return [one.__get__(self) for one in members.values() if isinstance(one, analysis)]

    @classmethod
    @cache
    def declared(cls) -> dict[str, Declared]:
        """The kind's facts, by name without indices. A later one replaces an earlier."""
        return {one.name: one for one in _declared_in(cls)}

    @classmethod
    def parse_name(cls, name: str) -> tuple[Declared, list[Any]]:
        """A fact's declaration and its indices. Nothing is computed."""
        head, slash, indices = name.strip().partition("/")
        if (declared := cls.declared().get(keyword(head))) is None:
            known = [declared.pattern for declared in cls.declared().values()]
            raise InputError(f"unknown fact {quoted(name)}; {nearest(name, known)}")
        try:
            return declared, declared.arguments(indices if slash else None)
        except InputError as error:
            raise type(error)(f"{quoted(name)}: {error.cause}") from None

    @classmethod
    def label(cls, name: str) -> str:
        """A fact in plain words, for print. One of another kind has only its name to go by."""
        head, slash, indices = name.strip().partition("/")
        if declared := cls.declared().get(keyword(head)):
            with suppress(InputError):
                return declared.labelled(indices if slash else None)
        return spaced(name)

    @precision()
    def fact(self, name: str) -> Fact:
        """The named fact, which is computed once."""
        if name not in self._facts:
            declared, arguments = self.parse_name(name)
            try:
                self._facts[name] = self.graded_answer(declared, arguments)
            except InputError as error:
                about = "" if error.place else f"{name[:80]}: "  # a fault in a file is no fact's
                raise type(error)(about + error.cause, error.place) from None
        return self._facts[name]

    def graded_answer(self, declared: Declared, indices: list[Any]) -> Fact:
        return graded(declared.answer(self, *indices))

    def facts_within_limits(self, names: Iterable[str]) -> dict[str, Fact]:
        """Facts that nobody asked for by name: one past a limit says so, and stops nothing."""
        found = {}
        for name in names:
            try:
                found[name] = self.fact(name)
            except TooLarge as error:
                found[name] = left_out(error.cause.removeprefix(f"{name[:80]}: "))
        return found
