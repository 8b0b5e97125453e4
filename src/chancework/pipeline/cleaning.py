"""Removing what a build made and no longer makes, and keeping what it made last.

A file is removed only if a record shows that a job wrote it, and nobody has changed it since.
"""

import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from chancework.common.files import file_hash
from chancework.pipeline import digests
from chancework.pipeline.jobs import DIGESTS, RECORDS, RESULTS, STATE, Job, Record

_LAST_GOOD = STATE / "last-good"


def unchanged(files: Mapping[str, str | None]) -> list[Path]:
    """Those of a record's files that are results, and still as their job wrote them."""
    found = {Path(name): made for name, made in files.items()}
    return [f for f, made in found.items() if _is_result(f) and made and file_hash(f) == made]


def orphans(jobs: Iterable[Job]) -> list[Path]:
    """The records of jobs that the project no longer has."""
    live = {job.record_path for job in jobs}
    return [
        path
        for path in RECORDS.glob("*/[!.]*.json")
        # Where names ignore letter case, a renamed study's record is still the live one.
        if path not in live and not any(_same_file(path, one) for one in live)
    ]


def _same_file(path: Path, other: Path) -> bool:
    return str(path).casefold() == str(other).casefold() and other.exists() and path.samefile(other)


def remove_orphans(jobs: Iterable[Job]) -> None:
    for path in orphans(jobs):
        made = unchanged(Record.load(path).files)
        _remove([*made, DIGESTS / path.parent.name / path.stem, path])


def remove_leftovers(before: Record, now: Record) -> None:
    _remove(unchanged({file: made for file, made in before.files.items() if file not in now.files}))


def _remove(files: Iterable[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)
        for folder in filter(_is_result, file.parents):
            with suppress(OSError):  # it holds other files
                (folder / ".snakemake_timestamp").unlink(missing_ok=True)
                folder.rmdir()


def _is_result(path: Path) -> bool:
    return RESULTS in path.parents and ".." not in path.parts


class LastGood:
    """Hard links to the results. If a job fails in a process of its own, as on a cluster,
    Snakemake restores its `update()` outputs there, and then deletes them here."""

    def __init__(self) -> None:
        self._links: list[tuple[Job, Path, Path]] = []

    def keep(self, jobs: Iterable[Job]) -> None:
        self.drop()
        _LAST_GOOD.mkdir(parents=True)
        for job in jobs:
            for file in map(Path, Record.load(job.record_path).files):
                with suppress(OSError):
                    (link := _LAST_GOOD / str(len(self._links))).hardlink_to(file)
                    self._links.append((job, file, link))

    def replaced(self, rule: str, name: str) -> list[tuple[Path, Path]]:
        """The files of this name that the rule has written anew, each behind its last version."""
        return [
            (link, file)
            for job, file, link in self._links
            if (job.rule, file.name) == (rule, name) and file.exists() and not file.samefile(link)
        ]

    def put_back(self) -> None:
        for job, file, link in self._links:
            if not file.exists() and file.as_posix() in Record.load(job.record_path).files:
                digests.mark_unfinished(job)
                file.parent.mkdir(parents=True, exist_ok=True)
                link.replace(file)

    def drop(self) -> None:
        shutil.rmtree(_LAST_GOOD, ignore_errors=True)
