"""The bytes of an archive, with its manifest and its note for the referee."""

import hashlib
import json
import os
import platform
import re
from collections.abc import Iterator
from pathlib import Path
from string import Template

from chancework.archive.contents import Contents
from chancework.archive.software import pinned_versions, wheel
from chancework.archive.zips import zipped
from chancework.common.errors import InputError, Place
from chancework.facts.grades import FORMAT
from chancework.studies.results import Results

NOTE, PACKED = "REBUILD.md", "packed"
_HERE = Path(__file__).parent
_ASKED_FOR = {"latex_files": "latex", "findings": "latex", "variables": "variables"}  # by rule


def pack(contents: Contents) -> bytes:
    solved = [job for job in contents.jobs if job.rule == "solve"]
    if not solved:
        cause = "its first rule asks for no study; add `rules.documents.input` to its input"
        raise InputError(cause, Place(Path("Snakefile")))
    for file in contents.sources:
        if file.parts[0] in (NOTE, PACKED):
            raise InputError("an archive needs this name for itself; rename it", Place(file))
    files = {file.as_posix(): _portable(file) for file in contents.sources}
    programs = (data for name, data in files.items() if name.endswith((".py", ".smk", "nakefile")))
    versions = pinned_versions(programs)
    files |= {f"{PACKED}/{file.as_posix()}": _portable(file) for file in contents.results}
    contents.check_current()

    own, files_of_own = wheel()
    pins = [f"{name}=={version}\n" for name, version in versions.items() if name != "chancework"]
    files[f"{PACKED}/{own}"] = files_of_own
    files[f"{PACKED}/requirements.txt"] = "".join([f"./{PACKED}/{own}\n", *pins]).encode()
    files[f"{PACKED}/compare.py"] = (_HERE / "compare.py").read_bytes()
    files[NOTE] = _note(contents, own).encode()
    manifest = {
        "format": FORMAT,
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
        "versions": versions,
        "seeds": {job.name: seeds for job in solved if (seeds := _seeds(Results(job.place)))},
        "results": [file.as_posix() for file in contents.results],
        "sha256": {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)},
    }
    files[f"{PACKED}/manifest.json"] = json.dumps(manifest, indent=1, ensure_ascii=False).encode()
    return zipped(files, [one.as_posix() for one in contents.sources if os.access(one, os.X_OK)])


def _portable(file: Path) -> bytes:
    """Its bytes. A path of this machine would fail elsewhere, and may tell who the author is."""
    data = file.read_bytes()
    for folder in (one for one in (Path.cwd(), Path.home()) if one.name):
        path = re.escape(os.fsencode(folder))
        if found := re.search(path + rb"(?<![\w.-]" + path + rb")(?![\w.-])", data):
            cause = f"it holds {folder}, a path of this machine; make it relative, or remove it"
            raise InputError(cause, Place(file, data.count(b"\n", 0, found.start()) + 1))
    return data


def _seeds(results: Results) -> list[str]:
    model, members = results.model, results.details["sweep"].values()
    holders = [one.get("rules", {}) for one in (model, *model["sweep"].values())]
    holders += [fact for facts in members for fact in facts.values()]
    seeds = [*(one.get("seed") for one in holders), *(one.seed for one in results.facts.values())]
    return sorted({str(seed) for seed in seeds if seed is not None})


def _note(contents: Contents, own: str) -> str:
    targets = sorted({_ASKED_FOR[job.rule] for job in contents.jobs if job.rule in _ASKED_FOR})
    return Template((_HERE / "note.md").read_text("utf-8").rstrip()).substitute(
        python=platform.python_version(),
        build="chancework run" + f"\nchancework run {' '.join(targets)}" * bool(targets),
        wheel=own,
        remarks="".join(f"\n{remark}\n" for remark in _remarks(contents)),
    )


def _remarks(contents: Contents) -> Iterator[str]:
    if baseline := contents.project.settings.baseline:
        yield (
            f"The report compares itself with the git revision `{baseline}`. No history is packed, "
            "so a rebuild\nwarns and leaves that comparison out. The facts do not depend on it."
        )
    if contents.variables:
        names = ", ".join(f"`{name}`" for name in contents.variables)
        yield f"A game reads these environment variables, whose values are not packed: {names}."
