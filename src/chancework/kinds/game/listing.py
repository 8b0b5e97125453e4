"""The game as a decision process: every state that can be reached, with its rows."""

import operator
import random
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from flint import fmpq

from chancework.common.errors import InputError, Limit, Place
from chancework.common.progress import with_progress
from chancework.kinds.game.faults import FAULTS, START, check_state, check_steady, told, ways
from chancework.kinds.game.growth import check_growth
from chancework.kinds.game.play import OPPONENT, RETURN_IT, End, Misuse, Odds
from chancework.kinds.game.program import Program
from chancework.kinds.game.replay import UNSTEADY, Node, Replay
from chancework.kinds.game.rules import AIMS
from chancework.kinds.game.states import describe
from chancework.markov.chain import Array, Mask, Rows
from chancework.markov.decision.process import DecisionProcess
from chancework.markov.explore import EXPLORED_STATES

TRANSITIONS = Limit(60_000_000, "transitions in a game whose states are listed")
_CHECKED_FIRST, _BATCH = 40, 256  # states that are listed twice: the first ones, then one a batch
_TOLD_TURNS = 4
_NO_AIM = (
    "the game has choices, so the study needs an aim: `maximize: FACT` or `minimize: FACT`, "
    f"with {AIMS}"
)


@dataclass(frozen=True, eq=False)
class Listing:
    """The states of `process` are called nodes here. Node 0 is the call of `start`.

    A node is the beginning of a turn, an end, or a situation within a turn. `state_of` gives the
    number of its state, -1 within `start`, and `node_of` the node at which a state's turn begins.
    `within` has the positions and the results of a situation's draws. `counts` is by action.
    """

    process: DecisionProcess
    states: list[Any]
    numbers: dict[Any, int]
    state_of: Array
    node_of: Array
    within: dict[int, tuple[tuple[int, ...], tuple[Any, ...]]]
    options: list[Sequence[Any]]
    opposed: Mask
    counts: dict[str, dict[int, fmpq]]

    @cached_property
    def ends(self) -> dict[int, End]:
        """By the number of their state: numbers in rising order, then names as they were met."""
        found = [(n, state) for n, state in enumerate(self.states) if type(state) is End]
        return dict(sorted(found, key=lambda end: (end[1].value is None, end[1].value or 0)))

    def name(self, node: int) -> str:
        """A state's name and, within its turn, what has been drawn and chosen."""
        state = "start" if self.state_of[node] < 0 else describe(self.states[self.state_of[node]])
        drawn = self.within[node][1] if node in self.within else ()
        return " then ".join([state, *map(describe, drawn)])


def list_game(program: Program, instead: Callable[[int], Odds] | None = None) -> Listing:
    """The listing. Raises InputError for a mistake in the rules, and TooLarge past a limit."""
    with program.running():
        return _Lister(program, Replay(instead)).listing()


