"""Each job's record of what its results were made from, and which jobs that shows to be current.

The stamps lie with the results, so neither dates nor Snakemake's records decide anything.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from chancework.audit.neighbours import Neighbours
from chancework.common.files import file_hash, files_under, read_json, signature, write_json
from chancework.pipeline import code
from chancework.pipeline.jobs import Graph, Job
from chancework.pipeline.sources import Sources, made_from, sources_of

STAMPS = Path("results", ".made")


@dataclass
class Stamp:
    """`files` has the hash of each file that the job made. With no `digest` it is never current."""

    digest: str | None = None
    outputs: list[str] = field(default_factory=list)
    files: dict[str, str | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path) -> "Stamp":
        try:
            return cls(**read_json(path))
        except (OSError, ValueError, TypeError):
            return cls()

    def write(self, path: Path) -> None:
        write_json(path, vars(self))


def stamp_path(job: Job) -> Path:
    return STAMPS / job.step.name / f"{job.name}.json"


class Ledger:
    """The jobs of a project against their stamps, as things stand when each is first asked for."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._neighbours = graph, Neighbours()
        self._sources: dict[object, Sources] = {}
        self._current: dict[Job, bool] = {}

    def sources(self, job: Job) -> Sources:
        if (key := job.file or job.step) not in self._sources:
            self._sources[key] = sources_of(job, self._neighbours)
        return self._sources[key]

    def is_current(self, job: Job) -> bool:
        if job not in self._current:
            self._current[job] = all(map(self.is_current, self._graph[job])) and self._fits(job)
        return self._current[job]

    def _fits(self, job: Job) -> bool:
        stamp = Stamp.read(stamp_path(job))
        return (
            stamp.digest is not None
            and stamp.digest == made_from(job, self.sources(job), _hashes(self._graph[job]))
            and all(file_hash(Path(file)) == made for file, made in stamp.files.items())
        )


@contextmanager
def stamping(job: Job, earlier: list[Job]) -> Iterator[tuple[Sources, Stamp]]:
    """Around the work of a job. The stamp gets its digest only if nothing moved meanwhile."""
    path, sources, hashes = stamp_path(job), sources_of(job), _hashes(earlier)
    digest = made_from(job, sources, hashes)
    stamp = replace(Stamp.read(path), digest=None, outputs=[p.as_posix() for p in job.outputs])
    stamp.write(path)
    before = {file: signature(file) for file in _output_files(job)}
    yield sources, stamp
    written = (file for file in _output_files(job) if signature(file) != before.get(file))
    stamp.files = {file.as_posix(): file_hash(file) for file in written}
    if sources.are_untouched() and code.is_as_loaded(job.step.script, sources.kinds):
        stamp.digest = digest
    stamp.write(path)


def _hashes(jobs: list[Job]) -> list[str]:
    return [str(file_hash(stamp_path(job))) for job in jobs]


def _output_files(job: Job) -> list[Path]:
    return [file for one in job.outputs for file in (files_under(one) if one.is_dir() else [one])]
