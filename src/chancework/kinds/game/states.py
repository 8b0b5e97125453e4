"""A user's states: their names, and the numbers inside them."""

import dataclasses
from collections.abc import Iterator, Sequence
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Any

from flint import fmpq

Path = tuple[int, ...]
"""Where a part stands in a state: the place of a field, of a field in that, and so on."""
_PLAIN = {int, bool, str, type(None)}


def describe(value: object) -> str:
    """A name that is the same on every run. A tuple or a record lists its fields in brackets."""
    if isinstance(value, str) and not isinstance(value, Enum):
        return (
            value if value[:1].isalpha() and value not in ("None", "True", "False") else repr(value)
        )
    if isinstance(value, Enum):
        return value.name
    if type(value) in (int, Fraction):  # Python prints no more than 4,300 digits
        return str(fmpq(value.numerator, value.denominator))  # type: ignore[attr-defined]
    if isinstance(value, set | frozenset):
        members = sorted(map(describe, value), key=lambda name: (len(name), name))
        return f"{{{', '.join(members)}}}"
    if (
        isinstance(value, tuple | list)
        or _is_record(value)
        and type(value).__str__ is object.__str__
    ):
        return f"({', '.join(map(describe, _fields(value)))})"
    return str(value)


def _is_record(value: object) -> bool:
    return dataclasses.is_dataclass(value) and not isinstance(value, type)


def _fields(value: Any) -> Sequence[Any]:
    if _is_record(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return value if isinstance(value, tuple | list) else ()


def parts(value: object, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The value, its fields, their fields and so on, each with its path."""
    yield path, value
    for place, field in enumerate(_fields(value)):
        yield from parts(field, (*path, place))


def leaves(state: Any) -> tuple[tuple[Path, ...], tuple[Any, ...]]:
    """The paths and the values of the parts that have no fields."""
    if isinstance(state, tuple) and state and _PLAIN.issuperset(map(type, state)):
        return _places(len(state)), state  # a short cut for what most states are
    found = {path: part for path, part in parts(state) if not _fields(part)}
    return tuple(found), tuple(found.values())


@cache
def _places(count: int) -> tuple[Path, ...]:
    return tuple((place,) for place in range(count))


def part_at(state: Any, path: Path) -> Any:
    """The part with this path, or None if the state has no such part."""
    for place in path:
        state = fields[place] if place < len(fields := _fields(state)) else None
    return state


def with_part(state: Any, path: Path, part: object) -> Any:
    """The state with one part replaced."""
    if not path:
        return part
    fields = list(_fields(state))
    fields[path[0]] = with_part(fields[path[0]], path[1:], part)
    return tuple(fields) if type(state) is tuple else type(state)(*fields)


def part_name(state: Any, path: Path, whole: str, unpacked: Sequence[str]) -> str:
    """As the rules call it. `whole` is their name for a state, and `unpacked` for its fields."""
    name = whole
    for depth, place in enumerate(path):
        known: Sequence[str] = (
            [f.name for f in dataclasses.fields(state)] if _is_record(state) else []
        )
        known = getattr(state, "_fields", known) or (() if depth else unpacked)
        if len(known) == len(_fields(state)):
            name = f"{name}.{known[place]}" if depth else known[place]
        else:
            name = f"{name}[{place}]"
        state = _fields(state)[place]
    return name
