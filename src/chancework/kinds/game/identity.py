"""When two states are the same: their values and their types agree, at every depth.

Python's `==` is looser. It takes 0 for False, one NamedTuple for another, and passes over
attributes that are no fields.
"""

import dataclasses
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from types import MemberDescriptorType
from typing import Any

import numpy as np

from chancework.kinds.game.imports import is_users_class

ATOMS = frozenset({int, bool, str, float, Fraction, type(None), bytes, range})
_NEVER_EQUAL = frozenset({int, str, type(None)}), frozenset({bool, str, type(None)})
_LONG, _MOST_TESTS = 8, 300  # members of a tuple that is tested in a loop; shapes in one game
Test = Callable[[Any], bool]


def key(value: Any, loose: bool = False) -> Any:
    """A hashable value that is equal only for the same states.

    With `loose`, 2 is the same as Fraction(2) and numpy's 2.
    """
    sort: Any = type(value)
    if loose and isinstance(value, np.generic):
        sort = type(value := value.item())
    if sort in ATOMS or isinstance(value, Enum):
        return int if loose and sort is Fraction else sort, value
    if isinstance(value, tuple | list | deque):
        content: Any = tuple([key(one, loose) for one in value])
    elif isinstance(value, set | frozenset):
        content = frozenset([key(one, loose) for one in value])
    elif isinstance(value, Mapping):
        content = key(list(value.items()), loose)
    elif isinstance(value, np.ndarray):
        content = key(value.tolist(), loose)
    elif sort.__eq__ is object.__eq__:
        return sort, value
    else:
        content = value if sort.__hash__ else None
        if not sort.__hash__ and not attributes(value):
            content = repr(value)
    own = attributes(value).items()
    return sort, content, frozenset([(name, key(one, loose)) for name, one in own])


def attributes(value: object) -> dict[str, Any]:
    """All that an object of the user's own class holds, apart from its cached properties."""
    sort: Any = type(value)
    if (layout := _layout(sort)) is None:
        return {}
    slots, cached = layout
    found = {k: v for k, v in getattr(value, "__dict__", {}).items() if k not in cached}
    for name in slots:
        with suppress(AttributeError):
            found[name] = getattr(value, name)
    return found


def slots_of(sort: type) -> list[str]:
    return [k for k, one in _members(sort).items() if isinstance(one, MemberDescriptorType)]


def _members(sort: type) -> dict[str, Any]:
    return {name: one for base in reversed(sort.__mro__) for name, one in vars(base).items()}


@lru_cache(1024)
def _layout(sort: type) -> tuple[list[str], set[str]] | None:
    if not is_users_class(sort) and sort.__name__ != "SimpleNamespace":
        return None
    cached = {name for name, one in _members(sort).items() if isinstance(one, cached_property)}
    return slots_of(sort) if is_users_class(sort) else [], cached


@lru_cache(1024)
def _compared_fields(sort: type) -> list[str] | None:
    """The fields of a frozen dataclass whose `==` compares them all."""
    own = vars(sort)
    is_generated = getattr(getattr(own.get("__eq__"), "__code__", None), "co_filename", "")
    if "__dataclass_params__" not in own or is_generated != "<string>":
        return None
    fields = dataclasses.fields(sort)
    is_plain = own["__dataclass_params__"].frozen and all(field.compare for field in fields)
    return [field.name for field in fields] if is_plain else None


