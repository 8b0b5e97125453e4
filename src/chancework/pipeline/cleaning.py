"""Removing what a build made and no longer makes. Nothing else is ever removed."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from chancework.common.files import MANIFEST, file_hash, files_under, read_json
from chancework.pipeline.jobs import Job
from chancework.pipeline.stamps import STAMPS, Stamp, stamp_path

_RESULTS = STAMPS.parent
_FOLDER_MARK = ".snakemake_timestamp"


def orphans(jobs: Iterable[Job]) -> list[Path]:
    """The stamps of jobs that the project no longer has."""
    live = {stamp_path(job) for job in jobs}
    return [
        path
        for path in STAMPS.glob("*/[!.]*.json")
        # Where names ignore letter case, a renamed study's stamp is still the live one.
        if path not in live and not any(_same_file(path, one) for one in live)
    ]


def _same_file(path: Path, other: Path) -> bool:
    return str(path).casefold() == str(other).casefold() and other.exists() and path.samefile(other)


def remove_orphans(jobs: Iterable[Job]) -> None:
    for path in orphans(jobs):
        stamp = Stamp.read(path)
        _remove(stamp.files)
        for output in filter(_is_result, map(Path, stamp.outputs)):
            if output.is_dir():
                (output / _FOLDER_MARK).unlink(missing_ok=True)
            _remove_if_empty(output)
        path.unlink()
        _remove_if_empty(path.parent)


@contextmanager
def dropping_leftovers(job: Job) -> Iterator[None]:
    """Around a job and its stamping: what it made last time and not now is removed."""
    path = stamp_path(job)
    before = Stamp.read(path).files or _in_manifests(job)
    yield
    now = Stamp.read(path).files
    _remove({file: made for file, made in before.items() if file not in now})


def _in_manifests(job: Job) -> dict[str, str | None]:
    """The tables and figures of results that have no stamp."""
    listed = []
    for manifest in (f for one in job.outputs for f in files_under(one) if f.name == MANIFEST):
        suffix = ".csv" if manifest.parent.name == "tables" else ".svg"
        with suppress(ValueError, TypeError):
            listed += [manifest.with_name(name + suffix) for name in read_json(manifest)]
    return {file.as_posix(): file_hash(file) for file in listed}


def _remove(files: Mapping[str, str | None]) -> None:
    for name, made in files.items():
        # A file that was changed since is the user's work.
        if _is_result(file := Path(name)) and made and file_hash(file) == made:
            file.unlink()
            _remove_if_empty(file.parent)


def _is_result(path: Path) -> bool:
    return _RESULTS in path.parents and ".." not in path.parts


def _remove_if_empty(folder: Path) -> None:
    for one in filter(_is_result, [folder, *folder.parents]):
        with suppress(OSError):
            one.rmdir()
