"""A project folder: its settings, its studies and its claims files."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import Field

from chancework.common.errors import InputError, Place
from chancework.common.resources import WORKFLOW
from chancework.reading.fields import Keys, Name, OneOrMore, checked
from chancework.reading.layers import files_in
from chancework.reading.text import place_of
from chancework.reading.yaml_tree import read_yaml, with_keywords

_RESERVED = re.compile(
    r"audits|readme\.md|(report|paper)\.(pdf|html)|(paper_facts|changes)\.json"
    r"|variables\.yml|findings\.tex",
    re.I,
)


class Settings(Keys):
    """The keys of config/config.yaml."""

    title: Name = Field("Games of chance", description="The title of the report.")
    authors: Annotated[tuple[Name, ...], OneOrMore] = Field((), description="Its authors.")
    studies: Annotated[tuple[Name, ...], OneOrMore] = Field(
        (), description="The studies that come first, where present. The others follow by name."
    )
    baseline: Name | None = Field(
        None, description="A git revision. The report's first page says what has changed since."
    )


class Project:
    def __init__(self, root: Path = Path()) -> None:
        self.root, self.results = root, root / "results"
        self.paper = root / "report" / "paper.typ"
        path = root / "config" / "config.yaml"
        self._typed = with_keywords(read_yaml(path)) if path.exists() else {}
        self.settings = checked(Settings, self._typed, Place(path))

    def place_of(self, setting: str) -> Place | None:
        return place_of(self._typed, [setting])

    @cached_property
    def studies(self) -> dict[str, Path]:
        """The study files by name, in the order of the report."""
        found = self._named("studies")
        if not found:
            cause = "there are no studies here; `chancework init DIR` starts a project"
            raise InputError(cause, Place(self.root / "config" / "studies"))
        return {name: found[name] for name in (*self.settings.studies, *found) if name in found}

    @cached_property
    def claims(self) -> dict[str, Path]:
        return self._named("claims")

    @cached_property
    def sources(self) -> dict[str, Path]:
        """The published game of each study that has one: the frozen file of its name."""
        return self._namesakes(self.root)

    @cached_property
    def examples(self) -> dict[str, Path]:
        """The same among the games that ship, which are those that the report's prose describes."""
        return self._namesakes(WORKFLOW)

    def _namesakes(self, root: Path) -> dict[str, Path]:
        found = {path.stem: path for path in files_in(root / "config" / "sources")}
        return {name: found[name] for name in self.studies if name in found}

    def _named(self, folder: str) -> dict[str, Path]:
        found: dict[str, Path] = {}
        for path in files_in(self.root / "config" / folder):
            if path.stem in found:
                raise InputError(
                    f"{found[path.stem].name} has the same name; rename one", Place(path)
                )
            if _RESERVED.fullmatch(path.stem):
                raise InputError(
                    "results/ needs this name for itself; rename the file", Place(path)
                )
            if re.search(r"[{}\n]", path.stem):
                raise InputError(
                    "Snakemake cannot take braces in a name; rename the file", Place(path)
                )
            found[path.stem] = path
        return found