class Numbering:
    """The states, numbered as they are met.

    To build a key for every result would double the time of a listing. So a state is looked up by
    `==` in `equal`, and is then held to `tests[number]`, which is compiled once for each shape.
    Only where that fails is `number` needed.

    States that differ only as 2 and Fraction(2) do share a number unless `strict`. Each such pair
    is left in `variants`, for the caller to verify that the rules treat both alike.
    """

    def __init__(self, strict: bool = False) -> None:
        self.states: list[Any] = []
        self.equal: dict[Any, int] = {}
        self.tests: list[Test] = []
        self.variants: list[tuple[int, Any]] = []
        self._shapes: dict[str, Test] = {}
        self.has_irregular = False
        self._strict = strict
        self._by_key: dict[Any, int] = {}
        self._by_loose_key: dict[Any, int] = {}
        self._names: dict[str, Any] = {}
        self._last: Test = lambda _state: False

    def __getitem__(self, state: Any) -> int:
        number = self.equal[state]
        return number if self.tests[number](state) else self._by_key.get(key(state), number)

    @property
    def has_one_plain_shape(self) -> bool:
        """Whether all states, ends apart, are whole numbers and truth values in the same tuples."""
        sorts = [one for one in self._names.values() if getattr(one, "__name__", "") != "End"]
        ends = len(self._names) - len(sorts)
        is_plain = all(
            isinstance(one, type) and (one in (int, bool) or issubclass(one, tuple))
            for one in sorts
        )
        return is_plain and not self.has_irregular and len(self._shapes) <= 1 + ends

    def number(self, state: Any) -> int:
        """The state's number, which is the next one if it is new."""
        new = len(self.states)
        if (first := self.equal.setdefault(state, new)) != new:
            if (number := self._by_key.get(exact := key(state))) is not None:
                return number
            self._by_key[key(self.states[first])] = first
            if exact in self._by_key:
                return first
            self._by_loose_key.setdefault(key(self.states[first], loose=True), first)
            number = self._by_loose_key.setdefault(key(state, loose=True), new)
            if number != new and not self._strict:
                self._by_key[exact] = number
                self.variants.append((number, state))
                return number
            self._by_key[exact] = new
        self.states.append(state)
        self.tests.append(self._last if self._last(state) else self._test(state))
        return new

    def _test(self, state: Any) -> Test:
        source = self._source(state, "s")
        if source and source not in self._shapes and len(self._shapes) < _MOST_TESTS:
            # The text holds nothing of the user's but the names of a dataclass's fields.
            self._shapes[source] = eval(f"lambda s: {source}", dict(self._names))
        if source in self._shapes:
            self._last = self._shapes[source]
            return self._last
        self.has_irregular = True
        return _irregular

    def _source(self, value: Any, name: str) -> str:
        """A test of the types in `name` that leaves no room for another state equal to this."""
        sort: Any = type(value)
        terms = [f"type({name}) is {self._named(sort)}"]
        if sort in ATOMS or isinstance(value, Enum | np.generic) or not _is_open(value):
            return terms[0]
        fields = _compared_fields(sort)
        if list(attributes(value)) != (fields or []):
            return ""
        if hasattr(value, "__dict__"):
            terms.append(f"len({name}.__dict__) == {len(fields or ())}")
        if fields is not None:
            terms += [self._source(getattr(value, one), f"{name}.{one}") for one in fields]
        elif sort.__eq__ is tuple.__eq__ and len(value) <= (
            _LONG // 2 if _has_blanks(value) else _LONG
        ):
            terms.append(f"len({name}) == {len(value)}")
            terms += [self._source(one, f"{name}[{n}]") for n, one in enumerate(value)]
        elif sort.__eq__ is tuple.__eq__ or sort is frozenset:
            terms.append(self._each(value, name))
        else:
            return ""
        return " and ".join(terms) if all(terms) else ""

    def _each(self, members: Any, name: str) -> str:
        for sorts in _NEVER_EQUAL:
            if sorts.issuperset(map(type, members)):
                return f"{self._named(sorts)}.issuperset(map(type, {name}))"
        member = f"m{len(name)}"
        source, *others = {self._source(one, member) for one in members if one is not None}
        test = f"all({source} for {member} in {name} if {member} is not None)"
        return test if source and not others else ""

    def _named(self, thing: Any) -> str:
        self._names[name := f"t{hash(thing) % 2**64}"] = thing
        return name


def _has_blanks(members: tuple[Any, ...]) -> bool:
    """As a board has, whose every pattern would otherwise be a shape."""
    return any(one is None for one in members) and len({*map(type, members)}) <= 2


def _is_open(value: object) -> bool:
    """Whether a value of the same type can be equal to this one, and yet another state."""
    sort: Any = type(value)
    if sort.__eq__ is object.__eq__:
        return False
    return isinstance(value, tuple | frozenset | Mapping) or is_users_class(sort)


def _irregular(_state: Any) -> bool:
    """The test of a state that only its key can tell from others."""
    return False
