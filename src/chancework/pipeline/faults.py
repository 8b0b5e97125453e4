"""A fault as one message, with none of Snakemake's tracebacks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from snakemake.logging import logger

from chancework.common.errors import InputError
from chancework.common.files import described

FAULT = "error: "
_DETOUR = re.compile(r"(?<![^/\s])[^/.\s]+/\.\./")


class JobFault(Exception):
    """Fails a job whose message the user has had."""


@contextmanager
def failing_the_job(log: Path) -> Iterator[None]:
    """The message goes to the job's log too, where the display finds that of a remote job."""
    with log.open("a", encoding="utf-8") as file:
        try:
            yield
        except (InputError, OSError) as error:
            print(f"\n{_told(error)}", file=file)
            raise JobFault("see the error above") from None


@contextmanager
def ending_the_build() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        _told(error)
        raise SystemExit(2) from None


def _told(error: InputError | OSError) -> str:
    message = FAULT + (described(error) if isinstance(error, OSError) else str(error))
    # An audit meets the fault of its study by way of ../studies, and must word it alike.
    while (shorter := _DETOUR.sub("", message)) != message:
        message = shorter
    logger.error(message)
    return message
