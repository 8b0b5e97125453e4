"""A project folder: its settings, its studies and its claims files."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import Field

from chancework.common.errors import InputError, Place
from chancework.reading.fields import Keys, Name, OneOrMore, checked
from chancework.reading.layers import files_in
from chancework.reading.yaml_tree import read_yaml

_RESERVED = re.compile(r"audits|readme\.md|(report|paper)\.(pdf|html)|paper_facts\.json", re.I)


class Settings(Keys):
    """The keys of config/config.yaml."""

    title: Name = Field("Games of chance", description="The title of the report.")
    authors: Annotated[tuple[Name, ...], OneOrMore] = Field((), description="Its authors.")
    studies: Annotated[tuple[Name, ...], OneOrMore] = Field(
        (), description="The studies that come first, where present. The others follow by name."
    )


class Project:
    def __init__(self, root: Path = Path()) -> None:
        self.root, self.results = root, root / "results"
        self.paper = root / "report" / "paper.typ"
        path = root / "config" / "config.yaml"
        self.settings = checked(Settings, read_yaml(path) if path.exists() else {}, Place(path))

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
