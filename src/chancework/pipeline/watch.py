"""A build after each save."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from chancework.common.errors import InputError
from chancework.common.files import files_under, is_scratch
from chancework.common.resources import PROSE
from chancework.pipeline import code


def watch(build: Callable[[], object]) -> None:
    """Until Ctrl-C. A save during a build leads to another."""
    import watchfiles

    root, sources = Path.cwd().resolve(), set[Path]()
    inputs = [root / "config", root / "report", PROSE]

    def folders() -> set[Path]:
        files = [*sources, *code.as_loaded(), *(f for one in inputs for f in files_under(one))]
        # A study may name a file that is yet to be saved in any folder of the project.
        own = {one for one in root.iterdir() if not is_scratch(one.name)} - {root / "results"}
        found = {root, *own, *inputs, root / "config/studies", root / "config/claims"}
        return set(filter(Path.is_dir, found | {file.parent for file in files}))

    def matters(change: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if path in sources or path in code.as_loaded():
            return True
        if is_scratch(path.name) or path == root / "results":
            return False
        # A new file may be the one that a study names and lacked.
        is_new = change == watchfiles.Change.added and path.is_relative_to(root)
        return is_new or any(map(path.is_relative_to, inputs))

    while True:
        watched, due = folders(), True
        # The first build waits for a timeout, which shows that the watching has begun.
        for changes in watchfiles.watch(
            *watched, watch_filter=matters, recursive=False, rust_timeout=100, yield_on_timeout=True
        ):
            if not (changes or due):
                continue
            if code.has_changed():  # the workers hold the old code
                os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
            build()
            due = False
            sources |= _source_files()
            if not folders() <= watched:
                break
            watched = folders()  # a folder that is removed and made again must be watched anew
            print("Watching for changes. Ctrl-C stops.", file=sys.stderr, flush=True)


def _source_files() -> set[Path]:
    from chancework.pipeline.plan import Plan

    found: set[Path] = set()
    if plan := Plan.latest:
        with suppress(InputError):
            for job in plan.graph:
                found.update(plan.ledger.sources(job).files)
    return {file.resolve() for file in found if not file.is_dir()}
