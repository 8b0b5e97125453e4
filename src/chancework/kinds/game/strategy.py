"""Best play in a game with choices: its value, its options, and what other play would get."""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from chancework.common.errors import InputError, TooLarge, nearest, quoted
from chancework.common.memo import computed_once
from chancework.facts.declarations import SUMMED_BY_TURN, Declared, fact
from chancework.facts.grades import Undefined
from chancework.kinds.game import aims, strategy_map
from chancework.kinds.game.play import Odds
from chancework.kinds.game.rules import AIMS
from chancework.kinds.kind import Analysis, Show
from chancework.markov.chain import Array
from chancework.markov.decision.optimal_play import OptimalPlay
from chancework.markov.decision.problem import NoOptimum
from chancework.reading.text import keyword, place_of

if TYPE_CHECKING:
    from chancework.kinds.game.facts import PythonGame  # noqa: F401

_EXAMPLES, STORED_SITUATIONS, TABLED_SITUATIONS = 8, 50, 20_000
COMPARED_NODES = 100_000  # beyond, the plainer ways to play are left to be asked for
PLAYS = {
    "best": None,
    "first": lambda _options: Odds("choose", (1,)),
    "random": lambda options: Odds("choose", (1,) * options),
}
_PLAY_WORDS = {
    "best": "under best play",
    "first": "with always the first option",
    "random": "under random play",
}


class Choice(NamedTuple):
    """A row of the strategy."""

    situation: str
    chooser: str
    best_option: str
    proved: str
    met_in_best_play: str
    other_options_with_rounded_costs: str


def _loosely(name: str) -> str:
    """Brackets and quotes may be left out, and a space will do for a comma."""
    return " ".join(re.findall(r"[^\s,()\[\]{}'\"]+", name))


