"""A game that is written in Python, and the analyses that it holds."""

import warnings
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from chancework.common.errors import InputError, InputWarning, Limit, TooLarge
from chancework.common.memo import computed_once
from chancework.facts.declarations import Declared, fact
from chancework.facts.grades import Fact, graded
from chancework.kinds.game import aims, exhibits
from chancework.kinds.game.edits import GameEditor
from chancework.kinds.game.estimates import EstimatedLength, EstimatedOutcomes
from chancework.kinds.game.faults import START
from chancework.kinds.game.listing import Listing
from chancework.kinds.game.model import Turns, turns_under
from chancework.kinds.game.outcomes import Outcomes
from chancework.kinds.game.play import Odds
from chancework.kinds.game.program import Program
from chancework.kinds.game.rules import GameRules
from chancework.kinds.game.simulation import Policy, Sample, simulate
from chancework.kinds.game.strategy import Strategy
from chancework.kinds.game.verification import list_game
from chancework.kinds.kind import Game, Show, analysis
from chancework.kinds.length import GameLength
from chancework.markov.absorption.analysis import Absorption
from chancework.markov.chain import Chain, Distribution
from chancework.markov.decision.prism import prism_process

SIMULATED_TURNS = Limit(5_000, "turns in an average game that is simulated beside its exact facts")
TURNS_BESIDE, TURNS_ALONE, LONGEST_ALONE = 60_000, 2_000_000, 100_000  # of a simulation
_LISTED = 8  # outcomes or counts in a headline


