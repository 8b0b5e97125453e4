"""What a build ends with: the warnings, the claims that fail, and where the documents are."""

from collections.abc import Collection, Iterator
from pathlib import Path

from chancework.common.files import read_json
from chancework.pipeline.jobs import RECORDS, Job, Record

_LISTED_WARNINGS, _LISTED_AUDITS, _LISTED_GROUPS = 6, 10, 3


def messages(root: Path, jobs: Collection[Job]) -> Iterator[str]:
    """From the records, so that a warning is not lost when its job is not redone."""
    warnings = {one for job in jobs for one in Record.load(root / job.record_path).warnings}
    lines = [f"warning: {' '.join(warning.split())}" for warning in sorted(warnings)]
    yield from _at_most(_LISTED_WARNINGS, lines, f"warnings, which are in {root / RECORDS}/")
    lines = [line for job in jobs if job.rule == "audit" for line in _failed_claims(root, job)]
    yield from _at_most(_LISTED_AUDITS, lines, "claims files with a failure; see the report")


def documents(root: Path, jobs: Collection[Job]) -> list[Path]:
    found = (root / job.place for job in jobs if job.rule in ("report", "paper"))
    return sorted(found, reverse=True)


def _failed_claims(root: Path, job: Job) -> Iterator[str]:
    groups = read_json(root / job.place / "audit.json")["groups"]
    if failed := [name for name, group in groups.items() if group["verdict"] == "fails"]:
        more = len(failed) - _LISTED_GROUPS
        named = "; ".join(failed[:_LISTED_GROUPS]) + (f"; and {more:,} more" if more > 0 else "")
        yield f"claims fail in {root / str(job.file)}: {' '.join(named.split())}"


def _at_most(most: int, lines: list[str], what: str) -> list[str]:
    if len(lines) <= most + 1:
        return lines
    return [*lines[:most], f"and {len(lines) - most:,} more {what}"]
