"""Progress on standard error, for work that turns out to be slow."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
QUIET_SECONDS = 3.0


def announce(line: str) -> None:
    """A whole line, as jobs share a terminal or a log."""
    print(line, file=sys.stderr, flush=True)


def with_progress(items: Sequence[Item], doing: str) -> Iterator[Item]:
    """The items, with a line now and then."""
    last = time.monotonic()
    for done, item in enumerate(items):
        if time.monotonic() - last > QUIET_SECONDS:
            announce(f"{doing}: {done:,} of {len(items):,}")
            last = time.monotonic()
        yield item
