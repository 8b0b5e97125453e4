"""Finding an outcome or a count by the name that a user typed."""

import re
from collections.abc import Collection

from chancework.common.errors import InputError, nearest, quoted
from chancework.kinds.game.program import Program
from chancework.reading.numbers import is_number, read_number
from chancework.reading.text import natural_order


def find(typed: str, known: Collection[str], what: str, program: Program) -> str | None:
    """The known name that is meant, or None for one that is sound but never comes up.

    That is a number, a text of the rules, or a name like a known one but for its numbers.
    """
    for spelling in (str, str.strip, lambda name: name.strip().casefold()):
        if len(alike := [name for name in known if spelling(name) == spelling(typed)]) == 1:
            return alike[0]
    if is_number(typed) and any(map(is_number, known)):
        return name if (name := str(read_number(typed))) in known else None
    shapes = {re.sub(r"\d+", "0", name) for name in known}
    if typed in program.constants or re.sub(r"\d+", "0", typed) in shapes:
        return None
    hint = nearest(typed, known) if known else f"the game has no {what}"
    raise InputError(f"there is no {what} {quoted(typed)}; {hint}")


def by_family(names: Collection[str]) -> list[str]:
    """Names with a common prefix stay together, in the order of their numbers."""
    families = {name.rpartition("/")[0] or name: None for name in names}
    ranks = {family: rank for rank, family in enumerate(families)}

    def key(name: str) -> tuple[int, str]:
        return ranks[name.rpartition("/")[0] or name], natural_order(name)

    return sorted(names, key=key)
