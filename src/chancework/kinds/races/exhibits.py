"""The tables and figures of one player's race, on any track."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chancework.exhibits import drawing
from chancework.exhibits.exhibit import FINISH_COLUMNS, Picture, Stored, Table

_DRAWN_STATES = 400


def tables(stored: Stored[Any]) -> Iterator[Table]:
    """The tables of one player's race."""
    on, by = stored.series("finish_on_turn"), stored.series("finish_by_turn")
    position = stored.series("average_position")
    turns = [turn for turn in on if turn in by and turn in position]
    first = next((row for row, turn in enumerate(turns) if on[turn].value != 0), len(turns))
    printed = {*range(first, min(first + 4, len(turns))), *range(9, min(len(turns), 100), 10)}
    asked = stored.asked_turns()
    printed |= {row for row, turn in enumerate(turns) if turn in asked}
    yield Table(
        "finish",
        "The probability of finishing on and by each turn, and the mean position after it.",
        [*FINISH_COLUMNS, "Mean position"],
        [[turn, on[turn], by[turn], position[turn]] for turn in turns],
        printed=sorted(printed),
    )
    left, visits = stored.series("expected_turns_from"), stored.series("visits")
    if squares := [square for square in left if square in visits]:
        yield Table(
            "squares",
            "The mean number of turns left from each square, and of turns that end on it.",
            ["Square", "Mean turns left", "Mean visits"],
            [[square, left[square], visits[square]] for square in squares],
            printed=range(0, len(squares), 1 + len(squares) // 11),
        )
    if eigenvalues := stored.series("eigenvalue"):
        yield Table(
            "eigenvalues",
            "The largest eigenvalues of the transition matrix among the unfinished states.",
            ["Rank", "Eigenvalue"],
            [[rank, value] for rank, value in eigenvalues.items()],
            printed=range(min(len(eigenvalues), stored.show.eigenvalues or 6)),
            digits=10,
            fractions=True,
        )
    pairs = {"Mean turns": ("expected_turns", "simulated_turns")} | {
        f"Finished by turn {turn}": (f"finish_by_turn/{turn}", f"simulated_finish_by/{turn}")
        for turn in stored.series("simulated_finish_by")
    }
    known = {label: names for label, names in pairs.items() if all(map(stored.has, names))}
    if known:
        yield Table(
            "simulation",
            "The computed answers beside a simulation of the rules.",
            ["Quantity", "Computed", "Simulated"],
            [
                [stored.label(exact), stored[exact], stored[played]]
                for label, (exact, played) in known.items()
            ],
        )


def figures(stored: Stored[Any]) -> Iterator[Picture]:
    """The figures of one player's race."""
    if "finish" in stored.data and any(stored.data["finish"]):
        yield _finish(stored)
    if "positions" in stored.data:
        yield _position(stored)
    if "eigenvalues" in stored.data:
        yield _eigenvalues(stored)
    yield _matrix(stored)


def _finish(stored: Stored[Any]) -> Picture:
    turns, chances = np.array(stored.data["turns"]), np.array(stored.data["finish"])
    figure, (plain, logarithmic) = drawing.canvas(2.2, 2)
    half = (turns[1] - turns[0]) / 2
    edges = [*(turns - half), turns[-1] + half]
    plain.stairs(chances, edges, fill=True, color=drawing.SKY, lw=0, label="computed")
    if "simulated" in stored.data:
        plain.plot(turns, stored.data["simulated"], ".", ms=2, c=drawing.INK, label="simulated")
    possible = chances > chances.max() * 1e-6
    logarithmic.semilogy(turns[possible], chances[possible], ".", ms=2.5, label="computed")
    if stored.has("tail_coefficient"):
        tail = float(stored["tail_coefficient"]) * float(stored["eigenvalue/1"]) ** turns
        for axes in (plain, logarithmic):
            limits = axes.get_ylim()
            axes.plot(turns, tail, "--", lw=1, color=drawing.RED, label="a·λⁿ")
            axes.set_ylim(limits)
    plain.set(ylabel="Probability of\nfinishing on turn n", ylim=(0, chances.max() * 1.3))
    logarithmic.set(ylabel="Probability (log scale)")
    for axes in (plain, logarithmic):
        axes.set(xlabel="Turn n", xlim=(0, turns[-1] + 0.5))
        axes.locator_params(axis="x", integer=True)
    plain.legend(loc="upper right")
    return Picture(
        "finish", "The probability of finishing on each turn, on a plain and a log scale.", figure
    )


def _position(stored: Stored[Any]) -> Picture:
    figure, axes = drawing.canvas(1.8, width=drawing.WIDTH * 0.7)
    axes.plot(stored.data["turns"], stored.data["positions"])
    axes.set(xlabel="Turn", ylabel="Mean position", xlim=(0, None), ylim=(0, None))
    axes.locator_params(axis="y", nbins=4)
    axes.locator_params(axis="x", integer=True)
    return Picture("position", "The mean position after each turn.", figure)


def _eigenvalues(stored: Stored[Any]) -> Picture:
    figure, axes = drawing.canvas(2.9, width=drawing.WIDTH / 2)
    circle = np.exp(2j * np.pi * np.arange(181) / 180)
    axes.plot(circle.real, circle.imag, color=drawing.GREY, lw=0.7)
    real, imaginary = np.array(stored.data["eigenvalues"]).T
    axes.plot(real[1:], imaginary[1:], "o", ms=2.5)
    axes.plot(real[:1], imaginary[:1], "D", ms=4, color=drawing.RED)
    axes.annotate("λ", (real[0], imaginary[0]), (-10, 3), textcoords="offset points", c=drawing.RED)
    ticks = [-1, -0.5, 0, 0.5, 1]
    axes.set(
        xlabel="Real part", ylabel="Imaginary part", aspect="equal", xticks=ticks, yticks=ticks
    )
    return Picture("eigenvalues", "The eigenvalues as points in the unit disc.", figure)


def _matrix(stored: Stored[Any]) -> Picture:
    chain = stored.load_chain()
    shown, label, extent = drawing.binned(
        len(chain), chain.sources, chain.indices, chain.probabilities, _DRAWN_STATES
    )
    figure, axes = drawing.canvas(2.9, width=drawing.WIDTH * 0.58)
    drawing.heat_map(axes, shown, label, extent=extent, cmap="viridis", vmin=0, vmax=1)
    axes.set(xlabel="To state", ylabel="From state")
    axes.locator_params(integer=True, nbins=6)
    return Picture("matrix", "The transition matrix, with a mark for each possible move.", figure)
