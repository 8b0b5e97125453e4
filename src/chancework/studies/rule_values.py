"""A study's rules by name, for a paper: `squares`, `jumps/16`, `count/ladders`, `dice/A/1`."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from flint import fmpq
from pydantic import BaseModel

from chancework.common.errors import Limit
from chancework.exhibits.style import fraction, grouped
from chancework.facts.grades import graded
from chancework.kinds.kind import Moves, Rules

ENTRIES = Limit(1_000, "a rule's entries for LaTeX and pandoc")


def rule_values(rules: Rules, wanted: str = "") -> dict[str, Any]:
    """Each key, entry and count. Of a large key there is only the count, and what is `wanted`."""
    keys = rules.for_print()
    found = {name: one for key in keys for name, one in _named(key, keys[key], wanted)}
    # As in a study file, a parameter may go by its name alone. In capitals, `n` would pass for `N`.
    bare = {
        name.replace("parameters/", "", 1): one
        for name, one in found.items()
        if name.startswith(("parameters/", "count/parameters/"))
        and (own := name.partition("parameters/")[2].partition("/")[0]).islower()
        and own not in keys
    }
    return bare | found


def _named(name: str, value: Any, wanted: str, *, small: bool = False) -> Iterator[tuple[str, Any]]:
    if (entries := _entries(value)) is None:
        yield name, value
        return
    yield f"count/{name}", len(entries)
    small = small or next(islice(_leaves(value), ENTRIES.most, None), ...) is ...
    if small or name == wanted:
        yield name, value
    for key, entry in entries.items():
        if small or name == "parameters" or f"{name}/{key}/" in f"{wanted}/":
            yield from _named(f"{name}/{key}", entry, wanted, small=small)


def _entries(value: Any) -> Mapping[Any, Any] | None:
    """Those of a list are numbered from 1."""
    if isinstance(value, BaseModel):
        return {key: getattr(value, key) for key in type(value).model_fields}
    if isinstance(value, list | tuple):
        return dict(enumerate(value, 1))
    return value if isinstance(value, Mapping) else None


def _leaves(value: Any) -> Iterator[Any]:
    if (entries := _entries(value)) is None:
        yield value
    for entry in (entries or {}).values():
        yield from _leaves(entry)


def _exact(value: Any) -> str | None:
    is_number = isinstance(value, int | fmpq | Fraction) and not isinstance(value, bool)
    return str(graded(value)) if is_number else None


def in_words(value: Any, *, inner: bool = False) -> str:
    """The rule in running text."""
    if (exact := _exact(value)) is not None:
        return fraction(exact) if "/" in exact else grouped(exact)
    if (entries := _entries(value)) is None:
        return {True: "yes", False: "no", None: "none"}.get(value, str(value))
    link = "\xa0→\xa0" if isinstance(value, Moves) else ": "
    parts = [
        ("" if isinstance(value, list | tuple) else in_words(key) + link)
        + in_words(one, inner=True)
        for key, one in entries.items()
    ]
    if inner:
        return f"({', '.join(parts)})"
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "none"


def as_json(value: Any) -> Any:
    """The rule for computing with. A fraction becomes a float, and a key text."""
    if (exact := _exact(value)) is not None:
        return int(exact) if "/" not in exact and len(exact) < 19 else float(graded(value))
    if (entries := _entries(value)) is None:
        return value
    plain = {str(key): as_json(entry) for key, entry in entries.items()}
    return list(plain.values()) if isinstance(value, list | tuple) else plain


def as_code(value: Any, *, inner: bool = False) -> str | None:
    """The rule for TeX to compute with, if it is numbers: `1/6`, `1,2,3`, or pairs `3/22,5/8`."""
    if (entries := _entries(value)) is None:
        return str(value).lower() if isinstance(value, bool) else _exact(value)
    if inner:
        return None
    if isinstance(value, list | tuple):
        parts = [as_code(entry, inner=True) for entry in value]
    else:
        is_whole = all(type(one) is int for pair in entries.items() for one in pair)
        parts = [f"{key}/{entry}" if is_whole else None for key, entry in entries.items()]
    return None if None in parts else ",".join(map(str, parts))
