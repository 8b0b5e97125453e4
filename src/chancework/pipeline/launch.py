"""One build, by Snakemake in this process, so that the workers can last from one to the next."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module

from chancework.common.resources import WORKFLOW
from chancework.pipeline.display import Display
from chancework.pipeline.workers import shared_workers

# As in profiles/default, which Snakemake passes over for a default profile of the project's own.
ALWAYS = (
    "--scheduler=greedy",
    "--force-use-threads",
    "--keep-going",
    "--keep-incomplete",
    "--rerun-incomplete",
    "--nolock",
)


def build(options: Sequence[str], *, verbose: bool) -> bool:
    """Whether it succeeded. The options are Snakemake's."""
    shared_workers(warm=True)  # their libraries load while Snakemake does
    _load_snakemake()
    from chancework.pipeline import summary
    from chancework.pipeline.plan import Plan
    from chancework.pipeline.stamps import Ledger

    Plan.latest, display = None, Display(verbose=verbose)
    with display.following(), _passing_on_interrupts():
        succeeded, dry_run = _snakemake(options)
    if not succeeded:
        display.explain_failure()
    elif dry_run or not display.began or (plan := Plan.latest) is None:
        display.show_log()
    else:
        ledger = Ledger(plan.graph) if display.jobs_done else plan.ledger
        lines = list(summary.messages(plan.graph, ledger))
        if not all(map(ledger.is_current, plan.done)):
            lines.append("warning: files changed during the build; run it again")
        for line in lines:
            print(line, file=sys.stderr, flush=True)
        for line in summary.documents(plan.graph, ledger):
            print(line, flush=True)
    return succeeded


@cache
def _load_snakemake() -> None:
    """Out of the garbage collector's sight, which saves half a second in loading and at exit."""
    gc.disable()
    import_module("snakemake.cli")
    gc.freeze()
    gc.enable()


def _snakemake(options: Sequence[str]) -> tuple[bool, bool]:
    """Whether it succeeded, and whether it was a dry run."""
    from snakemake.cli import args_to_api, parse_args
    from snakemake.exceptions import print_exception

    try:
        parser, args = parse_args([f"--snakefile={WORKFLOW / 'Snakefile'}", *ALWAYS, *options])
        if args.cores is None and args.jobs is None:
            args.cores = _usable_cores()
        return args_to_api(args, parser), args.dryrun
    except SystemExit as end:
        return not end.code, False
    except Exception as error:
        print_exception(error)
        return False, False


def _usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def _passing_on_interrupts() -> Iterator[None]:
    """Snakemake turns Ctrl-C into a failure, which a watch would outlive."""
    interrupts = []

    def interrupt(number: int, _frame: object) -> None:
        interrupts.append(number)
        logging.disable(logging.ERROR)  # jobs that die of it have no fault to tell
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if interrupts:
        raise KeyboardInterrupt
