"""The tables and figures of a shuffle."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored, Table

_DRAWN_CARDS, _DRAWN_FAROS = 120, 12


def tables(stored: Stored[Any]) -> Iterator[Table]:
    if stored.rules.is_faro:
        return
    distances = stored.series("distance")
    bound = ", at least" * (not distances)
    heading = f"Distance from uniform{bound}"
    if rows := list((distances or stored.series("distance_at_least")).items()):
        caption = "The total variation distance from uniform after each number of shuffles."
        yield Table("distance", caption, ["Shuffles", heading], rows, digits=4)


def figures(stored: Stored[Any]) -> Iterator[Picture]:
    if stored.rules.is_faro:
        yield _paths(stored)
    elif stored.has("distance/1") or stored.has("distance_at_least/1"):
        yield _distance(stored)


def _paths(stored: Stored[Any]) -> Picture:
    from matplotlib import colormaps

    move = np.array(stored.data["move"])
    cards, order = len(move), int(stored["order"].value)  # type: ignore[arg-type]
    paths = [np.unique(np.linspace(0, cards - 1, _DRAWN_CARDS).round().astype(int))]
    for _ in range(order if order <= _DRAWN_FAROS else 8):
        paths.append(move[paths[-1]])
    figure, axes = drawing.canvas(2.7, width=drawing.WIDTH / 2)
    ends = {"marker": "_", "ms": 7, "mew": min(3, 140 / len(paths[0])), "markevery": [0, -1]}
    for path in np.transpose(paths):
        axes.plot(path + 1, color=colormaps["viridis"](0.92 * path[0] / cards), lw=0.45, **ends)
    axes.plot(np.transpose(paths)[0] + 1, "o-", color=drawing.RED, lw=1.6)
    axes.set(xlabel="Shuffles", ylabel="Position from the top")
    axes.set_title(stored.rules.method.replace("_", "-").capitalize())
    axes.set_yticks(np.unique(np.linspace(0, cards, 5).round().clip(1)))
    axes.locator_params(axis="x", integer=True)
    axes.invert_yaxis()
    return Picture("paths", "The position of each card after each perfect shuffle.", figure)


def _distance(stored: Stored[Any]) -> Picture:
    bounded = not stored.has("distance/1")
    series = stored.series("distance_at_least" if bounded else "distance")
    shuffles, distances = list(series), list(map(float, series.values()))
    figure, axes = drawing.canvas(2.5, width=drawing.WIDTH / 2)
    axes.axhline(0.5, color=drawing.GREY, lw=0.6, ls=":")
    if bounded:
        spans = {"color": drawing.ORANGE, "alpha": 0.45, "lw": 5, "label": "sloppy: in this range"}
        axes.vlines(shuffles, distances, 1, **spans)
        axes.plot(shuffles, distances, "_", color=drawing.RED, ms=7, mew=1.6)
    else:
        colour = drawing.RED if "riffle" in stored.data else drawing.BLUE
        axes.plot(shuffles, distances, "o-", color=colour, label=stored.rules.method)
    if riffle := stored.data.get("riffle", [])[: len(shuffles)]:
        axes.plot(range(1, len(riffle) + 1), riffle, "--", color=drawing.BLUE, label="riffle")
    figure.legend(loc="outside upper right", ncols=2)
    axes.set(xlabel="Shuffles", ylabel="Distance from uniform", ylim=(-0.03, 1.03))
    axes.locator_params(axis="x", integer=True)
    return Picture("distance", "The distance from uniform after each number of shuffles.", figure)
