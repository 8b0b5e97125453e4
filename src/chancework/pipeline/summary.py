"""What a build ends with: the warnings, the claims that fail, and where the documents are."""

from collections.abc import Iterator

from chancework.common.files import read_json
from chancework.pipeline.jobs import Graph, Job
from chancework.pipeline.stamps import Ledger, Stamp, stamp_path

_LISTED_WARNINGS, _LISTED_AUDITS, _LISTED_GROUPS = 6, 10, 3


def messages(graph: Graph, ledger: Ledger) -> Iterator[str]:
    """Of all current results, so that a warning is not lost when its job is not redone."""
    current = list(filter(ledger.is_current, graph))
    warnings = (warning for job in current for warning in Stamp.read(stamp_path(job)).warnings)
    lines = [f"warning: {' '.join(warning.split())}" for warning in dict.fromkeys(warnings)]
    yield from _at_most(_LISTED_WARNINGS, lines, "warnings, which are in results/.made/")
    lines = [line for job in current if job.step.each == "claims" for line in _failed_claims(job)]
    yield from _at_most(_LISTED_AUDITS, lines, "claims files with a failure; see the report")


def documents(graph: Graph, ledger: Ledger) -> list[str]:
    jobs = (job for job in graph if job.step.each == "format" and ledger.is_current(job))
    return [str(path) for job in jobs for path in job.outputs]


def _failed_claims(job: Job) -> Iterator[str]:
    groups = read_json(job.outputs[0] / "audit.json")["groups"]
    if failed := [name for name, group in groups.items() if group["verdict"] == "fails"]:
        more = len(failed) - _LISTED_GROUPS
        named = "; ".join(failed[:_LISTED_GROUPS]) + (f"; and {more:,} more" if more > 0 else "")
        yield f"claims fail in {job.file}: {' '.join(named.split())}"


def _at_most(most: int, lines: list[str], what: str) -> list[str]:
    if len(lines) <= most + 1:
        return lines
    return [*lines[:most], f"and {len(lines) - most:,} more {what}"]
