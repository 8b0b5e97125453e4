"""Chance that does not come from `play`: generators without a seed, entropy and the clock.

They are seen through a profile function, which slows Python down. So it is set only for code that
mentions one of them.
"""

import linecache
import random
import re
import sys
from collections.abc import Iterable
from types import CodeType, FrameType
from typing import Any

from chancework.kinds.game.imports import calling_rules
from chancework.kinds.game.play import Misuse

_MODULES = {"random", "_random", "secrets", "uuid", "time", "datetime", "numpy.random"}
_NAMES = {"random", "default_rng", "urandom", "getrandom", "getpid", "now", "utcnow", "today"}
_ENTROPY = {"urandom", "getrandom"}
_CLOCKS = re.compile(
    r"(time|perf_counter|monotonic|process_time|thread_time|clock_gettime)(_ns)?|getpid"
    r"|(datetime|date|Timestamp)\.(now|utcnow|today)"
)
_LEGACY_SEED = re.compile(r"RandomState\(\s*(?:seed\s*=\s*)?(\w*)\s*\)")
_SHARED = random.random.__self__  # type: ignore[attr-defined]


def may_use_chance(names: Iterable[str], modules: Iterable[str]) -> bool:
    """Whether code that mentions these names and libraries is worth watching."""
    return not _NAMES.isdisjoint(names) or not _MODULES.isdisjoint(modules)


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(one) for one in code.co_consts if isinstance(one, CodeType))
    return set(code.co_names).union(*inner)


class OtherChance(Misuse):
    def __init__(self, source: str) -> None:
        super().__init__(
            f"the rules use {source}, so they are another game on each run; all that is random "
            "must come from play.roll, play.pick or play.chance"
        )


class ChanceWatch:
    """A profile function that raises OtherChance. A generator may be used once it is seeded."""

    def __init__(self) -> None:
        self._unseeded = {_SHARED}

    def begin(self) -> None:
        sys.setprofile(self)

    def __call__(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "c_call":
            owner, name = called.__self__, called.__qualname__
            if isinstance(owner, random.Random):
                self._generator(frame, owner, called.__name__)
            elif name in _ENTROPY:
                if (user := calling_rules(frame)) and not _seeds_numpy(frame, user):
                    raise OtherChance("the system's random numbers")
            elif _CLOCKS.fullmatch(name):
                asker = frame.f_back if frame.f_code.co_name == "uuid1" else frame
                if asker and asker is calling_rules(asker):  # a library's log may tell the time
                    raise OtherChance(f"the clock or the process, through `{name}`")

    def _generator(self, frame: FrameType, generator: random.Random, method: str) -> None:
        if method == "seed" and frame.f_locals.get("a", 0) is None:
            self._unseeded.add(generator)
        elif method in ("seed", "setstate"):
            self._unseeded.discard(generator)
        elif method != "getstate" and generator in self._unseeded and calling_rules(frame):
            raise OtherChance("`random` without a seed")


def _seeds_numpy(frame: FrameType, user: FrameType) -> bool:
    """numpy's RandomState takes entropy even when it is given a seed, and then discards it."""
    caller = frame.f_back or user
    if "RandomState" not in caller.f_code.co_names:
        return caller.f_globals.get("__name__", "").endswith("._pickle")  # a copy is being made
    line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
    if not (call := _LEGACY_SEED.search(line)):
        return "default_rng" not in line
    seed = (caller.f_globals | caller.f_locals).get(call[1], call[1])
    return seed is not None and str(seed) not in ("", "None")
