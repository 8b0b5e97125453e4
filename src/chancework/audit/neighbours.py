"""The studies that the user already has, and that might be the one behind a printed figure."""

import os
import warnings
from pathlib import Path

from chancework.common.errors import InputError, InputWarning, Place
from chancework.common.files import Signature, signature
from chancework.kinds import ALIKE_IN
from chancework.reading.layers import files_in, read_layers
from chancework.reading.numbers import read_whole
from chancework.reading.text import keyword
from chancework.studies.study import Study


class Neighbours:
    """Reads each file once. `files` holds their signatures from just before that."""

    def __init__(self) -> None:
        self.files: dict[Path, Signature] = {}
        self._likeness: dict[Path, tuple[object, ...] | None] = {}

    def alike(self, claims: Path, study: Path) -> list[Path]:
        """Those of its kind and size beside the study, beside the claims file or in its project.

        For a frozen game the project's studies do not count, so that no edit reaches its audit.
        """
        if (wanted := self._of(study)) is None:
            return []
        own = [] if is_frozen(study) else [project_of(claims) / "config" / "studies"]
        folders = (study.parent, claims.parent, *own)
        distinct = {folder.resolve(): folder for folder in folders}.values()
        for folder in distinct:
            self.files.setdefault(folder, signature(folder))
        return [path for one in distinct for path in files_in(one) if self._of(path) == wanted]

    def _of(self, path: Path) -> tuple[object, ...] | None:
        if path not in self._likeness:
            self.files[path] = signature(path)
            self._likeness[path] = _likeness(path)
        return self._likeness[path]


def alike_studies(claims: Path, study: Path) -> list[Path]:
    return Neighbours().alike(claims, study)


def project_of(file: Path) -> Path:
    """The project that holds the file, or else the current folder."""
    above = file.resolve().parents
    return next((root for root in above if (root / "config" / "studies").is_dir()), Path())


def is_frozen(study: Path) -> bool:
    """Whether it is a game as an author had it, under config/sources."""
    return study.resolve().is_relative_to((project_of(study) / "config" / "sources").resolve())


def warn_unless_frozen(study: Study) -> None:
    """Of a game under config/sources that an edit to one of the project's studies would reach."""
    live = (project_of(study.path) / "config" / "studies").resolve()
    read = study.inputs() if is_frozen(study.path) else ()
    if file := next(
        (one for one in read if one.is_file() and one.resolve().is_relative_to(live)), None
    ):
        cause = f"it reads config/studies/{file.name}, so it is not frozen; copy that file too"
        warnings.warn(InputWarning(cause, Place(Path(os.path.normpath(study.path)))), stacklevel=1)


def _likeness(path: Path) -> tuple[object, ...] | None:
    """None for a file that is unreadable, or no study."""
    try:
        keys = {key: value for layer in read_layers(path) for key, value in layer.items()}
        kind = keyword(str(keys["kind"]))
        return kind, *(read_whole(keys[key]) for key in ALIKE_IN.get(kind, ()))
    except (InputError, KeyError):
        return None
