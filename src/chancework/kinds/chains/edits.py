"""The edits of every kind that is a chain: another start, or other targets."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from chancework.kinds.chains.rules import WalkRules
from chancework.kinds.edits import Editor, Family, Patch

WalkRulesT = TypeVar("WalkRulesT", bound=WalkRules)
_UNIFORM_STATES = 100


class WalkEditor(Editor[WalkRulesT]):
    def families(self, filtered: int) -> Iterator[Family]:
        yield Family(1, "another start", self._starts())
        yield Family(1, "another target, or one more or fewer", self._targets())

    def own_keys(self, filtered: int) -> set[str]:
        return {"start", "targets"}

    def _starts(self) -> Iterator[Patch]:
        names, start = self.game.chain.names(), self.game.model.start
        yield from ({"start": name} for n, name in enumerate(names) if start != {n: 1})
        if len(names) <= _UNIFORM_STATES:
            yield {"start": dict.fromkeys(names, f"1/{len(names)}")}

    def _targets(self) -> Iterator[Patch]:
        own = self.game.chain.names(self.game.model.targets)
        fewer = [[name for name in own if name != gone] for gone in own]
        yield from ({"targets": kept} for kept in fewer if kept)
        others = [name for name in self.game.chain.names() if name not in own]
        for kept in [*fewer, own]:
            yield from ({"targets": [*kept, name]} for name in others)

    def key_clauses(self, key: str, old: Any, new: Any) -> Iterable[str]:
        if key == "start" and new:
            instead = f" instead of {_start(old)}" if old else ""
            return [f"the chain starts {_start(new)}{instead}"]
        if key == "targets" and new:
            own = ", ".join(self.game.chain.names(self.game.model.targets))
            named = f"the target{'s are' if len(new) > 1 else ' is'} {', '.join(new)}"
            return [f"{named} instead of {own}" if own else named]
        return super().key_clauses(key, old, new)


def _start(start: str | dict[str, str]) -> str:
    if isinstance(start, str) or len(start) == 1:
        return f"in {start if isinstance(start, str) else next(iter(start))}"
    if len(start) > 4 and len(set(start.values())) == 1:
        return f"in any of {len(start)} states alike"
    return "in " + " or ".join(f"{name} ({chance})" for name, chance in start.items())
