"""`chancework draw`."""

import os
from collections import Counter
from pathlib import Path
from random import Random, SystemRandom

import click

from chancework.common.errors import InputError, Place, quoted
from chancework.common.files import atomically, check_output
from chancework.exhibits import fonts
from chancework.exhibits.style import counted
from chancework.kinds.mixing.amidakuji import entries
from chancework.kinds.mixing.amidakuji.lottery import draw_lots, printable

_LIST = "A list with commas, or a file with one on each line. May be repeated."
_PAPERS = click.Choice(["a4", "letter"], case_sensitive=False)
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(epilog='Example: chancework draw --names "Ada, Bo, Cy" --prizes "cook, wash, rest"')
@click.argument("sheet", required=False, type=_FILE)
@click.option("--names", multiple=True, metavar="LIST|FILE", help=_LIST)
@click.option("--prizes", multiple=True, metavar="LIST|FILE", help=_LIST)
@click.option("--fill", metavar="PRIZE", help="What the rest get, if prizes are fewer than names.")
@click.option("-o", "--output", type=_FILE, default="draw.pdf", show_default=True, help="The PDF.")
@click.option("--force", is_flag=True, help="Replace the PDF if it exists.")
@click.option("--title", default="Ladder lottery", help="The heading of the sheets.")
@click.option("--paper", type=_PAPERS, default="a4", show_default=True, help="The paper size.")
@click.option("--font", type=_FILE, help="A font file, for letters that the built-in font lacks.")
@click.option("--seed", type=click.IntRange(0), help="Make a draw that can be repeated.")
@click.option("--reveal", is_flag=True, help="Also print each name and its prize, a tab between.")
def draw(
    sheet: Path | None,
    names: tuple[str, ...],
    prizes: tuple[str, ...],
    fill: str | None,
    output: Path,
    force: bool,
    title: str,
    paper: str,
    font: Path | None,
    seed: int | None,
    reveal: bool,
) -> None:
    """Make a fair ladder lottery to print.

    The first page has the ladder, with the results hidden, and the second shows them. Give --names
    and --prizes, or SHEET: a CSV file with a column of each.
    """
    players, stakes = _entries(sheet, names, prizes, entries.tidied(fill or ""))
    title = entries.tidied(title) or "Ladder lottery"
    if output.suffix.lower() != ".pdf":
        raise InputError("the lottery is a PDF, so its name must end in .pdf", Place(output))
    lists = (Path(one) for one in (*names, *prizes) if os.path.isfile(one))  # noqa: PTH113
    check_output(output, [*lists, *filter(None, (sheet, font))], force=force)
    _warn_of_boxes("".join([title, *players, *stakes]), font)
    for name in (name for name, times in Counter(players).items() if times > 1):
        click.echo(f"warning: {quoted(name)} is on more than one line", err=True)
    lottery = draw_lots(players, stakes, SystemRandom() if seed is None else Random(seed))
    settings = {"title": title, "paper": paper, "seed": None if seed is None else str(seed)}
    with atomically(output) as draft:
        draft.write_bytes(printable(lottery, settings, font))
    drawn = f"{len(players)} names, from {quoted(players[0])} to {quoted(players[-1])}"
    click.echo(f"wrote {output} for {drawn}; print it one-sided, and hide all but page 1", err=True)
    for name, prize in zip(players, lottery.won, strict=True) if reveal else ():
        click.echo(f"{name}\t{prize}")


def _warn_of_boxes(text: str, font: Path | None) -> None:
    printed = fonts.glyphs(fonts.plain_font())
    if font:
        try:
            printed |= fonts.glyphs(font)
        except ValueError as error:
            raise InputError(str(error), Place(font)) from None
    if clause := fonts.lacking(text, printed):
        advice = "the PDF may show a box, unless --font names a font that has it"
        click.echo(f"warning: {clause}; {advice}", err=True)


def _entries(
    sheet: Path | None, names: tuple[str, ...], prizes: tuple[str, ...], fill: str
) -> tuple[list[str], list[str]]:
    if not (bool(sheet) != bool(names) == bool(prizes)):
        raise InputError("give both --names and --prizes, or else a CSV file with a column of each")
    if sheet:
        players, stakes = entries.read_sheet(sheet)
    else:
        players = entries.read_list(names, entries.NAME_WORDS)
        stakes = entries.read_list(prizes, entries.PRIZE_WORDS)
    place = Place(sheet) if sheet else None
    if len(players) < 2:
        advice = "" if sheet else "; put commas between them, or name a file"
        raise InputError(f"a draw needs at least 2 names, and found {len(players)}{advice}", place)
    if fill and stakes:
        stakes += [fill] * (len(players) - len(stakes))
    if len(stakes) != len(players):
        counts = f"{len(players)} names but {counted(len(stakes), 'prize')}"
        advice = "; --fill says what the rest get" * (0 < len(stakes) < len(players))
        raise InputError(f"there are {counts}, and the numbers must be equal{advice}", place)
    return players, stakes
