"""What a build ends with: the facts that moved, the warnings, the failed claims, the documents."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from chancework.common.files import read_json
from chancework.exhibits.drawing import short
from chancework.exhibits.style import told_apart
from chancework.facts.grades import Fact
from chancework.pipeline.jobs import RECORDS, Job, Record
from chancework.studies.results import DETAILS

_LISTED_WARNINGS, _LISTED_AUDITS, _LISTED_GROUPS = 6, 10, 3
_LISTED_STUDIES, _LISTED_FACTS = 12, 5


def messages(root: Path, jobs: Collection[Job]) -> Iterator[str]:
    """From the records, so that a warning is not lost when its job is not redone."""
    warnings = {one for job in jobs for one in Record.load(root / job.record_path).warnings}
    lines = [f"warning: {' '.join(warning.split())}" for warning in sorted(warnings)]
    yield from _at_most(_LISTED_WARNINGS, lines, f"warnings, which are in {root / RECORDS}/")
    lines = [line for job in jobs if job.rule == "audit" for line in _failed_claims(root, job)]
    yield from _at_most(_LISTED_AUDITS, lines, "claims files with a failure; see the report")


def moved_facts(replaced: Iterable[tuple[Path, Path]]) -> list[str]:
    """A line for each study whose headline facts differ between two of its facts.json."""
    lines = []
    for earlier, file in replaced:
        with suppress(OSError, ValueError, KeyError):  # the earlier one may have been damaged
            before, after = (read_json(one)["facts"] for one in (earlier, file))
            names = (
                name for name in read_json(file.parent / DETAILS)["headline"] if name in before
            )
            pairs = {
                n: told_apart(Fact.from_json(before[n]), Fact.from_json(after[n])) for n in names
            }
            moves = [
                f"{name} {short(a, 30)} → {short(b, 30)}"
                for name, (a, b) in pairs.items()
                if a != b
            ]
            lines += [f"  {file.parent.name}: {_few(moves, _LISTED_FACTS)}"] * bool(moves)
    return ["Headline facts that moved:", *_at_most(_LISTED_STUDIES, lines, "studies")] * bool(
        lines
    )


def documents(root: Path, jobs: Collection[Job]) -> list[Path]:
    found = (root / job.place for job in jobs if job.rule in ("report", "paper"))
    return sorted(found, reverse=True)


def _failed_claims(root: Path, job: Job) -> Iterator[str]:
    groups = read_json(root / job.place / "audit.json")["groups"]
    if failed := [name for name, group in groups.items() if group["verdict"] == "fails"]:
        named = _few(failed, _LISTED_GROUPS)
        yield f"claims fail in {root / str(job.file)}: {' '.join(named.split())}"


def _few(things: list[str], most: int) -> str:
    more = len(things) - most
    return "; ".join(things[:most]) + (f"; and {more:,} more" if more > 0 else "")


def _at_most(most: int, lines: list[str], what: str) -> list[str]:
    if len(lines) <= most + 1:
        return lines
    return [*lines[:most], f"and {len(lines) - most:,} more {what}"]
