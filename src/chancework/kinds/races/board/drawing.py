"""The strokes of a dice board: squares, their numbers, ladders and chutes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from chancework.exhibits import drawing
from chancework.kinds.races.board.grid import Grid
from chancework.kinds.races.board.rules import BoardRules
from chancework.markov.chain import Array

DRAWN_SQUARES = 400
LADDER, CHUTE = drawing.BLUE, drawing.RED
BORDER = 0.03  # around the squares, so that no edge is cut
NUMBER_AT, DIGIT = (-0.44, 0.25), 0.636  # from a square's centre; a digit's width in font sizes


def draw_board(
    axes: drawing.Axes, rules: BoardRules, colours: Mapping[int, Any], grid: Grid | None = None
) -> None:
    """The board as a map of values: its squares have these colours, and its jumps are faint."""
    from matplotlib.collections import PolyCollection
    from matplotlib.colors import to_rgb

    grid = grid or Grid.of(rules)
    fills = [colours.get(square, "white") for square in grid.squares]
    draw_squares(axes, grid, fills, "white")
    for jump in sorted(rules.jumps.items(), key=lambda jump: jump[1] > jump[0]):
        ends = np.array([grid.centre(square) for square in jump])
        axes.plot(*ends.T, c=drawing.GREY, lw=0.6, zorder=1.2)
    # Each number lies on a patch of its square's colour, so that no line runs through it.
    size, patch = 0.27, np.array([(0, -0.1), (DIGIT, -0.1), (DIGIT, 0.85), (0, 0.85)])
    patches = [
        grid.centre(square) + NUMBER_AT + size * patch * (len(str(square)), 1)
        for square in grid.squares
    ]
    axes.add_collection(PolyCollection(patches, facecolors=fills, linewidths=0, zorder=1.5))
    inks = [drawing.INK if sum(to_rgb(fill)) > 1.5 else "white" for fill in fills]
    draw_numbers(axes, grid, inks, size)


def draw_squares(axes: drawing.Axes, grid: Grid, fills: Sequence[Any], edge: str) -> None:
    """The squares, in axes that are fitted to them."""
    from matplotlib.collections import PolyCollection

    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    outlines = [grid.centre(square) + corners for square in grid.squares]
    axes.add_collection(PolyCollection(outlines, facecolors=fills, edgecolors=edge, linewidths=0.5))
    (left, bottom), (right, top) = grid.corners
    axes.set(xlim=(left - BORDER, right + BORDER), ylim=(bottom - BORDER, top + BORDER))
    axes.set_aspect("equal")
    axes.set_axis_off()


def draw_numbers(
    axes: drawing.Axes, grid: Grid, inks: Sequence[str], size: float, stroke: float = 0
) -> None:
    """Square numbers as ten digit outlines, each placed often: far quicker than one text each."""
    from matplotlib.collections import PathCollection
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D, AffineDeltaTransform

    scale = Affine2D().scale(size) + AffineDeltaTransform(axes.transData)  # type: ignore[arg-type]
    for digit in "0123456789":
        marks = [
            (grid.centre(square) + NUMBER_AT + (DIGIT * size * place, 0), ink)
            for square, ink in zip(grid.squares, inks, strict=True)
            for place, written in enumerate(str(square))
            if written == digit
        ]
        if marks:
            spots, colours = zip(*marks, strict=True)
            glyphs = PathCollection(
                [TextPath((0, 0), digit, size=1)], offsets=spots, offset_transform=axes.transData,
                facecolors=colours, edgecolors=colours, linewidths=stroke, zorder=5,
            )  # fmt: skip
            glyphs.set_transform(scale)
            axes.add_collection(glyphs, autolim=False)


def draw_jump(
    axes: drawing.Axes,
    path: Array,
    up: bool,
    unit: float,
    colour: str | None = None,
    dot: float = 0.26,
) -> None:
    """A ladder or a chute, from a dot on its start. `unit` is the side of a square in points."""
    colour = colour or (LADDER if up else CHUTE)
    run = np.concatenate([[0], np.hypot(*np.diff(path, axis=0).T).cumsum()])

    def at(lengths: Any) -> Array:
        return np.column_stack([np.interp(lengths, run, part) for part in path.T])

    def line(points: Array, width: float, ink: str, cap: str = "round") -> None:
        axes.plot(*points.T, lw=unit * width, c=ink, solid_capstyle=cap, zorder=2, clip_on=False)

    def beside(lengths: Array) -> Array:
        """For each length along the path: the two rails there, and a gap."""
        along = at(lengths + 0.05) - at(lengths - 0.05)
        across = 0.1 * along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
        return np.stack([at(lengths) + side * across for side in (-1, 1, np.nan)], axis=1)

    # Each lies on a white band, so that one plainly passes over another.
    if up:
        line(path, 0.28, "white", "butt")
        for rail in (0, 1):
            line(beside(run)[:, rail], 0.04, colour)
        rungs = np.linspace(0.2, run[-1] - 0.1, max(2, round(run[-1] / 0.24)))
        line(beside(rungs).reshape(-1, 2), 0.028, colour)
    else:
        body = at(np.linspace(0, run[-1] - 0.2, len(path)))
        for width, ink in ((0.18, "white"), (0.13, colour), (0.05, "#FAD9BF")):
            line(body, width, ink)
        along = (path[-1] - body[-1]) / np.hypot(*(path[-1] - body[-1]))
        wings = [body[-1] - 0.04 * along + side * along[::-1] * (-1, 1) for side in (-0.16, 0.16)]
        tip = np.array([path[-1] + 0.06 * along, *wings])
        axes.fill(*tip.T, fc=colour, ec="white", lw=unit * 0.015, zorder=3)
    axes.plot(*path[0], "o", ms=unit * dot, color=colour, mec="white", mew=unit * 0.02, zorder=4)
