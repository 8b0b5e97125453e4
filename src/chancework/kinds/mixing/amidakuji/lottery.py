"""A lottery that is fair by construction, and its printable sheets."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from chancework.exhibits import drawing, fonts
from chancework.kinds.mixing.amidakuji import model

_FEWEST_DECOYS = 5  # rungs above the core, and again below it


@dataclass(frozen=True)
class Lottery:
    """`names` stand above the lines and `prizes` below them, from the left."""

    names: Sequence[str]
    rungs: Sequence[int]
    prizes: Sequence[str]

    @property
    def won(self) -> list[str]:
        """The prize of each name, found by following the ladder."""
        return [self.prizes[end - 1] for end in model.trace(len(self.names), self.rungs)]


def draw_lots(names: Sequence[str], prizes: Sequence[str], random: Random) -> Lottery:
    """The ladder's core is built for a uniform permutation, and stays uniform between decoys.

    The prizes are shuffled apart from it, so the ladder alone says nothing about who wins what.
    """
    lines = len(names)
    core = model.shortest(random.sample(range(lines), lines))
    rungs = [*_decoys(lines, random), *core, *_decoys(lines, random)]
    return Lottery(names, rungs, random.sample(prizes, lines))


def _decoys(lines: int, random: Random) -> list[int]:
    """Rungs in every gap, so that no line runs straight down and no part of the ladder is bare."""
    rungs: list[int] = []
    while len(rungs) < _FEWEST_DECOYS:
        rungs += random.sample(range(1, lines), lines - 1)
    return rungs


def printable(lottery: Lottery, settings: dict[str, Any], font: Path | None) -> bytes:
    """The PDF. `settings` has its title, paper and seed. Users' text goes in as data."""
    import typst

    lines = len(lottery.names)
    depths = model.spread(lines, lottery.rungs)
    content = settings | {
        "names": lottery.names,
        "prizes": lottery.prizes,
        "won": lottery.won,
        "rungs": list(zip(lottery.rungs, depths, strict=True)),
        "paths": model.paths(lines, lottery.rungs, depths),
        "colours": drawing.PALETTE[:7],
    }
    with tempfile.TemporaryDirectory() as folder:
        for number, path in enumerate(filter(None, [fonts.plain_font(), font])):
            shutil.copy(path, Path(folder) / f"{number}{path.suffix}")
        return typst.compile(
            str(Path(__file__).with_suffix(".typ")),
            font_paths=[folder],
            ignore_system_fonts=True,
            sys_inputs={"lottery": json.dumps(content)},
            format="pdf",
        )
