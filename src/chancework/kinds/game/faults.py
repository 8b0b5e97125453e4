"""Mistakes in the rules, told by the user's file and line, the state, and the rolls before it."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any

from chancework.common.errors import InputError, Place, shortened
from chancework.kinds.game.imports import is_library
from chancework.kinds.game.play import Misuse
from chancework.kinds.game.program import Program, cause_of
from chancework.kinds.game.replay import ENDLESS, UNSTEADY, Replay
from chancework.kinds.game.states import describe, parts

FAULTS = (Exception, SystemExit, Misuse)
"""All that the rules can raise, short of an interruption."""
START = object()
"""Stands for the state while `start` runs."""
_HASHABLE_KIN: dict[type, str] = {list: "a tuple", set: "a frozenset", dict: "a tuple of its items"}


def ways(program: Program, play: Replay, state: Any) -> Iterator[Any]:
    """What follows the state, or the start, for each way in turn."""
    if state is START:
        return play.ways(program.start.function, (play, *program.start.rest))
    return play.ways(program.turn.function, (state, play, *program.turn.rest))


def check_state(result: object) -> None:
    """Raise Misuse if the result cannot be a state."""
    for path, part in parts(result):
        if type(part).__hash__ is None:
            sort = type(part).__name__
            kin = _HASHABLE_KIN.get(type(part), "a tuple, a NamedTuple or a frozen dataclass")
            subject = f"the state holds a {sort}" if path else f"the state is a {sort}"
            raise Misuse(f"{subject}, which can change and has no hash; make it {kin}")


def check_steady(program: Program, state: Any) -> None:
    """Raise Misuse if the ways from the state differ between two listings, or use `random`."""
    plays, before = (Replay(), Replay()), random.getstate()
    pairs = zip(*(ways(program, play, state) for play in plays), strict=False)
    for _, (one, other) in zip(range(300), pairs, strict=False):
        check_state(one)
        if one != other or plays[0]._counted != plays[1]._counted:
            if type(one) is type(other) and type(one).__eq__ is object.__eq__ and one is not None:
                cause = f"no two objects of the class {type(one).__name__} are equal"
                raise Misuse(f"{cause}; make the state a NamedTuple or a frozen dataclass")
            raise Misuse(UNSTEADY)
    if random.getstate() != before and _watch(program, state).random:
        raise Misuse(UNSTEADY)


class _Watch:
    """Where the rules last returned a state, and where they first used a generator of their own."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.returned: Place | None = None
        self.random: Place | None = None

    def __call__(self, frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if event == "return" and code in (self.program.start.code, self.program.turn.code):
            self.returned = Place(Path(code.co_filename), frame.f_lineno)
        elif event == "c_call" and isinstance(getattr(argument, "__self__", None), random.Random):
            user: FrameType | None = frame
            while user and is_library(user.f_code.co_filename):
                user = user.f_back
            if user:
                self.random = self.random or Place(Path(user.f_code.co_filename), user.f_lineno)


@contextmanager
def _profiled(watch: Callable[..., None]) -> Iterator[None]:
    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(before)


def _watch(program: Program, state: Any, until: Callable[[Any], object] = id) -> _Watch:
    """The turn once more under watch, up to the first way for which `until` raises."""
    watch = _Watch(program)
    with suppress(*FAULTS), _profiled(watch):
        for _, result in zip(range(100_000), ways(program, Replay(), state), strict=False):
            until(result)
    return watch


def returned_at(program: Program, state: Any, result: Any) -> Place | None:
    """The line at which the turn from this state returns that result."""

    def stop(found: Any) -> None:
        if found == result:
            raise StopIteration

    return _watch(program, state, stop).returned


def told(
    program: Program, error: BaseException, state: Any, drawn: str, history: list[Any]
) -> InputError:
    """The fault as the user is told it. `history` has some states that led to this one."""
    cause, place = cause_of(error), program.place_of(error)
    if isinstance(error, RecursionError) and drawn.count(" gave ") >= 8:
        cause = ENDLESS
    if cause == UNSTEADY or not (place and place.line):
        watch = _watch(program, state, check_state)
        place = watch.random or (place if place and place.line else watch.returned or place)
        if watch.random:
            cause = "the rules use `random`; draw with play.roll, play.pick or play.chance instead"
    lines = [cause, "in start" if state is START else f"in the state {state_text(state)}"]
    if state is None and not isinstance(error, Misuse):
        lines[-1] += ", which a function gives when it lacks a `return`"
    if drawn:
        lines.append(f"after {drawn}")
    for earlier, later in reversed(list(zip(history, [*history[1:], state], strict=False))):
        origin = "start" if earlier is START else f"the state {state_text(earlier)}"
        lines.append(f"reached from {origin}{_how(program, earlier, later)}")
    return getattr(error, "sort", InputError)("\n  ".join(lines), place)


def state_text(state: Any) -> str:
    """A state in a message, with the names of its fields if it has them."""
    text = repr(state) if hasattr(state, "_fields") else describe(state)
    return shortened(text, 120)


def _how(program: Program, earlier: Any, later: Any) -> str:
    play = Replay()
    with suppress(*FAULTS):
        for result in ways(program, play, earlier):
            if result == later:
                return f", when {play.trail()}" if play.trail() else ""
    return ""
