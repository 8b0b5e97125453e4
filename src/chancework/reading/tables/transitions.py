"""What a table of transitions is read into, whatever its layout."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from chancework.common.errors import InputError, InputWarning, quoted
from chancework.reading.names import GIVEN_STATES, state_name
from chancework.reading.text import place_of

Lines = Mapping[str, Mapping[str, str]]


class Transitions(dict[str, dict[str, str]]):
    """Each probability as typed, so that a check can name its line, and how a table was read."""

    source: str = ""
    left_out: Sequence[str] = ()
    warnings: Sequence[InputWarning] = ()
    may_be_rates: bool = False

    def names(self) -> list[str]:
        """All states, those with a row first."""
        return list(dict.fromkeys([*self, *(to for row in self.values() for to in row)]))

    @property
    def headings(self) -> list[str]:
        """The targets of the first row, which in a matrix are those of every row."""
        return list(next(iter(self.values()), ()))

    def columns(self) -> "Transitions":
        found = Transitions()
        for source, row in self.items():
            for to, cell in row.items():
                found.setdefault(to, {})[source] = cell
        return found

    def drop(self, name: str, what: str) -> None:
        """Leave out the row and the column of this name."""
        self.left_out = [*self.left_out, f"{what} {quoted(name)}" if name else what]
        self.pop(name, None)
        for row in self.values():
            row.pop(name, None)

    def rename(self, new: Mapping[str, str]) -> None:
        rows = {new.get(s, s): {new.get(to, to): p for to, p in self[s].items()} for s in self}
        self.clear()
        self.update(rows)


def gathered(states: Iterable[str], moves: Iterable[tuple[str, str, Any]]) -> Transitions:
    """The moves by their source. Each name is checked, and each move must come once."""
    found = Transitions({state_name(state): {} for state in states})
    plain: set[str] = set()  # the names that need no change, each checked once

    def named(typed: str) -> str:
        if (name := state_name(typed)) == typed:
            plain.add(typed)
        return name

    for source, to, chance in moves:
        row = found.setdefault(source if source in plain else named(source), {})
        to = to if to in plain else named(to)
        if to in row or not isinstance(chance, str) or not chance:
            cause = "needs one chance" if chance else "needs one chance, but that is empty"
            if to in row:
                first = place_of(row[to])
                cause = "is given twice" + (
                    f", first on line {first.line}" if first and first.line else ""
                )
            raise InputError(
                f"the move from {quoted(source)} to {quoted(to)} {cause}", place_of(to)
            )
        row[to] = chance
    GIVEN_STATES.check(len(found))
    return found
