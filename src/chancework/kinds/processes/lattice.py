"""A grid of cells on a torus: how it is written, who neighbours whom, and how it is drawn."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from chancework.common.errors import InputError, Limit
from chancework.exhibits import drawing
from chancework.kinds.processes.common import Seeded
from chancework.markov.chain import Array
from chancework.reading.fields import Name, Whole, within

CELLS = Limit(1_000_000, "cells in a grid")
SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
DRAWN_SIDE = 300
_SEPARATOR = re.compile(r"[\s,]+")


def _split_rows(typed: Any) -> Any:
    rows = typed.strip().splitlines() if isinstance(typed, str) else typed
    if not isinstance(rows, list | tuple):
        raise InputError("expected a list of rows, such as [ABB, BBB]")
    return [_split_cells(row) if isinstance(row, str) else row for row in rows]


def _split_cells(row: str) -> list[str]:
    CELLS.check(len(row) // 20)
    words = [word for word in _SEPARATOR.split(unicodedata.normalize("NFC", row)) if word]
    return list(words[0]) if len(words) == 1 else words


def _rectangle(rows: tuple[tuple[str, ...], ...]) -> tuple[tuple[str, ...], ...]:
    if not any(rows):
        raise InputError("the grid has no cells")
    for number, row in enumerate(rows):
        if len(row) != len(rows[0]):
            cause = f"row {number + 1} has length {len(row)}, but the first row has {len(rows[0])}"
            raise InputError(cause, keys=[number])
    CELLS.check(len(rows) * len(rows[0]))
    return rows


def _split_size(typed: Any) -> Any:
    sides = re.split(r"[xX×]", typed) if isinstance(typed, str) else typed
    if not isinstance(sides, list | tuple) or len(sides) not in (1, 2):
        raise InputError("expected one side, or [ROWS, COLUMNS]")
    return sides[0], sides[-1]


def _few_cells(size: tuple[int, int]) -> tuple[int, int]:
    CELLS.check(size[0] * size[1])
    return size


Side = Annotated[Whole, within(1)]
Size = Annotated[tuple[Side, Side], BeforeValidator(_split_size), AfterValidator(_few_cells)]
Grid = Annotated[
    tuple[tuple[Name, ...], ...], BeforeValidator(_split_rows), AfterValidator(_rectangle)
]


class LatticeRules(Seeded):
    """A grid that is written out, or a `size` with the key that says how to fill it."""

    grid: Grid | None = Field(
        None,
        description="The rows of a torus. Each is a list, words, or one word with a letter a cell.",
    )
    size: Size | None = Field(
        None, description="In place of `grid`: the side of a square, or [ROWS, COLUMNS]."
    )

    @model_validator(mode="after")
    def _grid_or_size(self) -> Self:
        size, filling = self.alternatives[1]
        given = [key for key in (size, filling) if getattr(self, key) is not None]
        if self.grid and given:
            raise InputError(f"give 'grid' or {given[0]!r}, not both", keys=given[:1])
        if not self.grid and len(given) < 2:
            raise InputError(f"give a 'grid', or a 'size' and {filling!r}", keys=given)
        return self

    @property
    def shape(self) -> tuple[int, int]:
        return (len(self.grid), len(self.grid[0])) if self.grid else self.size  # type: ignore[return-value]


def neighbours(grid: Array, offsets: Sequence[tuple[int, int]] = SIDES) -> list[Array]:
    """For each offset, what every cell sees there. On a narrow torus some neighbours coincide."""
    rows, columns = grid.shape
    wide = np.concatenate([grid[:, -1:], grid, grid[:, :1]], axis=1)
    padded = np.concatenate([wide[-1:], wide, wide[:1]])
    return [padded[1 + down :, 1 + right :][:rows, :columns] for down, right in offsets]


def snapshot(grid: Array) -> list[str]:
    """A grid for the stored plot data, thinned to what a figure can show."""
    down, right = (1 + (side - 1) // DRAWN_SIDE for side in grid.shape)
    return [" ".join(map(str, row)) for row in grid[::down, ::right].tolist()]


def film_strip(
    grids: Mapping[str, Sequence[str]], colours: Sequence[Any]
) -> tuple[drawing.Figure, drawing.Axes]:
    """Titled snapshots in a row, with value V in `colours[V]`, above empty axes for a curve."""
    from matplotlib.colors import to_rgba_array

    figure, axes = drawing.canvas(3.1, len(grids), 2, height_ratios=[1.9, 1], squeeze=False)
    for panel, (title, rows) in zip(axes[0], grids.items(), strict=True):
        cells = np.array([row.split() for row in rows], int)
        panel.imshow(to_rgba_array(colours)[cells], aspect="auto")
        panel.set_box_aspect(np.clip(cells.shape[0] / cells.shape[1], 0.2, 5))
        panel.set(title=title, xticks=[], yticks=[])
        panel.spines[:].set(visible=True, color=drawing.GREY)
    below = axes[1, 0].get_gridspec()[1, :]
    for unused in axes[1]:
        unused.remove()
    return figure, figure.add_subplot(below)
