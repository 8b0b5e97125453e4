"""A build after each save.

The files are polled by name, which no replaced folder and no network file system defeats.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path

from chancework.common.errors import InputError
from chancework.common.files import Signature, files_under, signature
from chancework.pipeline import code
from chancework.pipeline.jobs import Record, jobs_of
from chancework.pipeline.launch import OWN_SNAKEFILES
from chancework.pipeline.sources import SourceReader
from chancework.studies.project import Project

_FOLDERS = ("config", "report", "workflow", "rules", "scripts")
_SHORTEST_PAUSE = 0.03  # seconds
State = dict[Path, Signature]


def watch(root: Path, build: Callable[[], object]) -> None:
    """Until Ctrl-C. A save during a build leads to another."""
    sources = _sources(root)
    while True:
        began, before = time.time_ns(), _state(root, sources)
        build()
        sources = _sources(root)
        built = _state(root, sources)
        older = {file: now for file, now in built.items() if not now or now[-1] < began}
        if built.items() <= (older | before).items():
            print("Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)
            _await_save(lambda: _state(root, sources), built)  # noqa: B023
        if code.has_changed():  # the workers hold the old code
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def _await_save(look: Callable[[], State], built: State) -> None:
    """Until the files differ from `built`, and have come to rest."""
    last = built
    while True:
        began = time.monotonic()
        if (now := look()) == last != built:
            return
        last = now
        time.sleep(max(_SHORTEST_PAUSE, 20 * (time.monotonic() - began) * (now == built)))


def _state(root: Path, sources: set[Path]) -> State:
    own = [file for folder in _FOLDERS for file in files_under(root / folder)]
    return {file: signature(file) for file in (*sources, *own)}


def _sources(root: Path) -> set[Path]:
    found = {*map(Path, OWN_SNAKEFILES), *code.as_loaded()}
    with suppress(InputError, OSError), chdir(root):
        reader = SourceReader()
        for job in jobs_of(Project()):
            found.update(reader.of(job).files, map(Path, Record.load(job.record_path).read))
    return {root / file for file in found}
