"""How two values of a key differ, in words."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from chancework.common.errors import InputError, shortened
from chancework.reading.numbers import read_number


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
