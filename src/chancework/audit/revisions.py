"""A study as it stood at a git revision."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chancework.common.errors import InputError, Place, quoted
from chancework.reading.layers import STUDY_SUFFIXES
from chancework.reading.python_files import is_python, used_among
from chancework.reading.text import Text
from chancework.reading.yaml_tree import read_yaml
from chancework.studies.study import Study, load


def _git(folder: Path, *arguments: str) -> bytes | None:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except (OSError, ValueError):
        return None
    return None if done.returncode else done.stdout


@contextmanager
def study_at(path: Path, revision: str) -> Iterator[Study]:
    """The study with all that it names, in a copy that lasts as long as the block."""
    path = path.resolve()
    top = _git(path.parent, "rev-parse", "--show-toplevel")
    named = _git(path.parent, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if top is None or named is None:
        raise InputError(f"{quoted(revision)} is neither a file nor a git revision of {path.name}")
    root, commit = Path(os.fsdecode(top.rstrip(b"\n"))), named.decode().strip()
    listing = _git(root, "ls-tree", "-r", "-z", "--name-only", commit) or b""
    tracked = {Path(os.fsdecode(name)) for name in listing.split(b"\0") if name}
    if (inside := path.relative_to(root)) not in tracked:
        raise InputError(f"{inside} is not in the revision {revision}")
    with tempfile.TemporaryDirectory() as folder:
        wanted = [inside]
        for name in wanted:  # grows while it is read
            if name in tracked:
                tracked.remove(name)
                (copy := folder / name).parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(
                    _git(root, "cat-file", "blob", f"{commit}:{name.as_posix()}") or b""
                )
                with suppress(InputError):
                    used = _used_by(copy, (folder / one for one in tracked))
                    wanted += [Path(os.path.relpath(file, folder)) for file in used]
        try:
            yield load(folder / inside)
        except InputError as error:
            if error.place and error.place.file.is_relative_to(folder):
                file = f"{revision}:{error.place.file.relative_to(folder)}"
                error.place = Place(Path(file), error.place.line)
            error.cause = error.cause.replace(f"{folder}{os.sep}", f"{revision}:")
            raise


def _used_by(file: Path, others: Iterable[Path]) -> list[Path]:
    if is_python(file):
        return used_among(file, others)
    return _possible_files(read_yaml(file)) if file.suffix.lower() in STUDY_SUFFIXES else []


def _possible_files(tree: object) -> list[Path]:
    if isinstance(tree, dict | list):
        values = tree.values() if isinstance(tree, dict) else tree
        return [file for value in values for file in _possible_files(value)]
    return [tree.as_path()] if isinstance(tree, Text) and not tree.isdigit() else []
