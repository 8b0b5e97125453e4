"""The changes rule."""

import warnings
from pathlib import Path

from chancework.audit.departures import departures
from chancework.common.files import read_json, write_json
from chancework.common.resources import WORKFLOW
from chancework.studies.project import Project


def store_changes(target: Path) -> None:
    found = departures(project := Project())
    _warn_of_unfrozen_examples(project, found["examples"])
    if found["baseline"] and not found["baseline"]["in_git"]:
        cause = "git does not track this project, so it is not compared with its `baseline`"
        warnings.warn(f"config/config.yaml: {cause}", stacklevel=1)
    write_json(target, found)


def _warn_of_unfrozen_examples(project: Project, examples: dict[str, list[str]]) -> None:
    """A copy of a shipped claims file may name a study, and so blame its author for an edit."""
    edited = {name for name, keys in examples.items() if keys and name not in project.sources}
    for name in project.claims if edited else ():
        groups = read_json(project.results / "audits" / name / "audit.json")["groups"].values()
        is_shipped = (WORKFLOW / "config" / "claims" / f"{name}.yaml").exists()
        if is_shipped and any(group["study"] in edited for group in groups):
            cause = (
                "other authors are judged on games that you have edited; copy config/sources/ "
                "and config/claims/ from a new `chancework init DIR --examples`"
            )
            warnings.warn(f"config/claims: {cause}", stacklevel=1)
            return
