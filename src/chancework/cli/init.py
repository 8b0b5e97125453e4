"""`chancework init`."""

import shutil
from pathlib import Path

import click

from chancework.common.errors import InputError
from chancework.common.files import files_under
from chancework.common.resources import PACKAGE, WORKFLOW


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--examples", is_flag=True, help="Add every study and claims file that ships.")
def init(folder: Path, examples: bool) -> None:
    """Start a project: one board, one game in Python, one claims file and a paper of your own."""
    files = _files(PACKAGE / "starter", folder)
    files |= _files(WORKFLOW / "profiles" / "default", folder / "profiles" / "default")
    if examples:
        files |= _files(WORKFLOW / "config", folder / "config")
    if taken := [target for target in files if target.exists()]:
        raise InputError(f"{taken[0]} exists already, so nothing was written")
    for target, source in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    if not (ignored := folder / ".gitignore").exists():
        ignored.write_text("/results/\n/logs/\n.snakemake/\n")
    click.echo(f"Started a project in {folder}. Go there and type `chancework run`.", err=True)


def _files(source: Path, target: Path) -> dict[Path, Path]:
    return {target / path.relative_to(source): path for path in files_under(source)}
