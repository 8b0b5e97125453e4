"""`chancework run`."""

from functools import partial
from pathlib import Path

import click

from chancework.common.resources import WORKFLOW
from chancework.pipeline.launch import build

_SHIPPED_PROFILES = WORKFLOW / "profiles"
_INTERRUPTED = 130  # as shells have it
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--directory", "-d", "root", type=_FOLDER, default=".", help="The project's folder.")
@click.option("--profile", help="A Snakemake profile. `slurm` and `cluster` ship with Chancework.")
@click.option("--watch", "watching", is_flag=True, help="Build again after each save.")
@click.option("--verbose", is_flag=True, help="Show Snakemake's log in place of the progress bar.")
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def run(
    root: Path, profile: str | None, watching: bool, verbose: bool, options: tuple[str, ...]
) -> None:
    """Build the project in this folder. Targets and further options go to Snakemake."""
    if profile:
        shipped = _SHIPPED_PROFILES / profile
        chosen = shipped if shipped.is_dir() and not Path(profile).exists() else profile
        options = (f"--profile={chosen}", *options)
    once = partial(build, root, ["--logger-chancework-full"] * verbose + list(options))
    try:
        if watching:
            from chancework.pipeline.watch import watch

            watch(root, once)
        elif not once():
            # Status 1 is kept for a claim that fails, which never fails a build.
            raise click.exceptions.Exit(2)
    except KeyboardInterrupt:
        raise click.exceptions.Exit(0 if watching else _INTERRUPTED) from None
