"""The files of the project that a paper names, which are the inputs of its rule."""

import os
import re
from pathlib import Path

from chancework.common.files import files_under

_COMMENT_OR_NAME = re.compile(r'/\*.*?\*/|(?<!:)//[^\n]*|"([^"\n{}]+\.\w+)"', re.DOTALL)


def named_files(paper: Path) -> list[Path]:
    """Each text in quotes that may be a path. One that begins with a slash is in the project."""
    found = set()
    for source in (
        file for file in files_under(paper.parent) if file.match("*.typ") and file.is_file()
    ):
        for name in filter(None, _COMMENT_OR_NAME.findall(source.read_text("utf-8", "replace"))):
            path = name.lstrip("/") if name.startswith("/") else source.parent / name
            found.add(Path(os.path.normpath(path)))
    return sorted(found)
