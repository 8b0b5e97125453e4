"""Best play in a game with choices: its value, its options, and what other play would get."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from chancework.analyses.aims import AIMS, Objective
from chancework.analyses.analysis import Analysis
from chancework.analyses.players import Players
from chancework.common.errors import InputError, TooLarge, nearest, quoted
from chancework.common.memo import computed_once
from chancework.exhibits.exhibit import Cell, Stored, Table
from chancework.facts.declarations import ANY_PLAY, Declared, fact
from chancework.facts.grades import Fact, Undefined, graded
from chancework.facts.show import Extent
from chancework.markov.chain import Array, Mask
from chancework.markov.decision.optimal_play import OptimalPlay
from chancework.markov.decision.prism import prism_process
from chancework.markov.decision.problem import NoOptimum
from chancework.markov.decision.process import DecisionProcess
from chancework.model.changes import met_under, under_strategy, with_mixed_choices
from chancework.model.model import Aim, Choices, Model
from chancework.model.names import loosely
from chancework.reading.text import keyword, place_of

_EXAMPLES, STORED_SITUATIONS, TABLED_SITUATIONS = 8, 50, 20_000
COMPARED_NODES = 100_000  # beyond, the plainer ways to play are left to be asked for
_WEIGHTS = {"first": lambda _options: [1], "random": lambda options: [1] * options}
_PLAY_WORDS = {
    "best": "under best play",
    "first": "with always the first option",
    "random": "under random play",
}
_PLAY_NAMES = {
    "best": "Best play",
    "first": "Always the first option",
    "random": "An option at random",
}
_STRATEGY_COLUMNS = (
    "Situation",
    "Chooser",
    "Best option",
    "Proved",
    "Met in best play",
    "Other options with rounded costs",
)


class BestPlay(Analysis):
    """The choices of a game that has them. Its other facts are those of best play."""

    @property
    def aim(self) -> Aim:
        if self.model.aim is None:
            raise InputError("the study has no aim, and so no choices")
        return self.model.aim

    @property
    def choices(self) -> Choices:
        if self.model.choices is None:
            raise InputError("the game has no situation with a choice")
        return self.model.choices

    @property
    def _process(self) -> DecisionProcess:
        return self.choices.process

    def _meaningless(self, cause: str) -> InputError:
        typed = self.aim.typed
        return InputError(f"the aim {quoted(typed)} has no meaning here: {cause}", place_of(typed))

    def check_aim(self) -> None:
        """Refuse an aim that is 0 however the game is played, which is likely mistyped."""
        _ = self.objective
        if not AIMS[self.aim.name].subject(self.model, *self.aim.indices):
            raise self._meaningless(f"no way of playing leads to {quoted(*self.aim.indices)}")

    @cached_property
    def objective(self) -> Objective:
        try:
            return AIMS[self.aim.name].objective(self.model, self.choices, self.aim)
        except InputError as error:
            raise self._meaningless(error.cause) from None

    @computed_once
    def best(self) -> OptimalPlay:
        maximizing = self.choices.opposed != self.aim.maximize
        try:
            return OptimalPlay(self._process, self.objective.reward, maximizing)
        except NoOptimum as error:
            raise self._meaningless(str(error)) from None

    @cached_property
    def _met(self) -> Mask:
        return met_under(self.model, self.best.strategy)

    @cached_property
    def played(self) -> Model:
        """The chain of turns under best play."""
        model = under_strategy(self.model, self.best.strategy, self._met)
        if self.objective.must_end and model.absorption.trapped.any():
            raise self._meaningless("with best play the game may never end")
        return model

    def value(self) -> Any:
        """The aim under best play."""
        if self.model.choices is None:
            analysis = AIMS[self.aim.name].analysis.of(self.model)
            return getattr(analysis, self.aim.name)(*self.aim.indices)
        if self.objective.must_end:
            _ = self.played
        value, offset = self.best.value(*self.model.start), self.objective.offset
        return value + (float(offset) if isinstance(value, float) else offset)

    def answer(self, analysis: type[Analysis], declared: Declared, indices: Sequence[Any]) -> Any:
        """A fact under best play. If that is not proved best, it is only an estimate."""
        if declared.canonical == self.aim.name:
            _, subject = self.objective, AIMS[self.aim.name].subject
            if subject(self.model, *indices) == subject(self.model, *self.aim.indices):
                return self.value()
        if analysis is Players and self.has_opponent():
            return Undefined("a game with an opponent is not one that a player finishes alone")
        found = graded(declared.answer(analysis.of(self.played), *indices))
        if found.reason or self.best.is_exact or self.best.proved[self._met].all():
            return found
        if found.decimal is None:
            raise TooLarge("it rests on choices that are too close to be proved at this size")
        return Fact("numeric", decimal=f"{float(found):.15g}")

    def prism(self) -> Iterator[str]:
        """The lines of a PRISM model, whose reward `aim` has the aim as its total."""
        choices, reward = self.choices, dict(self.objective.reward)
        for action in range(choices.process.first[1]) if self.objective.offset else ():
            reward[action] = reward.get(action, 0) + self.objective.offset
        ends = {"end": self.model.targets}
        return prism_process(choices.process, choices.opposed, choices.name, ends, reward)

    @cached_property
    def _situations(self) -> list[int]:
        """Those that best play can meet come first."""
        has_choice, met = self._process.has_choice, self._met
        return np.concatenate([np.flatnonzero(has_choice & part) for part in (met, ~met)]).tolist()

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {self.choices.name(node): node for node in self._situations}

    @cached_property
    def _by_loose_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for name, node in self._by_name.items():
            found.setdefault(loosely(name), []).append(node)
        return found

    @cached_property
    def _named(self) -> dict[str, int]:
        """The situations whose names were given out, which spares naming a million to find one."""
        return {}

    def _name(self, node: int) -> str:
        self._named[name := self.choices.name(node)] = node
        return name

    def _find(self, typed: str) -> int | None:
        if typed in self._named:
            return self._named[typed]
        if typed in self._by_name:
            return self._by_name[typed]
        alike = self._by_loose_name.get(loosely(typed), [])
        return alike[0] if len(alike) == 1 else None

    def _node(self, typed: str) -> int:
        _ = self.aim, self.choices
        if (node := self._find(typed)) is None:
            hint = nearest(typed, self._by_name)
            raise InputError(f"there is no situation {quoted(typed)} with a choice; {hint}")
        return node

    @cached_property
    def taken(self) -> Array:
        """By node, the place of the best option among its options."""
        return self.best.strategy - self._process.first[:-1]

    @fact("situations", "Number of situations with a choice", ANY_PLAY)
    def situations(self) -> int:
        """The number of points, in any play, at which there is a choice."""
        return int(self._process.has_choice.sum()) if self.model.choices else 0

    @fact("has_opponent", "An opponent also chooses", ANY_PLAY)
    def has_opponent(self) -> bool:
        """Whether some choice is made against the aim."""
        return bool(self.model.choices and (self._process.has_choice & self.choices.opposed).any())

    @fact("best_option/SITUATION", "Best option at {SITUATION}", ANY_PLAY)
    def best_option(self, typed: str) -> str:
        """The option to take in a state or, within its turn, in `STATE then DRAW then DRAW`."""
        if not self.best.proved[node := self._node(typed)]:
            raise TooLarge("at this size the best options are too close to be told apart")
        return self.choices.options(node)[self.taken[node]]

    @fact("option_cost/SITUATION/OPTION", "Loss by choosing {OPTION} at {SITUATION}", ANY_PLAY)
    def option_cost(self, first: str, rest: str) -> Any:
        """What the chooser loses of the aim by this option, with best play after it."""
        while "/" in rest and self._find(first) is None:
            moved, rest = rest.split("/", 1)
            first += f"/{moved}"
        options = self.choices.options(node := self._node(first))
        for spelling in (str, loosely):
            if spelling(rest) in (names := list(map(spelling, options))):
                first_action = self._process.first[node]
                return self.best.cost(first_action + names.index(spelling(rest)))
        raise InputError(f"there is no option {quoted(rest)}; {nearest(rest, options)}")

    @fact("aim_with/PLAY", "Value of the game {PLAY}", ANY_PLAY, PLAY=_PLAY_WORDS)
    def aim_with(self, play: str) -> Any:
        """The aim if its side plays `best`, always takes the `first` option, or takes one at
        `random`. An opponent replies best.
        """
        if (play := keyword(play)) not in _PLAY_WORDS:
            raise InputError(f"the play is best, first or random, not {quoted(play)}")
        if play == "best" or self.model.choices is None:
            return self.value()
        try:
            return BestPlay.of(with_mixed_choices(self.model, _WEIGHTS[play])).value()
        except TooLarge:
            raise
        except InputError as error:
            return Undefined(error.cause.rpartition(": ")[2])

    @cached_property
    def _examples(self) -> list[int]:
        """Situations that best play meets, spread evenly, and over the options that it takes."""
        by_option: dict[int, list[int]] = {}
        met = np.flatnonzero(self._process.has_choice & self._met)
        taken = self.taken[met]
        for place in np.unique(taken)[:_EXAMPLES].tolist():
            by_option[place] = met[taken == place].tolist()
        share = math.ceil(_EXAMPLES / max(len(by_option), 1))
        spread = (nodes[:: math.ceil(len(nodes) / share)] for nodes in by_option.values())
        return sorted(chain.from_iterable(spread))[:_EXAMPLES]

    def _others(self, node: int) -> list[tuple[str, float]]:
        """The options that are not taken, the cheapest first, with their costs in floats."""
        costs = self.best.float_costs[slice(*self._process.first[node : node + 2])]
        pairs = list(zip(self.choices.options(node), costs.tolist(), strict=True))
        del pairs[self.taken[node]]
        return sorted(pairs, key=lambda pair: pair[1])

    def _example_facts(self, node: int) -> list[str]:
        name = self._name(node)
        return [f"best_option/{name}", f"option_cost/{name}/{self._others(node)[0][0]}"]

    @property
    def is_reported(self) -> bool:
        return self.model.choices is not None

    def headline(self) -> list[str]:
        """The best options in some situations."""
        return [self._example_facts(node)[0] for node in self._examples]

    def stored(self, extent: Extent) -> Iterator[str]:
        yield from ("situations", "has_opponent", "aim_with/best")
        yield from chain.from_iterable(map(self._example_facts, self._examples))
        yield from (f"best_option/{self._name(n)}" for n in self._situations[:STORED_SITUATIONS])
        if len(self._process) <= COMPARED_NODES:
            yield from ("aim_with/first", "aim_with/random")

    def _chooser(self, node: int) -> str:
        return "opponent" if self.choices.opposed[node] else "player"

    def plot_data(self, extent: Extent) -> dict[str, Any]:
        """`examples` has some situations, each with its chooser and its next best option."""
        strategy = [
            [
                self.choices.name(node),
                self._chooser(node),
                self.choices.options(node)[self.taken[node]],
                "yes" if self.best.proved[node] else "no",
                "yes" if self._met[node] else "no",
                "; ".join(f"{option}: {cost:.6g}" for option, cost in self._others(node)),
            ]
            for node in self._situations[:TABLED_SITUATIONS]
        ]
        examples = [
            [self._name(n), self._chooser(n), self._others(n)[0][0]] for n in self._examples
        ]
        return {"strategy": strategy, "examples": examples}

    @staticmethod
    def tables(stored: Stored[Any]) -> Iterator[Table]:
        if not (situations := stored.data.get("strategy")):
            return
        plays = [play for play in _PLAY_NAMES if f"aim_with/{play}" in stored]
        rows: list[list[Cell]] = [[_PLAY_NAMES[one], stored[f"aim_with/{one}"]] for one in plays]
        if len(rows) > 1:
            caption = "Best play beside two plainer ways to choose."
            yield Table("plays", caption, ["Strategy", stored.label(stored.rules.aim)], rows)
        caption = "The best option in each situation, and what each other one costs."
        printed = range(min(len(situations), 10))
        yield Table("strategy", caption, _STRATEGY_COLUMNS, situations, printed)
        examples = stored.data["examples"]
        yield Table(
            "choices",
            "Some situations that best play meets.",
            [*_STRATEGY_COLUMNS[:3], "Next best option", "Loss by the next best"],
            [
                [name, chooser, stored[f"best_option/{name}"], other]
                + [stored[f"option_cost/{name}/{other}"]]
                for name, chooser, other in examples
            ],
            digits=3,
            unprinted=["Chooser"] * all(chooser == "player" for _, chooser, _ in examples),
        )
