"""What a game offers an audit: its typical errors, quick ways to rule variants out, and words."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic

from chancework.common.errors import InputError, shortened
from chancework.facts.grades import Fact
from chancework.kinds.kind import GameT
from chancework.kinds.variations import Family, Patch, Screened, Variant, Window
from chancework.reading.numbers import read_number

if TYPE_CHECKING:
    from chancework.exhibits.exhibit import Picture

Solve = Callable[[Iterable[Patch]], Screened]
"""Tries patches by solving each in full, for as long as the time allows."""


class Explainer(Generic[GameT]):
    """It serves any kind as it stands. A subclass adds what is particular to one."""

    settings: ClassVar[frozenset[str]] = frozenset({"exact", "seed"})
    """The keys that say how to compute or draw, and not what the game is."""
    merged: ClassVar[frozenset[str]] = frozenset({"parameters"})
    """The keys of which a patch changes single entries."""
    telling_facts: ClassVar[dict[str, str]] = {}
    """The facts, with their headings, by which a reader can tell a variant from the game."""

    def __init__(self, game: GameT) -> None:
        self.game = game

    # What a kind overrides.

    def families(self, windows: Sequence[Window], solve: Solve) -> Iterator[Family]:
        """The errors that are typical of the kind, to be searched for one group of figures."""
        yield from ()

    def own_keys(self, windows: Sequence[Window]) -> set[str]:
        """The keys that `families` edits, and that the general search therefore leaves alone."""
        return set()

    def screen(self, patches: Iterable[Patch], windows: Sequence[Window], solve: Solve) -> Screened:
        """The patches that may fit. A kind may know a quicker way than to solve each."""
        return solve(patches)

    def fact(self, variant: GameT, name: str) -> Fact:
        """A fact of a variant, of which only the value is wanted."""
        return variant.fact(name)

    def near(self, other: GameT) -> list[Patch]:
        """Further patches that are worth trying because the user has that other game."""
        return []

    def clauses(self, key: str, old: Any, new: Any) -> Iterable[str]:
        """The edits that take a key from one value to another, in words."""
        return differences(key, old, new)

    def drawn(self, patch: Patch, name: str) -> "Picture | None":
        """The patch drawn on the game, if it can be."""
        return None

    # What every kind gets.

    @cached_property
    def keys(self) -> dict[str, Any]:
        """The game's rules, as a study could give them."""
        keys = self.game.rules.model_dump(mode="json", by_alias=True)
        return {key: value for key, value in keys.items() if key not in self.settings}

    def patch_to(self, other: GameT) -> Patch:
        """The patch that leads to another game of the kind."""
        return self.patch_for(type(self)(other).keys)

    def patch_for(self, values: dict[str, Any]) -> Patch:
        """The patch that gives keys these values."""
        patch = {key: new for key, new in values.items() if new != self.keys[key]}
        for key in self.merged & patch.keys():
            old, new = self.keys[key], patch[key]
            patch[key] = {
                name: new.get(name) for name in old | new if new.get(name) != old.get(name)
            }
        return patch

    def values_under(self, patch: Patch) -> dict[str, Any]:
        """The inverse of `patch_for`."""
        values = dict(patch)
        for key in self.merged & patch.keys():
            entries = (self.keys[key] | patch[key]).items()
            values[key] = {name: entry for name, entry in entries if entry is not None}
        return values

    def edits(self, variant: Variant) -> list[str]:
        """One clause for each edit of the patch, such as "the die has 8 sides"."""
        values = self.values_under(variant.patch).items()
        return [clause for key, new in values for clause in self.clauses(key, self.keys[key], new)]


def shifts(most: int) -> Iterator[int]:
    """1, -1, 2, -2 and so on."""
    return (sign * size for size in range(1, most + 1) for sign in (1, -1))


def differences(name: str, old: Any, new: Any) -> Iterator[str]:
    """A clause for each entry that differs, which is named by its path."""
    if isinstance(old, dict) and isinstance(new, dict):
        if len(old) == len(new) and (moved := _moved_entry(old, new)):
            yield f"{name}.{moved[0]} becomes {name}.{moved[1]}"
        elif pair := traded(old, new):
            changes = (f"{name}.{key} from {brief(old[key])} to {brief(new[key])}" for key in pair)
            yield "weight moves, which takes {} and {}".format(*changes)
        else:
            for key in old | new:
                yield from differences(f"{name}.{key}", old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, entries in enumerate(zip(old, new, strict=True), 1):
            yield from differences(f"{name}.{number}", *entries)
    elif (place := dropped(old, new)) is not None:
        yield f"{brief(old[place])} is left out of {name}"
    elif old != new:
        yield f"{name} goes from {brief(old)} to {brief(new)}"


def _moved_entry(old: dict[str, Any], new: dict[str, Any]) -> tuple[str, str] | None:
    gone, come = [*old.keys() - new.keys()], [*new.keys() - old.keys()]
    renamed = len(gone) == 1 and {**new, gone[0]: new[come[0]]} == {**old, come[0]: old[gone[0]]}
    return (gone[0], come[0]) if renamed else None


def traded(old: dict[str, Any], new: dict[str, Any]) -> list[str] | None:
    """The two entries in which two distributions differ, if they differ in no others."""
    changed = [key for key in old | new if old.get(key) != new.get(key)]
    is_trade = len(changed) == 2 and old.keys() == new.keys()
    return changed if is_trade and is_distribution(old) and is_distribution(new) else None


def is_distribution(entries: dict[str, Any]) -> bool:
    """Whether the entries are numbers that sum to 1."""
    numbers = list(map(number_in, entries.values()))
    return None not in numbers and sum(numbers) == 1


def number_in(value: object) -> Any:
    """The number that a text spells, or None."""
    with suppress(InputError):
        return read_number(value) if isinstance(value, str) else None
    return None


def dropped(old: Any, new: Any) -> int | None:
    """The place of the one entry that a list has lost."""
    if not isinstance(old, list) or not isinstance(new, list) or len(old) != len(new) + 1:
        return None
    place = next((n for n, entry in enumerate(new) if entry != old[n]), len(new))
    return place if old[place + 1 :] == new[place:] else None


def brief(value: object) -> str:
    """A key's value within a sentence."""
    text = "nothing" if value is None else json.dumps(value, ensure_ascii=False).replace('"', "")
    return shortened(text, 200)
