"""The tables and figures with their captions, for `snakemake --report`."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from snakemake.io import report
from snakemake.ioflags import before_update

from chancework.common.files import MANIFEST, read_json
from chancework.pipeline.jobs import STATE, Job

_PARTS = {"figures": (".svg", "alt"), "tables": (".csv", "caption")}


def captioned(jobs: Iterable[Job]) -> Iterator[str]:
    """The files as they stand, so that none needs a job."""
    (folder := STATE.resolve() / "captions").mkdir(parents=True, exist_ok=True)
    captions = (folder / f"{number}.rst" for number in count())
    for job in (job for job in jobs if job.rule in ("solve", "audit")):
        category = f"Audit of {job.name}" if job.rule == "audit" else job.name
        for part, (suffix, key) in _PARTS.items():
            for name, entry in _manifest(job.place / part).items():
                # Snakemake reads a caption as a template, and then as reStructuredText.
                text = re.sub(r"([^\w\s]|_)", r"\\\1", " ".join(entry[key].split()))
                (caption := next(captions)).write_text(text, "utf-8")
                file = before_update(str(job.place / part / f"{name}{suffix}"))
                labels = {"Name": name, "Caption": re.sub("[{}]", "", entry[key])}
                yield report(file, str(caption), category, part.title(), labels)


def _manifest(folder: Path) -> dict[str, dict[str, str]]:
    return read_json(folder / MANIFEST) if (folder / MANIFEST).exists() else {}
