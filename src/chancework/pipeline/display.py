"""Snakemake's log as a person would read it: a progress bar, each fault once, and a summary."""

import logging
import os
import sys
from collections import Counter
from collections.abc import Collection
from contextlib import chdir, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from chancework.pipeline import summary
from chancework.pipeline.faults import FAULT, JobFault
from chancework.pipeline.jobs import Job

if TYPE_CHECKING:
    from rich.progress import Progress

_LISTED_FAULTS = 10
_NO_TARGET = (
    "No study was asked for. Snakemake builds the first rule of the project's own Snakefile, so "
    "begin with `rule all: input: rules.documents.input`, or name the target `documents`."
)
_NOISE = (
    "Assuming unrestricted shared filesystem",
    JobFault.__name__,
    "Restored previous version",
    "Cannot restore",
    "Exiting because a job execution failed",
    "At least one job did not complete",
)


class Display:
    """With `full`, and in any call that builds nothing, the whole log is shown."""

    def __init__(self, *, full: bool, dry_run: bool) -> None:
        self._full, self._dry_run = full, dry_run
        self._origin = self._root = Path.cwd()
        self._asked: Collection[Job] = ()
        self._building = self._failed = False
        self._moved = ""
        self._told: set[str] = set()
        self._faults = self._jobs_left = 0
        self._ran: Counter[str] = Counter()
        self._bar: Progress | None = None

    def show(self, record: logging.LogRecord, text: str) -> None:
        """`text` is the record as Snakemake would print it."""
        fields = vars(record)
        self._failed |= record.levelno >= logging.ERROR
        self._follow(fields)
        if "asked" in fields or any(words in text for words in _NOISE):
            return
        if "moved" in fields:
            self._moved = text
            return
        faults = self._faults_in(fields["log"]) if fields.get("event") == "job_error" else []
        for fault in [text] if text.startswith(FAULT) else faults:
            self._faults += fault not in self._told
            if self._full or self._faults <= _LISTED_FAULTS:
                self._print_once(fault)
            self._told.add(fault)
        if text.startswith(FAULT):
            return
        if self._full or not self._building:
            self._print(text)
        elif record.levelno >= logging.WARNING and not faults and not _is_of_group(fields):
            self._print_once(text)

    def _follow(self, fields: dict) -> None:
        if "asked" in fields:
            self._root = Path(os.path.relpath(fields["root"], self._origin))
            self._asked = fields["asked"]
        match fields.get("event"):
            case "workflow_started":
                self._building = not self._dry_run
            case "run_info" if self._building:
                self._bar = _bar() if sys.stderr.isatty() and not self._full else None
                self._jobs_left = fields["stats"]["total"]
                self._move_bar(total=self._jobs_left)
            case "job_info":
                self._ran[fields["rule_name"]] += bool(fields["output"])
                self._move_bar(doing=" ".join([fields["rule_name"], *fields["wildcards"].values()]))
            case "progress":
                self._jobs_left = fields["total"] - fields["done"]
                self._move_bar(completed=fields["done"], total=fields["total"])

    def _faults_in(self, logs: list[str]) -> list[str]:
        for log in logs:
            with suppress(OSError):
                text = (self._origin / self._root / log).read_text("utf-8", "replace")
                _, found, fault = text.rpartition(f"\n{FAULT}")
                return [FAULT + fault.rstrip()] if found else []
        return []

    def _move_bar(self, **news: object) -> None:
        if self._bar:
            self._bar.start()
            self._bar.update(self._bar.task_ids[0], **news)  # type: ignore[arg-type]

    def _print_once(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self._print(text)

    def _print(self, text: str) -> None:
        if self._bar:
            self._bar.console.out(text, highlight=False)
        else:
            print(text, file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        was_building, self._building, self._bar = self._building, False, None
        if not was_building:
            return
        if not self._full and (more := self._faults - _LISTED_FAULTS) > 0:
            self._print(f"and {more:,} more, which are in {self._root / 'logs'}/")
        if self._moved:
            self._print(self._moved)
        if not self._failed and not self._jobs_left:
            ran = ", ".join(f"{rule} {count:,}" for rule, count in (+self._ran).items())
            self._print(f"Jobs run: {ran}." if ran else "Nothing to be done.")
            with chdir(self._origin):  # which --directory has left
                for line in summary.messages(self._root, self._asked):
                    self._print(line)
            if not ran and not self._asked:
                self._print(_NO_TARGET)
            for path in summary.documents(self._root, self._asked):
                print(path, flush=True)


def _is_of_group(fields: dict) -> bool:
    """A group that fails on a cluster is followed by an error for each of its jobs, run or not."""
    return fields.get("event") == "group_error" or bool(fields.get("indent"))


def _bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
    from rich.table import Column

    doing = Column(no_wrap=True, overflow="ellipsis", ratio=1)
    bar = Progress(
        BarColumn(30),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[doing]}", markup=False, table_column=doing),
        console=Console(file=sys.stderr),
        transient=True,
        expand=True,
        redirect_stdout=False,
        redirect_stderr=False,
        refresh_per_second=5,
    )
    bar.add_task("", total=None, doing="")
    return bar
