"""YAML (and so JSON) as plain dicts and lists whose scalars stay text and know their line."""

import json
import re
from pathlib import Path
from typing import Any

import yaml

from chancework.common.errors import InputError, Limit, Place, quoted
from chancework.reading.text import Quoted, Text, keyword, read_bytes

YAML_BYTES = Limit(4_000_000, "bytes in a YAML file (a CSV file may be larger)")
YAML_ENTRIES = Limit(300_000, "entries in a YAML file, with its aliases written out")
YAML_DEPTH = Limit(30, "levels of nesting in a YAML file")
_NULLS = {"", "~", "null"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
_SURROGATES = re.compile(rb"(?<!\\)\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}")


def read_yaml(path: Path, named_at: Place | None = None) -> dict[str, Any]:
    """The file's top-level mapping."""
    tree = parse_yaml(read_bytes(path, YAML_BYTES, named_at), path)
    if not tree:
        raise InputError("the file is empty", Place(path))
    if not isinstance(tree, dict):
        raise InputError("expected lines of the form `key: value`", Place(path, 1))
    return tree


def parse_yaml(source: bytes | str, path: Path, *, numbered: bool = True) -> Any:
    """Mappings and lists of `Text`, each scalar with its line if `numbered`."""
    if isinstance(source, bytes):
        # JSON escapes an emoji as two halves, which YAML refuses.
        source = _SURROGATES.sub(lambda pair: json.loads(b'"%s"' % pair[0]).encode(), source)
    try:
        return _Reader(source, path, numbered).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line = mark.line + 1 if mark and numbered else None
        cause = " ".join(filter(None, [error.problem, error.context]))
        if "any token" in cause or "tab character" in cause:
            cause += "; indent with spaces, not tabs, and quote text that starts with % or @"
        raise InputError(f"this is not valid YAML: {cause}", Place(path, line)) from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError("the file is not UTF-8 text; save it as UTF-8", Place(path)) from None


def with_keywords(mapping: dict[str, Any]) -> dict[str, Any]:
    """The mapping with its keys spelt as keywords, each still knowing its place."""
    spelt: dict[str, Any] = {}
    for typed, value in mapping.items():
        key, place = keyword(str(typed)), getattr(typed, "place", None)
        if key in spelt:
            raise InputError(f"the key {quoted(key)} is given twice", place)
        spelt[Text.at(key, place) if place else key] = value
    return spelt


class _Reader:
    def __init__(self, source: bytes | str, path: Path, numbered: bool) -> None:
        self.events = iter(yaml.parse(source, Loader=yaml.CSafeLoader))
        self.path, self.numbered = path, numbered
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.entries = 0
        self.in_json = False  # the key at the top is in quotes

    def document(self) -> Any:
        tree = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                found = self.node(next(self.events), 0)
                if tree is not None and found is not None:
                    raise InputError("a second document starts here", self.place(event))
                tree = tree if found is None else found
        return tree

    def place(self, event: Any) -> Place:
        return Place(self.path, event.start_mark.line + 1 if self.numbered else None)

    def node(self, event: Any, depth: int) -> Any:
        place, before = self.place(event), self.entries
        YAML_DEPTH.check(depth, place)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError(f"the alias *{event.anchor} is not defined above", place)
            found, size = self.anchors[event.anchor]
            self.entries = YAML_ENTRIES.check(self.entries + size, place)
            return found
        self.entries = YAML_ENTRIES.check(self.entries + 1, place)
        if isinstance(event, yaml.ScalarEvent):
            if event.style == '"' and _CONTROL.search(event.value):
                cause = "a backslash between double quotes makes a control character"
                raise InputError(f"{cause}; use single quotes", place)
            is_null = not event.style and event.value.lower() in _NULLS
            # JSON needs quotes for a number that is to stay exact, so there they say nothing.
            is_text = event.style and not (self.in_json and {*"/.%"} & {*event.value})
            found = None if is_null else (Quoted if is_text else Text).at(event.value, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            found = []
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                found.append(self.node(item, depth + 1))
        else:
            found = self.mapping(event.flow_style, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (found, self.entries - before)
        return found

    def mapping(self, in_braces: bool, depth: int) -> dict[Text, Any]:
        found: dict[Text, Any] = {}
        merged: dict[Text, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            place, key = self.place(event), self.node(event, depth)
            if isinstance(key, dict | list):
                raise InputError("a key must be a plain word or number", place)
            if depth == 1 and self.numbered:
                self.in_json = getattr(event, "style", "") == '"'
            if key is None or self.in_json:
                key = Text.at(getattr(event, "value", key or ""), place)
            value = self.node(next(self.events), depth)
            bases = value if isinstance(value, list) else [value]
            is_merge = key == "<<" and not getattr(event, "style", "")
            if is_merge and all(isinstance(base, dict) for base in bases):
                for base in bases:
                    merged |= {name: base[name] for name in base if name not in merged}
                continue
            if in_braces and value is None and ":" in key and not getattr(event, "style", ""):
                # YAML reads Python's {1:38} as one key with no value.
                left, right = (part.strip() for part in key.split(":", 1))
                key = Text.at(left, place)
                sort = Quoted if right.startswith(("'", '"')) else Text
                value = None if right.lower() in _NULLS else sort.at(right.strip("'\""), place)
            if key in found:
                first = next(k for k in found if k == key).place.line
                raise InputError(f"{quoted(key)} is given twice, first on line {first}", place)
            found[key] = value
        return {key: value for key, value in merged.items() if key not in found} | found
