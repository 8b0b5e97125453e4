"""`chancework print`."""

import warnings
from pathlib import Path

import click

from chancework.common.errors import InputError, InputWarning, Place
from chancework.common.files import atomically, check_output
from chancework.exhibits import drawing, fonts
from chancework.kinds import KINDS, game_class
from chancework.kinds.kind import Game
from chancework.studies.study import load_with

_PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0), "a3": (841.89, 1190.55)}
_PAPER = click.Choice(list(_PAPERS), case_sensitive=False)


@click.command()
@click.argument("study", type=click.Path(path_type=Path))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--paper", type=_PAPER, default="a4", show_default=True, help="The paper size.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Try a change.")
@click.option("--force", is_flag=True, help="Replace the PDF if it exists.")
def print(study: Path, file: Path, paper: str, settings: tuple[str, ...], force: bool) -> None:
    """Make a page to play a study's board on.

    FILE is a PDF of one page, with the title, the board and its rules in plain words.
    """
    if file.suffix.lower() != ".pdf":
        raise InputError("the page is a PDF, so its name must end in .pdf", Place(file))
    loaded = load_with(study, settings)
    check_output(file, loaded.inputs(), force=force)
    try:
        page = loaded.game.page(loaded.title, _PAPERS[paper])
    except InputError as error:
        raise error.at(Place(study)) from None
    if page is None:
        kinds = " and ".join(kind for kind in KINDS if game_class(kind).page is not Game.page)
        cause = f"the kind {loaded.kind} has no page to play on; the kinds with one are {kinds}"
        raise InputError(cause, Place(study))
    written = "".join(text.get_text() for axes in page.axes for text in axes.texts)
    if clause := fonts.lacking(written, fonts.glyphs(fonts.plain_font())):
        warnings.warn(InputWarning(f"{clause}; the PDF shows a box", Place(study)), stacklevel=1)
    with atomically(file) as draft, drawing.style(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        page.savefig(draft, format="pdf", metadata={"Title": loaded.title, "CreationDate": None})
    way = "landscape" if page.get_figwidth() > page.get_figheight() else "portrait"
    click.echo(f"wrote {file}: one page, {paper.capitalize()}, {way}", err=True)