class _Lister:
    def __init__(self, program: Program, play: Replay) -> None:
        self.program, self.play, self.rows = program, play, Rows()
        self.states: list[Any] = []
        self.numbers: dict[Any, int] = {}
        self.first, self.state_of, self.opposed = array("i", [0]), array("i"), bytearray()
        self.node_of, self.situation_nodes = array("i"), array("i", [0])
        self.options: list[Sequence[Any]] = []
        self.within: dict[int, tuple[tuple[int, ...], tuple[Any, ...]]] = {}
        self.counts: dict[str, dict[int, fmpq]] = defaultdict(dict)
        self.discovered = array("i")  # the number of states that were known after each turn
        self._menu: Sequence[Any] = ()

    def listing(self) -> Listing:
        self._turn(-1)
        generator, next_look = random.getstate(), 1_000
        for number, _ in enumerate(with_progress(self.states, "states listed, of those found")):
            self._turn(number)
            if number % _BATCH == 0:
                EXPLORED_STATES.check(len(self.states))
                TRANSITIONS.check(len(self.rows.indices))
                if generator != (generator := random.getstate()):
                    self._check(range(max(number - _BATCH, 0), number + 1))
                self._check([number])
            elif number < _CHECKED_FIRST:
                self._check([number])
            if len(self.states) > next_look:
                next_look *= 8
                check_growth(self.program, self.states)
        last = len(self.states) - 1
        self._check(
            range(last, max(last - _BATCH, 0), -1) if generator != random.getstate() else [last]
        )
        self._check_first_turns_again()
        self._check_ends()
        return self._assembled()

    def _state(self, number: int) -> Any:
        return START if number < 0 else self.states[number]

    def _turn(self, number: int) -> None:
        state, play, states, numbers = self._state(number), self.play, self.states, self.numbers
        if type(state) is End:
            play.nodes = [Node()]
            play.nodes[0].rows[0].weights[number] = 1
            return self._add(number)
        counted, result, path = play._counted, None, play.path
        try:
            for result in ways(self.program, play, state):
                frame = path[-1]
                row, weight = frame.row, frame.before * frame.odds.weights[frame.position]
                if frame.total != row.total:
                    weight = row.rescaled(weight, frame.total)
                if (following := numbers.get(result)) is None:
                    following = numbers[result] = len(states)
                    states.append(result)
                weights = row.weights
                weights[following] = weights[following] + weight if following in weights else weight
                if not counted:
                    continue
                for name, amount in counted:
                    row.counts[name] = row.counts.get(name, 0) + amount * weight
        except FAULTS as error:
            raise self._told(number, error, result) from None
        if play.has_choices and not self.program.rules.aim:
            raise InputError(_NO_AIM)
        return self._add(number)

    def _add(self, number: int) -> None:
        for place, node in enumerate(self.play.nodes):
            if place:
                self.situation_nodes.append(len(self.state_of))
                self.within[len(self.state_of)] = node.positions, node.drawn
            elif number >= 0:
                self.node_of.append(len(self.state_of))
            for row in node.rows:
                for name, amount in row.counts.items():
                    share = Fraction(amount) if type(amount) is not int else amount
                    self.counts[name][len(self.rows.totals)] = fmpq(
                        share.numerator, share.denominator * row.total
                    )
                self.rows.add_weights(row.weights)
            if node.options and not _same(node.options, self._menu):  # most nodes share theirs
                self._menu = node.options
            self.options.append(self._menu if node.options else ())
            self.first.append(len(self.rows.totals))
            self.state_of.append(number)
            self.opposed.append(node.call is OPPONENT)
        self.discovered.append(len(self.states))

    def _check(self, numbers: Sequence[int]) -> None:
        for number in (number for number in numbers if type(self._state(number)) is not End):
            try:
                check_steady(self.program, self._state(number))
            except FAULTS as error:
                raise told(
                    self.program, error, self._state(number), "", self._history(number)
                ) from None

    def _check_first_turns_again(self) -> None:
        """What changes slowly between calls shows only when much lies between two listings."""
        again = _Lister(self.program, Replay(self.play._instead))
        for number in range(-1, min(len(self.states), _CHECKED_FIRST)):
            again._turn(number)
            known = self.discovered[number + 1]
            if (
                again.states != self.states[:known]
                or again.rows.weights != self.rows.weights[: len(again.rows.weights)]
            ):
                raise self._told(number, Misuse(UNSTEADY), None)

    def _check_ends(self) -> None:
        """An end that a helper function gives, and its caller drops."""
        if self.play._last_end and not any(type(state) is End for state in self.states):
            place = Place(Path(self.play._last_end[0]), self.play._last_end[1])
            raise InputError(f"no turn returns what this call gives: {RETURN_IT}", place)

    def _told(self, number: int, error: BaseException, result: Any) -> InputError:
        drawn = self.play.trail()
        try:
            check_state(result)
        except Misuse as unhashable:
            error = unhashable
        return told(self.program, error, self._state(number), drawn, self._history(number))

    def _history(self, number: int) -> list[Any]:
        """The last states on a shortest way to this one."""
        history: list[Any] = []
        while number >= 0 and len(history) < _TOLD_TURNS:
            number = int(np.searchsorted(self.discovered, number, "right")) - 1
            history.insert(0, self._state(number))
        return history

    def _assembled(self) -> Listing:
        rows, node_of = self.rows.chain(range(len(self.rows.totals))), np.asarray(self.node_of)
        # Situation ~k is counted from the end, so one table renumbers states and situations.
        nodes = np.concatenate([node_of, np.asarray(self.situation_nodes)[::-1]])
        actions = replace(rows, indices=nodes[rows.indices], exact=self.program.rules.exact)
        return Listing(
            DecisionProcess(np.asarray(self.first), actions),
            self.states,
            self.numbers,
            np.asarray(self.state_of),
            node_of,
            self.within,
            self.options,
            np.asarray(self.opposed).astype(bool),
            dict(self.counts),
        )


def _same(options: Sequence[Any], others: Sequence[Any]) -> bool:
    return len(options) == len(others) and all(map(operator.is_, options, others))
