"""A Python file as a study, read without running it."""

import ast
import io
import tokenize
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from chancework.common.errors import InputError, Limit, Place
from chancework.reading.text import Text, read_bytes

PYTHON_BYTES = Limit(4_000_000, "bytes in a Python file")
MAIN = "__rules__"
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)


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


def statements(source: str) -> str:
    """The code in one layout, without comments and docstrings."""
    tree = parse(Module(MAIN, "", source))
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            node.body = node.body[1:]
    return ast.unparse(tree)


def without_comments(source: str) -> str:
    """The code as it is laid out, but with an empty line only around a function or a class."""
    lines = source.split("\n")
    kept: set[int] = set()
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        (row, column), (last, _) = token.start, token.end
        if token.type == tokenize.COMMENT:
            lines[row - 1] = lines[row - 1][:column].rstrip()
        elif token.string.strip():
            kept.update(range(row, last + 1))
    blocks = (node for node in ast.parse(source).body if isinstance(node, _DOCUMENTED[1:]))
    ends = {row for node in blocks for row in (_row_before(node, kept), node.end_lineno)}
    return "".join(lines[row - 1] + "\n" * (1 + (row in ends)) for row in sorted(kept)).rstrip()


def _row_before(node: ast.ClassDef | ast.FunctionDef, rows: set[int]) -> int:
    first = min(one.lineno for one in (node, *node.decorator_list))
    return max((row for row in rows if row < first), default=0)


def parse(module: Module) -> ast.Module:
    """The module's syntax tree, or an InputError at the line that is not Python."""
    try:
        return ast.parse(module.source, module.file)
    except (SyntaxError, ValueError, RecursionError) as error:
        cause = f"this is not valid Python: {getattr(error, 'msg', error)}"
        raise InputError(cause, Place(Path(module.file), getattr(error, "lineno", None))) from None
