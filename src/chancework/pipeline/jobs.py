"""The steps that the Snakefile declares, and the jobs that they give in a project."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from chancework.common.resources import WORKFLOW
from chancework.studies.project import Project

FORMATS = ("pdf", "html")
STATE = Path(".snakemake", "chancework")  # what a build keeps that is no result


@dataclass(frozen=True, eq=False)
class Step:
    """`each` is the wildcard of its paths. Any other in `needs` stands for all its values.

    A path that ends in a slash is a folder.
    """

    name: str
    each: Literal["study", "claims", "format"]
    needs: Sequence[str]
    makes: Sequence[str]
    mem_mb: int
    minutes: int
    priority: int = 0

    @property
    def script(self) -> Path:
        return WORKFLOW / "scripts" / f"{self.name}.py"


@dataclass(frozen=True)
class Job:
    """`file` is the study or claims file, for a job that has one."""

    step: Step
    name: str
    file: Path | None = None

    def __str__(self) -> str:
        return f"{self.step.name} {self.name}"

    def filled(self, pattern: str) -> str:
        return pattern.format_map({self.step.each: self.name})

    @cached_property
    def outputs(self) -> list[Path]:
        return [Path(self.filled(pattern)) for pattern in self.step.makes]

    @property
    def arguments(self) -> list[Path]:
        """For the script: the user's file if the job starts from one, and the place to write."""
        place = self.outputs[0].parent if self.step.each == "study" else self.outputs[0]
        return [self.file, place] if self.file and not self.step.needs else [place]


Graph = dict[Job, list[Job]]
"""Each job, after and with the jobs whose outputs it reads."""


def graph_of(steps: Sequence[Step], project: Project) -> Graph:
    files = {"study": project.studies, "claims": project.claims, "format": dict.fromkeys(FORMATS)}
    jobs: dict[Step, dict[str, Job]] = {}
    graph: Graph = {}
    for step in steps:
        if step.name == "paper" and not project.paper.exists():
            continue
        earlier = [other for other in jobs if set(other.makes) <= set(step.needs)]
        jobs[step] = {name: Job(step, name, file) for name, file in files[step.each].items()}  # type: ignore[attr-defined]
        for name, job in jobs[step].items():
            graph[job] = [
                needed
                for other in earlier
                for needed in (
                    [jobs[other][name]] if other.each == step.each else jobs[other].values()
                )
            ]
    return graph