class PythonGame(Game[GameRules]):
    """Any game, written in Python as a simulation would be; see [Games in Python](games.md)."""

    rules_model, is_program = GameRules, True
    editor = GameEditor
    tables, figures = staticmethod(exhibits.tables), staticmethod(exhibits.figures)

    def __init__(self, rules: GameRules, chain: Chain | None = None) -> None:
        super().__init__(rules)  # a stored chain lacks the counts and the choices
        self.twin_of: PythonGame | None = None  # the listed game, in the one that simulates it
        self.instead: Callable[[int], Odds] | None = None  # what replaces the chooser's choices
        if rules.aim:
            self.strategy.check_aim()

    @cached_property
    def program(self) -> Program:
        return Program(self.rules)

    def files_read(self) -> list[Path]:
        return list(self.program.imports.read)

    @computed_once
    def listing(self) -> Listing:
        if self.rules.simulate:
            raise TooLarge("the study asks for a simulation alone")
        return list_game(self.program, self.instead)

    @cached_property
    def is_listed(self) -> bool:
        """Whether the facts come from the chain. If not, they are simulated."""
        if self.twin_of:
            return False
        try:
            _ = self.listing
        except TooLarge as error:
            if self.rules.aim:
                raise
            if not self.rules.simulate:
                cause = f"the facts are simulated, as the game is too large: {error.cause}"
                warnings.warn(InputWarning(cause, error.place or self.program.place), stacklevel=1)
            return False
        return True

    @cached_property
    def has_choices(self) -> bool:
        return bool(self.rules.aim and self.is_listed and self.listing.process.has_choice.any())

    @computed_once
    def turns(self) -> Turns:
        first = self.listing.process.first[:-1]
        return turns_under(self.listing, self.strategy.best.strategy if self.has_choices else first)

    def build_chain(self) -> Chain | None:
        """With choices the chain is that of best play, which is found when the game is solved."""
        return self.turns.chain if not self.rules.aim and self.is_listed else None

    @cached_property
    def chain(self) -> Chain:
        return self.as_asked(self.turns.chain)

    def start_and_targets(self) -> tuple[Distribution, list[int]]:
        return self.turns.start, list(self.turns.ends)

    @cached_property
    def absorption(self) -> Absorption:
        found = Absorption(self.chain, self.turns.ends, self.turns.start)
        if self.has_choices and self.strategy.objective.must_end and found.trapped.any():
            raise self.strategy.meaningless("with best play the game may never end")
        return found

    def prism(self) -> Iterator[str] | None:
        if not self.has_choices:
            return None
        listing, objective = self.listing, self.strategy.objective
        ends = {"end": listing.node_of[list(listing.ends)].tolist()}
        reward = dict(objective.reward)
        for action in range(listing.process.first[1]) if objective.offset else ():
            reward[action] = reward.get(action, 0) + objective.offset
        return prism_process(listing.process, listing.opposed, listing.name, ends, reward)

    def played_instead(self, instead: Callable[[int], Odds]) -> "PythonGame":
        """The game in which the chooser's options are drawn with these weights."""
        other = PythonGame(self.rules)
        other.program, other.instead = self.program, instead
        return other

    @cached_property
    def _twin(self) -> "PythonGame":
        if not self.is_listed:
            return self
        twin = PythonGame(self.rules)
        twin.program, twin.twin_of = self.program, self
        return twin

    @computed_once
    def sample(self) -> Sample:
        if (exact := self.twin_of) is None:
            return simulate(self.program, None, LONGEST_ALONE, TURNS_ALONE)
        mean = SIMULATED_TURNS.check(int(min(exact.absorption.float_steps_to_decide, 1e30)))
        most = 50 * mean + 1_000 if exact.absorption.trapped.any() else 1_000 * (mean + 100)
        return simulate(
            self.program, exact._policy() if exact.has_choices else None, most, TURNS_BESIDE
        )

    def _policy(self) -> Policy:
        listing = self.listing
        taken = self.strategy.taken.tolist()
        nodes = {(int(listing.state_of[n]), at): n for n, (at, _) in listing.within.items()}

        def policy(state: Any, positions: tuple[int, ...]) -> int:
            number = -1 if state is START else listing.numbers[state]
            if positions:
                return taken[nodes[number, positions]]
            return taken[0 if state is START else listing.node_of[number]]

        return policy

    @fact("states", "Number of states", aims.ANY_PLAY)
    def states(self) -> int:
        """The number of states that any play can reach. Ends are not counted."""
        return len(self.listing.states) - len(self.listing.ends)

    @analysis
    def outcomes(self) -> Outcomes:
        return Outcomes(self) if self.is_listed else EstimatedOutcomes(self)

    @analysis
    def length(self) -> GameLength:
        return GameLength(self) if self.is_listed else EstimatedLength(self)

    @analysis
    def strategy(self) -> Strategy:
        return Strategy(self)

    @fact(
        "simulated/FACT",
        "{FACT}, simulated",
        aims.ANY_PLAY,
        FACT=lambda name: PythonGame.label(name),
    )
    def simulated(self, name: str) -> Fact:
        """Another fact, such as `simulated/outcome_chance/win`, from a seeded run of the rules."""
        if aims.ANY_PLAY in self.parse_name(name)[0].traits:
            raise InputError("a simulation does not estimate this")
        return self._twin.fact(name)

    def graded_answer(self, declared: Declared, indices: list[Any]) -> Fact:
        """A fact that rests on a strategy that is not proved best is only an estimate."""
        if aims.ANY_PLAY in declared.traits or not self.has_choices:
            return super().graded_answer(declared, indices)
        if self.strategy.is_aim(declared, indices):
            return graded(self.strategy.value())
        found = super().graded_answer(declared, indices)
        if self.strategy.is_proved or found.reason:
            return found
        if found.decimal is None:
            raise TooLarge("it rests on choices that are too close to be proved at this size")
        return Fact("numeric", decimal=f"{float(found):.15g}")

    def _main_facts(self) -> list[str]:
        """The aim, who wins, how long it takes, and what is counted."""
        outcomes, counts = self.outcomes.outcomes(), self.outcomes.known_counts
        endless = self.absorption.trapped.any() if self.is_listed else None in self.sample.ends
        names = [self.rules.aim] if self.rules.aim else []
        scored = outcomes and not endless and None not in (e.value for e in self.outcomes.ends)
        names += ["expected_outcome"] * bool(scored)
        if 1 < len(outcomes) <= _LISTED or not scored and outcomes != ["end"]:
            names += [f"outcome_chance/{name}" for name in outcomes[:_LISTED]]
        if outcomes:
            names += ["finish_chance"] * bool(endless) + ["expected_turns"]
        totals = [f"{'count_per_turn' if endless else 'expected_count'}/{name}" for name in counts]
        if len(totals) > _LISTED:
            totals.sort(key=lambda name: -abs(float(self.fact(name))))
        return list(dict.fromkeys(names + totals[:_LISTED])) or ["finish_chance"]

    def headline(self) -> list[str]:
        options = self.strategy.headline() if self.has_choices else []
        return [*self._main_facts(), "states", *options]

    def compared(self) -> list[str]:
        return self._main_facts()[:5]

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        yield from (
            "finish_chance",
            "deviation_turns",
            "median_turns",
            "mode_turns",
            "fewest_turns",
        )
        if self.is_listed:
            yield from (f"simulated/{name}" for name in self.compared())
