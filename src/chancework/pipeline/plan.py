"""What the Snakefile asks of a project: its rules, which jobs are due, and running one."""

import logging
import os
import re
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import ClassVar

from snakemake.io import ancient
from snakemake.logging import logger as snakemake_log

from chancework.common.errors import InputError
from chancework.common.files import described
from chancework.pipeline import cleaning, lock
from chancework.pipeline.jobs import STATE, Job, Step, graph_of
from chancework.pipeline.stamps import Ledger, stamping
from chancework.pipeline.workers import shared_workers
from chancework.studies.project import Project

TIDIED = str(STATE / "tidied")
_PLANNED, _REMOTE_FAULTS = STATE / "planned", STATE / "faults"
# Snakemake hands wildcards to a cluster as text that it splits at commas and strips of quotes.
_FIT_FOR_A_WILDCARD = r"""[^/,"'\\$`](?:[^/,"\\$`]*[^/,"'\\$`])?"""
_DETOUR = re.compile(r"(?<![^/\s])[^/.\s]+/\.\./")
_FIRST = 10  # above the priority of any step
_log = logging.getLogger("chancework")


class FaultWasTold(Exception):
    """Fails a job whose message the user has had."""


def _is_news(record: logging.LogRecord) -> bool:
    return FaultWasTold.__name__ not in str(record.msg)


class Plan:
    """Only the process that `leads` decides what is due. A cluster's jobs are told what to do."""

    latest: "ClassVar[Plan | None]" = None
    wildcard_pattern = f"(?!audits/){_FIT_FOR_A_WILDCARD}"

    def __init__(self, steps: Sequence[Step], *, leads: bool) -> None:
        self._leads = leads
        self.done: list[Job] = []
        if leads:
            shared_workers(warm=True)
        with _refusing_bad_input():
            self.graph = graph_of(steps, Project())
            self.ledger = Ledger(self.graph)
            if leads:
                self._begin()
        self._jobs = {(job.step, job.name): job for job in self.graph}
        # A job whose name no wildcard can carry gets a rule of its own.
        odd = [job for job in self.graph if not re.fullmatch(_FIT_FOR_A_WILDCARD, job.name)]
        number = {name: n for n, name in enumerate(dict.fromkeys(j.name for j in odd), start=1)}
        self.rules: dict[str, tuple[Step, Job | None]] = {
            **{step.name: (step, None) for step in steps},
            **{f"{job.step.name}_{number[job.name]}": (job.step, job) for job in odd},
        }
        snakemake_log.addFilter(_is_news)
        Plan.latest = self

    def _begin(self) -> None:
        lock.hold(STATE.resolve())
        # Snakemake will not copy a folder for update() over the copy that a killed build left.
        for left_over in (_REMOTE_FAULTS, STATE.parent / "backups"):
            shutil.rmtree(left_over, ignore_errors=True)
        Path(TIDIED).unlink(missing_ok=True)
        _PLANNED.write_text(secrets.token_hex())  # new in its date and in its checksum
        now = _PLANNED.stat().st_mtime
        for job in self.graph:
            if not self.ledger.is_current(job):
                _date_before(job, now)

    def outputs(self, step: str) -> list[str]:
        return [str(one) for job in self.graph if job.step.name == step for one in job.outputs]

    def usual_targets(self) -> list[str]:
        """The documents, and the LaTeX files of the studies that have had them."""
        latex = [folder for folder in self.outputs("latex_files") if Path(folder).exists()]
        return [*self.outputs("report"), *self.outputs("paper"), *latex]

    def patterns(self, rule: str) -> list[str]:
        step, job = self.rules[rule]
        return [job.filled(pattern) if job else pattern for pattern in step.makes]

    def _job(self, rule: str, wildcards: Sequence[str]) -> Job | None:
        step, job = self.rules[rule]
        return job or self._jobs.get((step, wildcards[0]))

    def inputs(self, rule: str, wildcards: Sequence[str]) -> list[str]:
        """A job that is due has an input newer than its results. Any other has none that counts."""
        if (job := self._job(rule, wildcards)) is None:
            return [_absent_source(self.rules[rule][0], wildcards[0])]
        files = [str(one) for needed in self.graph[job] for one in needed.outputs]
        files = [*(files or [str(job.file)]), str(_PLANNED)]
        due = not self._leads or not self.ledger.is_current(job)
        return files if due else [ancient(file) for file in files]

    def priority(self, rule: str, wildcards: Sequence[str]) -> int:
        """A game in Python goes first, as nothing tells how long it will take."""
        job = self._job(rule, wildcards)
        is_program = self._leads and job and self.ledger.sources(job).hold_a_program
        return self.rules[rule][0].priority + _FIRST * bool(is_program)

    def run(self, rule: str, wildcards: Sequence[str]) -> None:
        job = self._job(rule, wildcards)
        assert job is not None
        try:
            with cleaning.dropping_leftovers(job), stamping(job, self.graph[job]) as found:
                sources, stamp = found
                workers = shared_workers(warm=self._leads)
                done = workers.run(job.step.script, job.arguments, alone=sources.hold_a_program)
                if done.fault:
                    about = "" if done.foreseen else f"{job.file or job.outputs[0]}: {rule}: "
                    raise InputError(about + done.fault)
                stamp.warnings = list(done.warnings)
        except (InputError, OSError) as error:
            self._tell(job, _message(error))
            raise FaultWasTold from None
        self.done.append(job)
        for warning in done.warnings:
            _log.warning(f"warning: {warning}")

    def _tell(self, job: Job, message: str) -> None:
        _log.error(message)
        if not self._leads:
            with suppress(OSError):
                _REMOTE_FAULTS.mkdir(exist_ok=True)
                (_REMOTE_FAULTS / str(job)).write_text(message, encoding="utf-8")

    def tell_remote_faults(self) -> None:
        """What went wrong on a cluster's nodes would else stay in their logs."""
        files = sorted(_REMOTE_FAULTS.glob("*")) if self._leads else []
        for message in dict.fromkeys(file.read_text("utf-8") for file in files):
            _log.error(message)

    def is_untidy(self) -> bool:
        return self._leads and bool(cleaning.orphans(self.graph))

    def tidy(self) -> None:
        cleaning.remove_orphans(self.graph)


def _date_before(job: Job, moment: float) -> None:
    """A result that a coarse or skewed clock dated later than the plan would pass as new."""
    for output in job.outputs:
        for path in filter(Path.exists, (output, output / ".snakemake_timestamp")):
            if path.stat().st_mtime >= moment:
                os.utime(path, (moment - 2, moment - 2))


def _absent_source(step: Step, name: str) -> str:
    """The file that Snakemake names as missing, when a target asks for a job that is none."""
    folders = {"study": "config/studies", "claims": "config/claims"}
    return f"{folders[step.each]}/{name}.yaml" if step.each in folders else "report/paper.typ"


def _message(error: InputError | OSError) -> str:
    message = described(error) if isinstance(error, OSError) else str(error)
    # An audit meets the fault of its study by way of ../studies, and must word it alike.
    while (shorter := _DETOUR.sub("", message)) != message:
        message = shorter
    return f"error: {message}"


@contextmanager
def _refusing_bad_input() -> Iterator[None]:
    """End with the message and status 2, past Snakemake's own tracebacks."""
    try:
        yield
    except (InputError, OSError) as error:
        _log.error(_message(error))
        raise SystemExit(2) from None
