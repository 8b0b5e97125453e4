"""A Python file as a study, read without running it."""

import ast
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from chancework.common.errors import InputError, Limit, Place
from chancework.reading.text import Text, read_bytes

PYTHON_BYTES = Limit(4_000_000, "bytes in a Python file")
MAIN = "__rules__"


class Module(NamedTuple):
    name: str
    file: str
    source: str


def is_python(path: Path) -> bool:
    """Whether the name is that of a Python file."""
    return path.suffix.lower() == ".py"


def as_study(path: Path, named_at: Place | None = None) -> dict[str, Text]:
    """The keys of the study that a Python file is on its own."""
    read_module(path, named_at)
    keys = {"kind": "game", "file": path.name}
    return {Text.at(key, Place(path)): Text.at(text, Place(path)) for key, text in keys.items()}


def read_module(path: Path, named_at: Place | None = None) -> Module:
    try:
        source = decode_source(read_bytes(path, PYTHON_BYTES, named_at))
    except (SyntaxError, UnicodeError):
        raise InputError("the file is not UTF-8 text; save it as UTF-8", Place(path)) from None
    return Module(MAIN, path.as_posix(), source)


def parse(module: Module) -> ast.Module:
    """The module's syntax tree, or an InputError at the line that is not Python."""
    try:
        return ast.parse(module.source, module.file)
    except (SyntaxError, ValueError, RecursionError) as error:
        cause = f"this is not valid Python: {getattr(error, 'msg', error)}"
        raise InputError(cause, Place(Path(module.file), getattr(error, "lineno", None))) from None
