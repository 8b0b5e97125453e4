"""`chancework export`."""

from collections.abc import Iterable
from pathlib import Path

import click

from chancework.common.errors import InputError, Place
from chancework.common.files import atomically
from chancework.markov.export import EXPORTED_MOVES, FORMATS, Export
from chancework.studies.study import load_with


@click.command()
@click.argument("study", type=click.Path(path_type=Path))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Try a change.")
def export(study: Path, file: Path, settings: tuple[str, ...]) -> None:
    """Write a study's Markov chain for another tool.

    The suffix of FILE names the format: .csv (an edge list), .mtx (Matrix Market), .dot or .gv
    (Graphviz), .pm or .prism (a PRISM model, which Storm reads too). A game with choices gives
    its whole decision process for PRISM, and the chain of best play in the other formats.
    """
    if (lines := FORMATS.get(file.suffix.lower())) is None:
        cause = f"the suffix names the format, and must be one of {', '.join(FORMATS)}"
        raise InputError(cause, Place(file))
    loaded = load_with(study, settings)
    try:
        if lines is FORMATS[".pm"] and (process := loaded.game.prism()):
            _write(file, process)
            return click.echo(f"{file}: the decision process, with every option", err=True)
        chain = loaded.game.chain
        EXPORTED_MOVES.check(len(chain.indices))
        start, targets = loaded.game.start_and_targets()
    except InputError as error:
        raise error.at(Place(study)) from None
    exported = Export(loaded.title, chain, {s: p for s, p in start.items() if p}, targets)
    _write(file, lines(exported))
    return click.echo(
        f"{file}: {len(chain):,} states, {len(chain.indices):,} transitions", err=True
    )


def _write(file: Path, lines: Iterable[str]) -> None:
    with atomically(file) as draft, draft.open("w", encoding="utf-8", newline="") as output:
        output.writelines(f"{line}\n" for line in lines)
