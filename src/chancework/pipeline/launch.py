"""One build, by Snakemake in this process, so that the workers can last from one to the next."""

import gc
import io
import logging
import signal
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from chancework.common.resources import SNAKEFILE, WORKFLOW
from chancework.pipeline import lock
from chancework.pipeline.workers import shared_workers, usable_cores

OWN_SNAKEFILES = ("Snakefile", "snakefile", "workflow/Snakefile", "workflow/snakefile")
_USUAL_RATE = 100  # jobs a second


def build(root: Path, options: Sequence[str]) -> bool:
    """Whether it succeeded. The options are Snakemake's."""
    shared_workers(warm=True)  # their libraries load while Snakemake does
    _load_snakemake()
    snakefile = next((root / one for one in OWN_SNAKEFILES if (root / one).is_file()), SNAKEFILE)
    try:
        with _passing_on_termination(), _passing_on_interrupts():
            return _snakemake([f"--snakefile={snakefile}", f"--directory={root}"], options)
    finally:
        lock.hold.cache_clear()


@cache
def _load_snakemake() -> None:
    """Out of the garbage collector's sight, which saves half a second in loading and at exit."""
    gc.disable()
    import_module("snakemake.cli")
    gc.freeze()
    gc.enable()


def _default_options() -> list[str]:
    """Those of profiles/default, which a project may lack or have replaced."""
    import yaml

    profile = yaml.safe_load((WORKFLOW / "profiles/default/config.yaml").read_bytes())
    del profile["max-jobs-per-timespan"]  # it would override that of a cluster's profile
    return [f"--{key}" if value is True else f"--{key}={value}" for key, value in profile.items()]


def _snakemake(places: Sequence[str], options: Sequence[str]) -> bool:
    from snakemake.cli import args_to_api, parse_args
    from snakemake.exceptions import print_exception

    said = io.StringIO()  # the profiles in use, or a page of usage before the fault
    try:
        with redirect_stderr(said):
            parser, args = parse_args([*_default_options(), *places, *options])
        said.truncate(0)
        if args.cores is None and args.jobs is None:
            args.cores = usable_cores()
        limit = args.max_jobs_per_timespan
        if args.executor in (None, "local") and limit.max_jobs >= _USUAL_RATE * limit.timespan:
            args.max_jobs_per_timespan = None  # see profiles/default; a lower limit is the user's
        return args_to_api(args, parser)
    except SystemExit as end:
        sys.stderr.writelines(said.getvalue().splitlines(keepends=True)[-1:])
        return not end.code
    except Exception as error:
        print_exception(error)
        return False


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


@contextmanager
def _passing_on_termination() -> Iterator[None]:
    """Snakemake takes SIGTERM to end one build, and leaves its handler in place."""
    heard, told = socket.socketpair()
    heard.setblocking(False)
    told.setblocking(False)
    handler, wakeup = signal.getsignal(signal.SIGTERM), signal.set_wakeup_fd(told.fileno())
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, handler)
        signal.set_wakeup_fd(wakeup)
        with heard, told, suppress(BlockingIOError):
            if signal.SIGTERM in heard.recv(1024):
                signal.raise_signal(signal.SIGTERM)
