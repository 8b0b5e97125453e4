"""The figures of any chain: its moves, its length, its approach to the limit, its parameters."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from chancework.exhibits import drawing
from chancework.exhibits.diagram import DIAGRAM_STATES, chance_labels, is_small, state_diagram
from chancework.exhibits.exhibit import Picture, Stored
from chancework.markov.chain import Chain

_MAP_CELLS = 300
_ROUNDING = 1e-13  # a distance in floating point says nothing below this


def figures(stored: Stored[Any]) -> Iterator[Picture]:
    """The diagram, the heat map, the length, the approach to the limit, a plot a parameter."""
    chain = stored.load_chain()
    yield from _graph(stored, chain)
    if not is_small(chain):
        yield _heat_map(chain)
    if "length" in stored.data:
        yield _length(stored)
    if "approach" in stored.data:
        yield _approach(stored.data["approach"])
    for number, curves in enumerate(stored.data.get("parameters", ()), 1):
        yield _over_parameter(stored, curves, number)


def _graph(stored: Stored[Any], chain: Chain) -> Iterator[Picture]:
    trip = []
    if "hamiltonian_cycle" in stored.show.facts and stored.has("hamiltonian_cycle"):
        trip = [chain.index[name] for name in stored["hamiltonian_cycle"].value]  # type: ignore[union-attr]
    start, stressed = stored.data["start"], list(pairwise(trip + trip[:1]))
    typed = {(state, to): text for state, to, text in stored.data.get("typed", ())}
    marked = start[0] if len(start) == 1 else None
    if figure := state_diagram(chain, marked, stored.data["targets"], stressed, typed):
        caption = "The states, with an arrow and its probability for each move."
        yield Picture("graph", caption, figure)


def _heat_map(chain: Chain) -> Picture:
    chances = np.maximum(chain.probabilities, _ROUNDING)
    marks, label, extent = drawing.binned(
        len(chain), chain.sources, chain.indices, chances, _MAP_CELLS
    )
    labels = chance_labels(chain) if len(chain) <= DIAGRAM_STATES else {}
    cell = max((drawing.text_width(text, 6.5) + 4 for text in labels.values()), default=0) / 72
    if cell * len(chain) > drawing.WIDTH - 2:
        labels, cell = {}, 0
    side = max(3, 1.1 + cell * len(chain))
    figure, axes = drawing.canvas(side, width=side + 0.9)
    names = chain.names() if len(chain) <= 32 else []
    drawing.heat_map(axes, marks, label, names, names, extent=extent, cmap="viridis", vmin=0)
    for (state, to), text in labels.items():
        ink = "white" if marks[state, to] < 0.55 * marks.max() else drawing.INK
        axes.text(to, state, text, ha="center", va="center", size=6.5, c=ink, in_layout=False)
    numbered = "" if names else ", numbered in order"
    axes.set(xlabel=f"To state{numbered}", ylabel="From state")
    edges = (-0.5 - len(chain) / 70, len(chain) * 71 / 70 - 0.5)  # the frame must hide no cell
    axes.set(xlim=edges, ylim=edges[::-1])
    return Picture("heat-map", "The transition matrix, with a mark for each possible move.", figure)


def _length(stored: Stored[Any]) -> Picture:
    last, reached = (np.array(stored.data["length"][key]) for key in ("steps", "reached"))
    stride, edges = last[1] - last[0], np.append(-1, last) + 0.5
    figure, (on, by) = drawing.canvas(2.1, 2)
    on.stairs(np.diff(reached, prepend=0) / np.diff(edges), edges, fill=True, color=drawing.SKY)
    on.set_ylabel(
        "Probability of\narrival on step n" + f",\nas a mean of {stride:,} steps" * int(stride > 1)
    )
    by.step(last, reached, where="post")
    by.set(ylabel="Probability of\narrival by step n", ylim=(0, 1.02))
    for axes, fact, word in ((on, "expected_steps", "mean"), (by, "median_steps", "median")):
        if stored.has(fact) and (steps := float(stored[fact])) <= last[-1]:
            axes.axvline(steps, color=drawing.RED, lw=0.9, ls="--", label=word)
            axes.legend(loc="upper right" if axes is on else "lower right")
        axes.set(xlabel="Step n", xlim=(-0.5, edges[-1]))
        axes.locator_params(axis="x", integer=True, nbins=6)
    alt = "The probability that a target is first reached on each step, and by it."
    return Picture("length", alt, figure)


def _approach(approach: dict[str, Any]) -> Picture:
    figure, (shares, gaps) = drawing.canvas(2.3, 2, width=4.6)
    marker = "." if len(approach["distances"]) <= 40 else ""
    lines = []
    for chances, limit in zip(approach["chances"], approach["limits"], strict=True):
        lines += shares.plot(chances, marker=marker, lw=1)
        shares.axhline(limit, color=lines[-1].get_color(), lw=0.6, ls=":")
    names = [drawing.short(name, 10) for name in approach["names"]]
    columns = len(names) if sum(map(len, names)) < 20 else 4
    figure.legend(lines, names, loc="outside upper left", ncols=columns, handlelength=1.2,
                  columnspacing=1)  # fmt: skip
    distances = np.array(approach["distances"])
    gaps.plot(np.ma.masked_less(distances, _ROUNDING), marker=marker, lw=1, color=drawing.INK)
    if distances.min() > _ROUNDING and distances.max() > 30 * distances.min():
        gaps.set_yscale("log")
    else:
        gaps.lines[0].set_ydata(distances)
        gaps.set_ylim(-0.03, 1.03)
    origin = "" if approach["from"] is None else f" from state {drawing.short(approach['from'])}"
    for axes, label in ((shares, "Probability of the state"), (gaps, "Distance from stationarity")):
        axes.set(xlabel=f"Steps{origin}", ylabel=label)
        axes.locator_params(axis="x", integer=True, nbins=5)
    alt = "The probabilities of the states step by step, and their distance from stationarity."
    return Picture("approach", alt, figure)


def _over_parameter(stored: Stored[Any], curves: dict[str, Any], number: int) -> Picture:
    facts = curves["facts"]
    panels = {
        "Probability": [name for name in facts if name not in curves["counts"]],
        "Mean steps to a target": [name for name in facts if name in curves["counts"]],
    }
    panels = {label: names for label, names in panels.items() if names}
    figure, row = drawing.canvas(2.3, len(panels), width=2.3 * len(panels), squeeze=False)
    for axes, (label, names) in zip(row[0], panels.items(), strict=True):
        for name in names:
            # The axis says that it is a probability.
            legend = drawing.short(stored.label(name).removeprefix("Probability of "), 40)
            axes.plot(
                curves["values"],
                np.array(facts[name], float),
                label=legend,
            )
        axes.axvline(curves["given"], color=drawing.GREY, lw=0.7, ls=":")
        axes.set(xlabel=f"Parameter {drawing.short(curves['name'])}", ylabel=label)
        axes.set_ylim(bottom=0)
        if len(names) > 1 or label == "Probability":
            axes.legend(loc="lower left", bbox_to_anchor=(0, 1), fontsize=7, borderaxespad=0)
    return Picture(f"parameter-{number}", "The main results as one parameter varies.", figure)
