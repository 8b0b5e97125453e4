"""`chancework archive`."""

from pathlib import Path

import click

from chancework.archive.contents import Contents
from chancework.archive.pack import NOTE, pack
from chancework.common.errors import InputError, Place, listed
from chancework.common.files import atomically, check_output
from chancework.pipeline.launch import build


@click.command()
@click.argument("file", metavar="FILE.zip", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE.zip if it holds something else.")
def archive(file: Path, force: bool) -> None:
    """Pack the project in this folder for a referee.

    It is built first. The archive holds its sources, its results, the exact versions with
    Chancework itself, and a note on how to rebuild and compare.
    """
    if file.suffix.lower() != ".zip":
        raise InputError("the name of an archive ends in .zip", Place(file))
    if not build(Path(), []):
        raise InputError("the build failed, so nothing was packed")
    contents = Contents()
    packed = pack(contents)
    with atomically(file) as draft:
        draft.write_bytes(packed)
        check_output(file, [*contents.sources, *contents.results], force=force, draft=draft)
    if left_out := [path for path in contents.left_out() if not path.samefile(file)]:
        cause = "the first rule of the Snakefile does not ask for them, so they may be stale"
        click.echo(f"warning: results are left out, as {cause}: {listed(left_out)}", err=True)
    if contents.variables:
        cause = "a game reads environment variables, whose values are not packed"
        click.echo(f"warning: {cause}: {listed(contents.variables)}", err=True)
    counts = f"{len(contents.sources):,} sources and {len(contents.results):,} results"
    click.echo(f"{file}: {counts}; its {NOTE} tells a referee what to do", err=True)
