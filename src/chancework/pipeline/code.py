"""The code that a script runs for some kinds of game, found by following its imports."""

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from chancework.analyses import ANALYSES
from chancework.common.files import Signature, files_under, is_scratch, signature
from chancework.common.resources import PACKAGE, WORKFLOW, versions
from chancework.kinds import KINDS

# Parsing every module would take a second at each start. A test holds this against the true graph.
_IMPORT = re.compile(r"^ *(?:from (chancework[\w.]*) )?import (\([^)]*\)|.*)", re.MULTILINE)


def _signatures() -> dict[Path, Signature]:
    prose = WORKFLOW / "report"  # inside the package once that is installed, and read anew by jobs
    files = [*files_under(PACKAGE), *files_under(WORKFLOW / "scripts")]
    return {file: signature(file) for file in files if not file.is_relative_to(prose)}


@cache
def as_loaded() -> dict[Path, Signature]:
    """The code files as they stood before any worker started. Digests are those of this code."""
    return _signatures()


def has_changed() -> bool:
    return as_loaded() != _signatures()


def is_as_loaded(script: Path, kinds: frozenset[str]) -> bool:
    return all(as_loaded().get(file) == signature(file) for file in code_files(script, kinds))


@cache
def code_digest(script: Path, kinds: frozenset[str]) -> str:
    files = [(file.name, _hash(file)) for file in code_files(script, kinds)]
    return hashlib.sha256(repr([files, versions(), sys.version_info[:2]]).encode()).hexdigest()


@cache
def code_files(script: Path, kinds: frozenset[str]) -> list[Path]:
    """The script, the kinds and analyses, all that they import, and the files beside those."""
    homes = [f"chancework.kinds.{KINDS[kind]}" for kind in kinds if kind in KINDS]
    analyses = (module for home in ANALYSES for module in _modules(f"chancework.analyses.{home}"))
    starts = [_imports(script), set(analyses), *(set(_modules(home)) for home in homes)]
    files = frozenset().union(*(_reached(frozenset(modules)) for modules in starts))
    return [script, *sorted(files, key=str)]


@cache
def _reached(start: frozenset[Path]) -> frozenset[Path]:
    modules, unread = set(start), list(start)
    while unread:
        found = _imports(unread.pop()) - modules
        modules |= found
        unread += found
    data = {file for folder in {one.parent for one in modules} for file in _data_files(folder)}
    return frozenset(modules | data)


@cache
def _imports(file: Path) -> set[Path]:
    return {
        module
        for parent, names in _IMPORT.findall(file.read_text("utf-8"))
        for name in re.findall(r"[\w.]+", names)
        for module in _modules(f"{parent}.{name}" if parent else name)
    }


@cache
def _modules(dotted: str) -> list[Path]:
    """The files that run when this name is imported. Its last part may be no module."""
    top, dot, _ = dotted.partition(".")
    if top != PACKAGE.name:
        return []
    path = PACKAGE.parent.joinpath(*dotted.split("."))
    own = [file for file in (path / "__init__.py", path.with_suffix(".py")) if file in as_loaded()]
    return own + (_modules(dotted.rpartition(".")[0]) if dot else [])


@cache
def _data_files(folder: Path) -> list[Path]:
    return [file for file in _beside_modules(folder) if file.suffix != ".py"]


def _beside_modules(folder: Path) -> Iterator[Path]:
    for entry in os.scandir(folder):
        if is_scratch(entry.name):
            continue
        if entry.is_file():
            yield Path(entry)
        elif folder != PACKAGE and not Path(entry, "__init__.py").exists():
            yield from files_under(Path(entry))


@cache
def _hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
