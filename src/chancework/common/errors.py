"""Bad input, where it stands, and the limits past which input is refused."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple


class Place(NamedTuple):
    file: Path
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}" if self.line else str(self.file)


class _Located(Exception):
    """It prints as file, line and cause.

    Code that does not know the place gives `keys`, the path from the value that it checks to the
    faulty entry, and the reader of the file fills the place in.
    """

    def __init__(self, cause: str, place: Place | None = None, *, keys: Sequence[object] = ()):
        super().__init__(cause)
        self.cause, self.place, self.keys = cause, place, tuple(keys)

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class InputError(_Located, ValueError):
    """A fault in what the user gave."""

    def at(self, place: Place | None) -> "InputError":
        """This error, placed there unless it has a place already."""
        self.place = self.place or place
        return self


class TooLarge(InputError):
    """The question is sound, but past a stated limit."""


class InputWarning(_Located, UserWarning):
    """Input that is valid, but likely not meant. A sweep over `unless_swept` explains it."""

    def __init__(
        self,
        cause: str,
        place: Place | None = None,
        *,
        keys: Sequence[object] = (),
        unless_swept: Iterable[str] = (),
    ):
        super().__init__(cause, place, keys=keys)
        self.unless_swept = frozenset(unless_swept)


class Disagreement(ArithmeticError):
    """Two independent methods gave different answers."""


@dataclass(frozen=True)
class Limit:
    """A size past which input is refused. Declared at module level, it is listed in the manual."""

    most: int
    what: str

    def check(self, count: int, place: Place | None = None, *, keys: Sequence[object] = ()) -> int:
        """The count, if it is within the limit."""
        if count > self.most:
            shown = f"{count:,}" if count < 10**30 else "more than 10^30"
            raise TooLarge(
                f"{self._excess(shown)}, and the limit is {self.most:,}", place, keys=keys
            )
        return count

    def _excess(self, shown: str) -> str:
        return f"too many {self.what}: {shown}"


class WorkLimit(Limit):
    """A bound on inner work. `what` is the task as a user knows it, which several may share."""

    def _excess(self, shown: str) -> str:
        return f"too much work for {self.what}: {shown} units"


def quoted(text: object) -> str:
    """Users' text as it stands in a message: on one line, and short."""
    return repr(shortened(str(text), 60))


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def listed(names: Sequence[object], most: int = 4) -> str:
    """A few of the names, quoted, and the number of the others."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def nearest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known ones, or else a few."""
    names = list(known)
    if close := get_close_matches(word[:100], names[:5000], n=3):
        return f"did you mean {' or '.join(close)}?"
    return f"known are {', '.join(names[:40])}{', ...' if len(names) > 40 else ''}"
