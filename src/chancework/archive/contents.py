"""Which files of a project, just built in the current folder, go into its archive."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from chancework.common.errors import InputError, Place
from chancework.common.files import files_under, is_scratch
from chancework.common.resources import WORKFLOW
from chancework.pipeline import digests
from chancework.pipeline.jobs import DIGESTS, RESULTS, STATE, Record, jobs_of
from chancework.pipeline.sources import SourceReader
from chancework.studies.project import Project

_FOLDERS = ("config", "report", "rules", "scripts", "profiles", "workflow")
_SECRET = re.compile(
    r"\.(env.*|git|ssh|aws|netrc|pypirc)|.*\.(env|pem|key|p12)|id_(rsa|ed25519|ecdsa).*"
    r"|(secrets?|credentials)(\..*)?",
    re.IGNORECASE,
)
_JUNK = re.compile(r"\..*|logs|venv|node_modules|.*\.(log|pyc|zip)")


class Contents:
    """After a build in this process. Only what that asked for is known to be current.

    `needed` are the sources that a job reads, and `sources` add the others in the usual folders.
    """

    def __init__(self) -> None:
        from snakemake.workflow import workflow  # Snakemake's name for the one that it ran last

        steps = list(workflow.dag.jobs)
        inputs = {Path(file) for step in steps for file in step.input}
        self.project, reader = Project(), SourceReader()
        self.jobs = [job for job in jobs_of(self.project) if job.digest_path in inputs]
        records = [Record.load(job.record_path) for job in self.jobs]
        self.variables = sorted({name for record in records for name in record.variables})

        made = [Path(file) for step in steps for file in step.output]
        made += [Path(file) for record in records for file in record.files]
        self.results = _in_project(_with_contents(made))
        read = [Path(file) for record in records for file in record.read]
        read += [file for folder in read for file in _listed(folder)]
        read += [file for job in self.jobs for file in reader.of(job).files]
        read += [*_with_contents(inputs), *_programs(workflow)]
        self.needed = sorted(set(_in_project(read)) - set(self.results))
        others = (file for file in _usual_files() if file not in self.results)
        self.sources = sorted({*self.needed, *others})

    def left_out(self) -> list[Path]:
        """The files in results/ that the build does not keep current."""
        packed = {*self.results, *self.sources, RESULTS / "README.md"}
        return [file for file in _plain_files(RESULTS) if file not in packed]

    def check_current(self) -> None:
        reader = SourceReader()
        for job in self.jobs:
            if digests.refresh(job, reader.of(job)):
                cause = "files changed while it was made; run the command again"
                raise InputError(cause, Place(job.place))


def _programs(workflow: Any) -> Iterator[Path]:
    """The Snakefiles with their settings, and the scripts and notebooks of their rules."""
    yield from (Path(file.get_path_or_uri(secret_free=True)) for file in workflow.included)
    yield from map(Path, workflow.configfiles)
    for rule in {step.rule for step in workflow.dag.jobs}:
        for name in filter(None, (rule.script, rule.notebook)):
            yield Path(rule.basedir.get_path_or_uri(secret_free=True), name)


def _with_contents(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in [path, *_plain_files(path)]]


def _plain_files(folder: Path) -> list[Path]:
    return [file for file in files_under(folder) if _is_plain(file.relative_to(folder))]


def _listed(folder: Path) -> list[Path]:
    """A game may go by the names in a folder. The project's own folder may hold anything."""
    is_part = folder.is_dir() and folder.resolve() != Path.cwd()
    return [file for file in folder.iterdir() if _is_plain(Path(file.name))] if is_part else []


def _in_project(paths: Iterable[Path]) -> list[Path]:
    """By relative names, without the files of Chancework and the build's own bookkeeping."""
    found = set()
    for path in filter(Path.is_file, paths):
        name = Path(os.path.relpath(path))
        if path.is_absolute() and _is_shipped(path) or {DIGESTS, STATE} & set(name.parents):
            continue
        # Behind a link to a folder, `..` leads elsewhere than it would in a copy.
        if name.parts[0] == ".." or not (name.exists() and name.samefile(path)):
            cause = "the build uses this file, which is outside the project"
            raise InputError(f"{cause}; move it in, and name it by a relative path", Place(path))
        if any(map(_SECRET.fullmatch, name.parts)):
            cause = "the build uses this file, whose name is that of a secret"
            raise InputError(f"{cause}; rename it if a referee may see it", Place(name))
        found.add(name)
    return sorted(found)


def _is_shipped(path: Path) -> bool:
    parts = ("Snakefile", "rules", "report", "config")
    return any(path.resolve().is_relative_to(WORKFLOW / part) for part in parts)


def _usual_files() -> Iterator[Path]:
    """A link that leads out of the project is followed only to a file that the build needs."""
    files = [Path("Snakefile"), *Path().glob("LICEN[CS]E*")]
    files += [Path(at, name) for one in _FOLDERS for at, _, names in os.walk(one) for name in names]
    for file in filter(Path.is_file, files):
        real = Path(os.path.relpath(file.resolve()))
        if real.parts[0] != ".." and _is_plain(file) and _is_plain(real):
            yield file


def _is_plain(file: Path) -> bool:
    tests = (is_scratch, _SECRET.fullmatch, _JUNK.fullmatch)
    return not any(test(part) for part in file.parts for test in tests)
