"""The changes rule."""

import warnings
from pathlib import Path

from chancework.audit.departures import departures
from chancework.common.files import write_json
from chancework.studies.project import Project


def store_changes(target: Path) -> None:
    found = departures(Project())
    if found["baseline"] and not found["baseline"]["in_git"]:
        cause = "git does not track this project, so it is not compared with its `baseline`"
        warnings.warn(f"config/config.yaml: {cause}", stacklevel=1)
    write_json(target, found)
