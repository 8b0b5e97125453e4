"""A job of one of the Snakefile's rules, and the record of the files that it read and wrote."""

from dataclasses import dataclass, field
from pathlib import Path

from chancework.common.files import read_json, write_json
from chancework.common.resources import WORKFLOW
from chancework.studies.project import Project

RESULTS = Path("results")
RECORDS, DIGESTS = RESULTS / ".made", RESULTS / ".digests"
STATE = Path(".snakemake", "chancework")  # what a build keeps that is no result


@dataclass(frozen=True)
class Job:
    """`name` is the value of its wildcard, and `file` its study or claims file, if it has one."""

    rule: str
    name: str
    file: Path | None = None

    @property
    def script(self) -> Path:
        return WORKFLOW / "scripts" / f"{self.rule}.py"

    @property
    def place(self) -> Path:
        """The folder or the document that it writes."""
        if self.file is None:
            return RESULTS / f"{self.rule}.{self.name}"
        return RESULTS / "audits" / self.name if self.rule == "audit" else RESULTS / self.name

    @property
    def arguments(self) -> list[Path]:
        starts_from_file = self.rule in ("matrix", "audit")
        return [self.file, self.place] if self.file and starts_from_file else [self.place]

    @property
    def digest_path(self) -> Path:
        return DIGESTS / self.rule / self.name

    @property
    def record_path(self) -> Path:
        return RECORDS / self.rule / f"{self.name}.json"


def jobs_of(project: Project) -> list[Job]:
    of_studies = ("matrix", "solve", "tables", "figures", "latex_files")
    papers = [Job("paper_facts", "json"), Job("paper", "pdf"), Job("paper", "html")]
    return [
        *(Job(rule, name, file) for name, file in project.studies.items() for rule in of_studies),
        *(Job("audit", name, file) for name, file in project.claims.items()),
        Job("changes", "json"),
        Job("variables", "yml"),
        Job("findings", "tex"),
        *(Job("report", suffix) for suffix in ("pdf", "html")),
        *(papers if project.paper.exists() else []),
    ]


@dataclass
class Record:
    """A dependency file, as a compiler writes one: what only running the job can tell.

    `read` has the files that a game in Python opened, and `variables` the names that it looked up
    in the environment. `files` has the hash of each file written.
    """

    read: list[str] = field(default_factory=list)
    files: dict[str, str | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path) -> "Record":
        try:
            stored = read_json(path)
            return cls(**{key: stored[key] for key in vars(cls()) if key in stored})
        except (OSError, ValueError, TypeError):
            return cls()

    def save(self, path: Path) -> None:
        write_json(path, vars(self))