class Strategy(Analysis["PythonGame"]):
    @cached_property
    def aim(self) -> tuple[Declared, list[Any]]:
        """The fact that is the aim, with its indices."""
        if not self.game.rules.aim:
            raise InputError("the study has no aim, and so no choices")
        return self.game.parse_name(self.game.rules.aim)

    @cached_property
    def objective(self) -> aims.Objective:
        (declared, indices), _ = self.aim, self.game.listing
        aim = aims.TURNS if SUMMED_BY_TURN in declared.traits else declared.trait(aims.Aim)
        try:
            return aim.objective(self.game, *indices)  # type: ignore[union-attr]
        except InputError as error:
            raise self.meaningless(error.cause) from None

    def check_aim(self) -> None:
        """Refuse a fact that no game can have as its aim. Nothing is run."""
        aim = self.game.rules.aim
        try:
            declared, _ = self.aim
        except InputError as error:
            raise error.at(place_of(aim)) from None
        if SUMMED_BY_TURN not in declared.traits and not declared.trait(aims.Aim):
            raise InputError(f"{quoted(aim)} cannot be an aim; take {AIMS}", place_of(aim))

    def meaningless(self, cause: str) -> InputError:
        """The refusal of an aim that has no meaning for this game."""
        aim = self.game.rules.aim
        return InputError(f"the aim {quoted(aim)} has no meaning here: {cause}", place_of(aim))

    @computed_once
    def best(self) -> OptimalPlay:
        listing = self.game.listing
        maximizing = listing.opposed != bool(self.game.rules.maximize)
        try:
            return OptimalPlay(listing.process, self.objective.reward, maximizing)
        except NoOptimum as error:
            raise self.meaningless(str(error)) from None

    def is_aim(self, declared: Declared, indices: list[Any]) -> bool:
        """Whether this fact is the aim, however it is spelt."""
        if declared is not self.aim[0]:
            return False
        outcomes = self.game.outcomes
        found = outcomes.outcome if declared.trait(aims.Aim) is aims.OUTCOME else outcomes.count
        return list(map(found, indices)) == list(map(found, self.aim[1]))

    def value(self) -> Any:
        """The aim under best play."""
        if self.objective.must_end:
            _ = self.game.absorption
        value, offset = self.best.value(0), self.objective.offset
        return value + (float(offset) if isinstance(value, float) else offset)

    @cached_property
    def is_proved(self) -> bool:
        """Whether every choice that best play can meet is proved best."""
        return self.best.is_exact or bool(self.best.proved[self.game.turns.met].all())

    @cached_property
    def _situations(self) -> list[int]:
        """Those that best play can meet come first."""
        has_choice, met = self.game.listing.process.has_choice, self.game.turns.met
        return np.concatenate([np.flatnonzero(has_choice & part) for part in (met, ~met)]).tolist()

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {self.game.listing.name(node): node for node in self._situations}

    @cached_property
    def _by_loose_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for name, node in self._by_name.items():
            found.setdefault(_loosely(name), []).append(node)
        return found

    @cached_property
    def _named(self) -> dict[str, int]:
        """The situations whose names were given out, which spares naming a million to find one."""
        return {}

    def _name(self, node: int) -> str:
        self._named[name := self.game.listing.name(node)] = node
        return name

    def _find(self, typed: str) -> int | None:
        if typed in self._named:
            return self._named[typed]
        if typed in self._by_name:
            return self._by_name[typed]
        alike = self._by_loose_name.get(_loosely(typed), [])
        return alike[0] if len(alike) == 1 else None

    def _node(self, typed: str) -> int:
        _ = self.aim
        if (node := self._find(typed)) is None:
            hint = nearest(typed, self._by_name) if self._by_name else "the game has none"
            raise InputError(f"there is no situation {quoted(typed)} with a choice; {hint}")
        return node

    def _options(self, node: int) -> list[str]:
        return self.game.listing.option_names(node)

    @cached_property
    def taken(self) -> Array:
        """By node, the place of the best option among its options."""
        return self.best.strategy - self.game.listing.process.first[:-1]

    @fact("situations", "Number of situations with a choice", aims.ANY_PLAY)
    def situations(self) -> int:
        """The number of points, in any play, at which there is a choice."""
        return int(self.game.listing.process.has_choice.sum())

    @fact("has_opponent", "An opponent also chooses", aims.ANY_PLAY)
    def has_opponent(self) -> bool:
        """Whether some choice is made against the aim."""
        return bool((self.game.listing.process.has_choice & self.game.listing.opposed).any())

    @fact("best_option/SITUATION", "Best option at {SITUATION}", aims.ANY_PLAY)
    def best_option(self, typed: str) -> str:
        """The option to take in a state or, within its turn, in `STATE then DRAW then DRAW`."""
        if not self.best.proved[node := self._node(typed)]:
            raise TooLarge("at this size the best options are too close to be told apart")
        return self._options(node)[self.taken[node]]

    @fact("option_cost/SITUATION/OPTION", "Loss by choosing {OPTION} at {SITUATION}", aims.ANY_PLAY)
    def option_cost(self, first: str, rest: str) -> Any:
        """What the chooser loses of the aim by this option, with best play after it."""
        while "/" in rest and self._find(first) is None:
            moved, rest = rest.split("/", 1)
            first += f"/{moved}"
        options = self._options(node := self._node(first))
        for spelling in (str, _loosely):
            if spelling(rest) in (names := list(map(spelling, options))):
                first_action = self.game.listing.process.first[node]
                return self.best.cost(first_action + names.index(spelling(rest)))
        raise InputError(f"there is no option {quoted(rest)}; {nearest(rest, options)}")

    @fact("aim_with/PLAY", "Value of the game {PLAY}", aims.ANY_PLAY, PLAY=_PLAY_WORDS)
    def aim_with(self, play: str) -> Any:
        """The aim if its side plays `best`, always takes the `first` option, or takes one at
        `random`. An opponent replies best.
        """
        if keyword(play) not in PLAYS:
            raise InputError(f"the play is best, first or random, not {quoted(play)}")
        _ = self.aim
        if (instead := PLAYS[keyword(play)]) is None:
            return self.game.fact(self.game.rules.aim or "")
        try:
            return self.game.played_instead(instead).fact(self.game.rules.aim or "")
        except TooLarge:
            raise
        except InputError as error:
            return Undefined(error.cause.rpartition(": ")[2])

    @cached_property
    def _examples(self) -> list[int]:
        """Situations that best play meets, spread evenly, and over the options that it takes."""
        by_option: dict[int, list[int]] = {}
        met = np.flatnonzero(self.game.listing.process.has_choice & self.game.turns.met)
        taken = self.taken[met]
        for place in np.unique(taken)[:_EXAMPLES].tolist():
            by_option[place] = met[taken == place].tolist()
        share = math.ceil(_EXAMPLES / max(len(by_option), 1))
        spread = (nodes[:: math.ceil(len(nodes) / share)] for nodes in by_option.values())
        return sorted(chain.from_iterable(spread))[:_EXAMPLES]

    def _others(self, node: int) -> list[tuple[str, float]]:
        """The options that are not taken, the cheapest first, with their costs in floats."""
        costs = self.best.float_costs[slice(*self.game.listing.process.first[node : node + 2])]
        pairs = list(zip(self._options(node), costs.tolist(), strict=True))
        del pairs[self.taken[node]]
        return sorted(pairs, key=lambda pair: pair[1])

    def _example_facts(self, node: int) -> list[str]:
        name = self._name(node)
        return [f"best_option/{name}", f"option_cost/{name}/{self._others(node)[0][0]}"]

    def headline(self) -> list[str]:
        """The best options in some situations."""
        return [self._example_facts(node)[0] for node in self._examples]

    def stored(self, show: Show) -> Iterator[str]:
        if not self.game.has_choices:
            return
        yield from ("situations", "has_opponent", "aim_with/best")
        yield from chain.from_iterable(map(self._example_facts, self._examples))
        yield from (f"best_option/{self._name(n)}" for n in self._situations[:STORED_SITUATIONS])
        if len(self.game.listing.process) <= COMPARED_NODES:
            yield from ("aim_with/first", "aim_with/random")

    def rows(self, most: int | None = None) -> Iterator[Choice]:
        """The strategy as a table, from the situations that best play meets."""
        listing = self.game.listing
        for node in self._situations[:most]:
            yield Choice(
                listing.name(node),
                "opponent" if listing.opposed[node] else "player",
                self._options(node)[self.taken[node]],
                "yes" if self.best.proved[node] else "no",
                "yes" if self.game.turns.met[node] else "no",
                "; ".join(f"{option}: {cost:.6g}" for option, cost in self._others(node)),
            )

    def plot_data(self) -> dict[str, Any]:
        """`examples` has some situations, each with its chooser and its next best option."""
        if not self.game.has_choices:
            return {}
        listing, sides = self.game.listing, ("player", "opponent")
        examples = [
            [self._name(node), sides[int(listing.opposed[node])], self._others(node)[0][0]]
            for node in self._examples
        ]
        drawn = strategy_map.chart(self.game, self.taken)
        return {"strategy": list(self.rows(TABLED_SITUATIONS)), "examples": examples, "map": drawn}
