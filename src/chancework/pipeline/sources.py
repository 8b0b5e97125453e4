"""What a job is made from, apart from the results of other jobs: the user's files and our code."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from chancework.audit.neighbours import Neighbours
from chancework.common.errors import InputError
from chancework.common.files import Signature, files_under, signature
from chancework.common.resources import PROSE
from chancework.pipeline import code
from chancework.pipeline.jobs import Job
from chancework.reading.layers import Contents, digest_of
from chancework.reading.python_files import is_python
from chancework.reading.text import Text, keyword
from chancework.reading.yaml_tree import read_yaml
from chancework.studies.project import Project


@dataclass(frozen=True)
class Sources:
    """`files` holds each file and folder that was read, with its signature just before that."""

    digest: str
    files: dict[Path, Signature]
    kinds: frozenset[str]

    @property
    def hold_a_program(self) -> bool:
        return any(map(is_python, self.files))

    def are_untouched(self) -> bool:
        """Whether any reading since has seen the same bytes. An edit that was undone shows too."""
        return all(signature(file) == before for file, before in self.files.items())


def sources_of(job: Job, neighbours: Neighbours | None = None) -> Sources:
    contents = Contents()
    if job.file is None:
        said = _document(contents, own_paper=job.step.name == "paper")
    elif job.step.each == "claims":
        said = _audit(job.file, contents, neighbours or Neighbours())
    else:
        said = [job.file.as_posix(), contents.of(job.file)]
    return Sources(digest_of(said), contents.files, frozenset(contents.kinds))


def made_from(job: Job, sources: Sources, earlier_stamps: list[str]) -> str:
    code_digest = code.code_digest(job.step.script, sources.kinds)
    return digest_of([sources.digest, code_digest, earlier_stamps])


def _audit(path: Path, contents: Contents, neighbours: Neighbours) -> list[object]:
    """The claims, their studies, and the other studies that an explanation might name."""
    said, studies = contents.of(path), []
    with suppress(InputError):  # the job tells of the fault
        studies = _studies(read_yaml(path))
    alike = {one: None for study in studies for one in neighbours.alike(path, study)}
    contents.files = neighbours.files | contents.files
    return [said, [(one.stem, contents.of(one)) for one in alike]]


def _studies(tree: object) -> list[Path]:
    """The files under each key `study`."""
    if isinstance(tree, list):
        return [path for entry in tree for path in _studies(entry)]
    if not isinstance(tree, dict):
        return []
    named = [v.as_path() for k, v in tree.items() if keyword(k) == "study" and isinstance(v, Text)]
    return list(dict.fromkeys(named + _studies(list(tree.values()))))


def _document(contents: Contents, *, own_paper: bool) -> list[object]:
    for name in ("config.yaml", "studies", "claims"):
        contents.note(Path("config", name))
    project = Project()
    said: list[object] = [project.settings.model_dump_json(), [*project.studies], [*project.claims]]
    for folder in [PROSE, project.paper.parent] if own_paper else [PROSE]:
        contents.note(folder)
        said += [
            (file.relative_to(folder).as_posix(), contents.of_bytes(file))
            for file in files_under(folder)
        ]
    return said
