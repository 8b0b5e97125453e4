"""The patches that lead to the user's other studies."""

import os
import warnings
from contextlib import suppress
from pathlib import Path

from chancework.audit.method_errors import Cause
from chancework.audit.neighbours import alike_studies, project_of
from chancework.common.errors import InputError
from chancework.kinds.edits import Patch
from chancework.reading.layers import Contents
from chancework.reading.python_files import is_python
from chancework.search.variants import Variants
from chancework.studies.study import Study, load

Known = dict[str, tuple[Patch, Study]]
"""By the key of its cause: a patch, and the study that suggested it."""


def known_patches(variants: Variants, claims: Path) -> Known:
    """Each patch that leads to or near another study of the kind."""
    study, editor, others = variants.study, variants.editor, []
    named, project = _programs(study.path), project_of(claims) / "config" / "studies"
    is_inside = claims.resolve().is_relative_to(project_of(claims).resolve())
    for path in alike_studies(claims, study.path):
        # An audit runs no code but that of its own studies and of the project's.
        in_project = is_inside and path.parent.resolve() == project.resolve()
        if path.resolve() != study.path.resolve() and (in_project or _programs(path) <= named):
            with suppress(InputError), warnings.catch_warnings(action="ignore"):
                others.append(load(path))
    others.sort(key=lambda other: len(other.layers))
    patches = [(editor.patch_to(other.game), other) for other in others]
    patches += [(patch, other) for other in others for patch in editor.near(other.game)]
    known: Known = {}
    for given, other in patches:
        patch = {key: _from(study.path.parent, value) for key, value in given.items()}
        if patch:
            known.setdefault(Cause(patch).key, (patch, other))
    return known


def _from(folder: Path, value: object) -> object:
    return Path(os.path.relpath(value, folder)).as_posix() if isinstance(value, Path) else value


def _programs(study: Path) -> set[Path]:
    contents = Contents()
    contents.of(study)
    return {file.resolve() for file in contents.files if is_python(file)}
