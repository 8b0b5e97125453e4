"""Text that knows where it was typed, and the files that it comes from."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from chancework.common.errors import InputError, Limit, Place, nearest, quoted

FILE_BYTES = Limit(64_000_000, "bytes in a CSV or text file")


class Text(str):
    """A scalar of a YAML file or a cell of a CSV file, exactly as typed."""

    __slots__ = ("place",)
    place: Place

    @classmethod
    def at(cls, typed: str, place: Place) -> "Text":
        text = cls(typed)
        text.place = place
        return text

    def as_path(self) -> Path:
        """The file that this text names, relative to the file in which it stands."""
        return self.place.file.parent / self.replace("\\", "/")


def texts_in(tree: object) -> Iterator[Text]:
    """The values in lists and mappings, at any depth."""
    if isinstance(tree, dict | list):
        for value in tree.values() if isinstance(tree, dict) else tree:
            yield from texts_in(value)
    elif isinstance(tree, Text):
        yield tree


class Quoted(Text):
    """A scalar that was written in quotes, and so is meant as text."""

    __slots__ = ()


def place_of(tree: object, keys: Iterable[object] = ()) -> Place | None:
    """The place of the entry that `keys` lead to, or of the nearest one on the way."""
    place = _first_place(tree)
    for key in keys:
        if isinstance(tree, dict):
            typed = [k for k in tree if k == str(key)] or [k for k in tree if _same(k, key)]
            if typed:
                tree = tree[typed[0]]
                place = _first_place(typed[0]) or _first_place(tree) or place
        elif isinstance(tree, list) and isinstance(key, int) and key < len(tree):
            tree = tree[key]
            place = _first_place(tree) or place
    return place


def _same(typed: object, key: object) -> bool:
    return keyword(str(typed)) == keyword(str(key))


def _first_place(tree: object) -> Place | None:
    if isinstance(tree, dict | list):
        return next(filter(None, map(_first_place, tree)), None)
    return tree.place if isinstance(tree, Text) else None


def keyword(typed: str) -> str:
    """Keys and keywords take any letter case, and a space or hyphen for an underscore."""
    return typed.strip().lower().replace("-", "_").replace(" ", "_")


def one_of(typed: str, known: Collection[str], what: str) -> str:
    """The keyword that is meant, which must be a known one."""
    if keyword(typed) not in known:
        raise InputError(
            f"unknown {what} {quoted(typed)}; {nearest(typed, known)}", place_of(typed)
        )
    return keyword(typed)


def read_bytes(path: Path, limit: Limit = FILE_BYTES, named_at: Place | None = None) -> bytes:
    """The file's content, or an InputError at the place that names it."""
    try:
        if not path.is_file():
            cause = "is not a file" if path.exists() else "does not exist"
            raise InputError(f"{path} {cause}", named_at)
        limit.check(path.stat().st_size, Place(path))
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {str(path)[:200]}: {error.strerror}", named_at) from None


def read_text(path: Path, named_at: Place | None = None) -> str:
    """The file as UTF-8 text."""
    try:
        return read_bytes(path, named_at=named_at).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(path, error.object.count(b"\n", 0, error.start) + 1)
        raise InputError("the file is not UTF-8 text; save it as UTF-8", place) from None


def natural_order(name: str) -> str:
    """A key by which board-9 comes before board-10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)
