"""A Python file and the files of the project that it uses, found without running it."""

import ast
import sys
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from chancework.common.errors import InputError, Limit, Place
from chancework.reading.text import Text, read_bytes

PYTHON_BYTES = Limit(4_000_000, "bytes in a Python file")
PYTHON_MODULES = Limit(200, "modules of the project that a Python file imports")
MAIN = "__rules__"


class Module(NamedTuple):
    """A package without an `__init__.py` has an empty source."""

    name: str
    file: str
    source: str

    @property
    def is_package(self) -> bool:
        return Path(self.file).name == "__init__.py"


def is_python(path: Path) -> bool:
    """Whether the name is that of a Python file."""
    return path.suffix.lower() == ".py"


def as_study(path: Path, named_at: Place | None = None) -> dict[str, Text]:
    """The keys of the study that a Python file is on its own."""
    _read(MAIN, path, named_at)
    keys = {"kind": "game", "file": path.name}
    return {Text.at(key, Place(path)): Text.at(text, Place(path)) for key, text in keys.items()}


def parse(module: Module) -> ast.Module:
    """The module's syntax tree, or an InputError at the line that is not Python."""
    try:
        return ast.parse(module.source, module.file)
    except (SyntaxError, ValueError, RecursionError) as error:
        cause = f"this is not valid Python: {getattr(error, 'msg', error)}"
        raise InputError(cause, Place(Path(module.file), getattr(error, "lineno", None))) from None


def read_modules(path: Path, named_at: Place | None = None) -> list[Module]:
    """The file itself, under the name MAIN, and then all that it imports from the project.

    A module is sought beside the file, in the folders above it up to the project's own, and in the
    folders that the code names, as it would for `sys.path`.
    """
    modules = {MAIN: _read(MAIN, path, named_at)}
    above = [path.parent / Path(*[".."] * n) for n in range(len(path.resolve().parents))]
    inside = next((n for n, one in enumerate(above) if (one / "config" / "studies").is_dir()), 0)
    roots, waiting = above[: inside + 1], [modules[MAIN]]
    for module in waiting:  # grows while it is read
        tree = parse(module)
        roots += [one for one in _named_paths(module, tree) if one.is_dir() and one not in roots]
        for name in _imported(module, tree):
            if name not in modules and (found := _found(name, roots)):
                waiting.append(modules.setdefault(name, found))
                PYTHON_MODULES.check(len(modules), Place(path))
    return list(modules.values())


def _read(name: str, path: Path, named_at: Place | None = None) -> Module:
    try:
        return Module(
            name, path.as_posix(), decode_source(read_bytes(path, PYTHON_BYTES, named_at))
        )
    except (SyntaxError, UnicodeError):
        raise InputError("the file is not UTF-8 text; save it as UTF-8", Place(path)) from None


def _imported(module: Module, tree: ast.Module) -> Iterator[str]:
    """Each name that may be a module, after those of its packages."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base: list[str] = []
            if isinstance(node, ast.ImportFrom):
                own = module.name.split(".") + [""] * module.is_package
                base = own[: -node.level or 0] + (node.module.split(".") if node.module else [])
            for parts in (base + alias.name.split(".") for alias in node.names):
                if parts[0] not in sys.stdlib_module_names and parts[0] != "chancework":
                    yield from (".".join(parts[:end]) for end in range(1, len(parts) + 1))


def _found(name: str, roots: list[Path]) -> Module | None:
    for place in (root.joinpath(*name.split(".")) for root in roots):
        for file in (place / "__init__.py", place.with_suffix(".py")):
            if file.is_file():
                return _read(name, file)
        if place.is_dir() and any(place.glob("*.py")):
            return Module(name, (place / "__init__.py").as_posix(), "")
    return None


def _named_paths(module: Module, tree: ast.Module) -> Iterator[Path]:
    texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    for text in (text for text in texts if isinstance(text, str) and text.isprintable()):
        if 0 < len(text.encode()) < 250 and not text.startswith("/"):
            yield from (Path(module.file).parent / text, Path(text))
