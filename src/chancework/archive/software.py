"""The software that made the results: this very Chancework, and the versions of its libraries."""

import base64
import hashlib
import re
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from chancework.archive.zips import zipped
from chancework.common.files import files_under
from chancework.common.resources import PACKAGE, WORKFLOW

_WORKFLOW_PARTS = ("rules", "scripts", "report", "config", "profiles")  # as in pyproject.toml
_IMPORT = re.compile(rb"^\s*(?:from +(\w+)|import +([\w., ]+))", re.MULTILINE)


def wheel() -> tuple[str, bytes]:
    """Its name and bytes. It is made from the files that run, as an install has no build tools."""
    own = metadata.distribution("chancework")
    info = f"chancework-{own.version}.dist-info"
    code = [PACKAGE, PACKAGE.with_name("snakemake_logger_plugin_chancework")]
    files = _contents(code, PACKAGE.parent, "")
    workflow = [WORKFLOW / part for part in _WORKFLOW_PARTS]
    files |= _contents(workflow, WORKFLOW, "chancework/workflow/")
    files["chancework/workflow/Snakefile"] = (WORKFLOW / "Snakefile").read_bytes()
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (own.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    record = [f'"{name}",sha256={_hash(data)},{len(data)}\n' for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*sorted(record), f"{info}/RECORD,,\n"]).encode()
    return f"chancework-{own.version}-py3-none-any.whl", zipped(files)


def _contents(folders: Iterable[Path], base: Path, prefix: str) -> dict[str, bytes]:
    names = (file.relative_to(base) for folder in folders for file in files_under(folder))
    return {
        prefix + name.as_posix(): (base / name).read_bytes()
        for name in names
        if not any(part.startswith(".") for part in name.parts) and name.suffix != ".zip"
    }


def _hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def pinned_versions(programs: Iterable[bytes]) -> dict[str, str]:
    """Of all that Chancework needs, and of the installed libraries that the programs import."""
    lines = (b",".join(found).decode() for code in programs for found in _IMPORT.findall(code))
    imported = {name for line in lines for name in re.findall(r",? *(\w+)[^,]*", line)}
    providers = metadata.packages_distributions()
    names = ["chancework", *(name for one in imported for name in providers.get(one, ()))]
    unread, seen, versions = [(name, "") for name in names], set(), {}
    while unread:
        name, extra = unread.pop()
        if (key := (canonicalize_name(name), extra)) in seen:
            continue
        seen.add(key)
        try:
            found = metadata.distribution(name)
        except metadata.PackageNotFoundError:  # the build did without it
            continue
        versions[str(key[0])] = found.version
        for needed in map(Requirement, found.requires or ()):
            if not needed.marker or needed.marker.evaluate({"extra": extra}):
                unread += [(needed.name, one) for one in ("", *needed.extras)]
    return dict(sorted(versions.items()))
