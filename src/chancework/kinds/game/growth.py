"""Whether a part of the state grows without end, which no listing could ever finish.

That cannot be decided in general, and a finite game must never be refused. So a part is blamed only
if it can be driven far up, and goes on rising past every number that the rules could compare it
with.
"""

import heapq
import time
from collections.abc import Sequence, Sized
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, count
from typing import Any

from chancework.common.errors import InputError
from chancework.kinds.game.faults import FAULTS, returned_at, state_text, ways
from chancework.kinds.game.play import End
from chancework.kinds.game.program import Program
from chancework.kinds.game.replay import Replay
from chancework.kinds.game.states import Path, part_at, part_name, parts, with_part

_RISES, _LONG_RISES, _PROBE_RISES = 20_000, 500, 40  # of a whole number; of a length; after a jump
_PATIENCE, _WAYS = 60, 400_000  # turns that may pass without a rise, and ways in all
_ADVICE = (
    "Keep a total with play.count and not in the state, or cap it, or keep only the difference "
    "that matters. For estimates alone, add `simulate: true`"
)
_FAR = [720_720 * 10**n for n in range(21)]  # they keep the residues modulo small numbers
_SLOW_PROBE_SECONDS, _SLOWDOWN = 0.5, 10


def _size(part: Any) -> int:
    if isinstance(part, Fraction | float):
        with suppress(OverflowError, ValueError):
            return sum(map(int.bit_length, part.as_integer_ratio()))
    return abs(part) if isinstance(part, int) else len(part) if isinstance(part, Sized) else 0


def check_growth(program: Program, states: Sequence[Any]) -> None:
    """Raise InputError, naming the part, if one grows without end among these listed states."""
    thinning = 1 + len(states) // 1000
    early, late = states[: len(states) // 4 : thinning], states[-1 : len(states) // 2 : -thinning]
    before, now = _largest(early), _largest(late)
    rising = [path for path, (size, _) in now.items() if size > before.get(path, (size,))[0]]
    for path in rising[:8]:
        if last := _endless(program, now[path][1], path, rising):
            state, following = last
            name = part_name(following, path, *program.state_names)
            what = "grows" if isinstance(part_at(following, path), int) else "gets longer"
            cause = f"the states have no end, as `{name}` {what} for ever. {_ADVICE}"
            place = returned_at(program, state, following) or program.place
            raise InputError(f"{cause}\n  in the state {state_text(now[path][1])}", place)


def _largest(states: Sequence[Any]) -> dict[Path, tuple[int, Any]]:
    found: dict[Path, tuple[int, Any]] = {}
    for state in (state for state in states if type(state) is not End):
        for path, part in parts(state):
            if max(path, default=0) < 16 and (size := _size(part)) > found.get(path, (-1,))[0]:
                found[path] = size, state
    return found


def _endless(
    program: Program, state: Any, path: Path, rising: list[Path]
) -> tuple[Any, Any] | None:
    """A state and a successor in which the part has risen, if it can do so without end."""
    bounds = sorted({abs(n) for n in program.constants if isinstance(n, int)})[::-1]
    if not isinstance(part := part_at(state, path), int):
        last = _climb(program, state, path, _LONG_RISES)
        return last if last and _size(part_at(last[1], path)) > 2 * max(bounds, default=0) else None
    began = time.thread_time()
    if not (last := _climb(program, state, path, _PROBE_RISES)):
        return None
    allowed = max(_SLOW_PROBE_SECONDS, _SLOWDOWN * (time.thread_time() - began))
    # A bound that is tested for equality may be a sum or a product of the rules' numbers.
    pairs = list(combinations_with_replacement([0, *bounds[:5], *range(1, 5)], 2))
    marks = {*bounds[:20], *(a + b for a, b in pairs), *(a * b for a, b in pairs), *_FAR}
    # Upwards, and no further once turns slow down: `sum(range(n))` cannot even be interrupted.
    for mark in sorted(mark for mark in marks if mark > abs(part) + 10):
        began = time.thread_time()
        # Parts that grow side by side, such as two scores, are moved together.
        jumped = (_jumped(state, paths, mark - 10 - abs(part)) for paths in ([path], rising))
        if not any(_climb(program, one, path, _PROBE_RISES) for one in jumped):
            return None
        if time.thread_time() - began > allowed:
            return None
    return last if _climb(program, state, path, _RISES, 2**_RISES) else None


def _jumped(state: Any, paths: list[Path], by: int) -> Any:
    with suppress(*FAULTS):
        for path in paths:
            if type(part := part_at(state, path)) is int:
                state = with_part(state, path, part + (by if part >= 0 else -by))
    return state


def _climb(
    program: Program, state: Any, path: Path, rises: int, enough: float = float("inf")
) -> tuple[Any, Any] | None:
    """The last of so many turns in which the part set a record, by a best-first search."""
    play, ties, seen = Replay(), count(), {state}
    record, waited, followed, last = _size(part_at(state, path)), 0, 0, None
    heap = [(-record, 0, state)]
    with suppress(*FAULTS):
        while heap and waited < _PATIENCE:
            state, waited = heapq.heappop(heap)[2], waited + 1
            for following in ways(program, play, state):
                followed += 1
                if type(following) is not End and following not in seen:
                    seen.add(following)
                    size = _size(part_at(following, path))
                    heapq.heappush(heap, (-size, -next(ties), following))
                    if size > record:
                        record, rises, waited, last = (
                            size,
                            rises - (waited > 0),
                            0,
                            (state, following),
                        )
            if not waited and (rises <= 0 or followed > _WAYS or record > enough):
                return last
    return None
