"""The truel in closed form and floating point, for whole maps of hit probabilities at once."""

from itertools import permutations
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from chancework.markov.chain import Array

CELLS, ZOOM = 240, 4  # along the side of a map; the magnification of its detail


def win_probabilities(hits: Array, play: str) -> Array:
    """Each seat's probability to win. The first axis of `hits` and of the result is the seat."""
    rank = hits.argsort(axis=0, kind="stable").argsort(axis=0)
    if play == "best":
        passing, shooting = (win_probabilities(hits, other) for other in ("pass", "shoot"))
        return np.where(_gain(hits, passing, shooting) > 0, shooting, passing)
    kills = hits * (rank > 0) if play == "pass" else hits
    first = np.array([kills[0], (1 - kills[0]) * kills[1], (1 - kills[:2]).prod(0) * kills[2]])
    first = _ratio(first, first.sum(axis=0))  # the probability to make the first hit
    wins = np.zeros(hits.shape)
    for killer, target, spared in permutations(range(3)):
        aimed = 0.5 if play == "random" else rank[target] > rank[spared]
        # The one who is spared opens the duel.
        opens, answers = hits[spared], (1 - hits[spared]) * hits[killer]
        wins[spared] += first[killer] * aimed * _ratio(opens, opens + answers)
        wins[killer] += first[killer] * aimed * _ratio(answers, opens + answers)
    return wins


def _ratio(part: Array, whole: Array) -> Array:
    return part / np.where(whole > 0, whole, 1)


def _gain(hits: Array, passing: Array, shooting: Array) -> Array:
    """What the weakest gains by shooting, with rounding noise taken for a tie."""
    weakest = hits.argmin(axis=0)[None]
    return np.take_along_axis(shooting - passing, weakest, axis=0)[0].round(12)


def maps(third: float, play: str) -> dict[str, Any]:
    """Over the first two players' hit chances: the favourite, a zoom, and where shooting pays."""
    hits = _grid(0, 0, 1, third)
    favourite = win_probabilities(hits, play).round(12).argmax(axis=0)
    pays = _gain(hits, win_probabilities(hits, "pass"), win_probabilities(hits, "shoot")) > 0
    left, bottom = _busiest_corner(favourite)
    zoom = win_probabilities(_grid(left, bottom, 1 / ZOOM, third), play).round(12).argmax(axis=0)
    lattices = {"favourite": favourite, "zoom": zoom, "pays": pays.astype(int)}
    rows = {name: ["".join(map(str, row)) for row in one] for name, one in lattices.items()}
    return rows | {"window": [left, bottom, 1 / ZOOM]}


def _grid(left: float, bottom: float, side: float, third: float) -> Array:
    centres = side * (np.arange(CELLS) + 0.5) / CELLS
    first, second = np.meshgrid(left + centres, bottom + centres)
    return np.array([first, second, np.full_like(first, third)])


def _busiest_corner(favourite: Array) -> tuple[float, float]:
    """The lower left corner of the window that holds the most border between regions."""
    cells = CELLS // ZOOM
    border = sum(np.gradient(favourite, axis=axis) != 0 for axis in (0, 1))
    weights = np.hanning(cells)  # a border counts most in the middle of the window
    for axis in (0, 1):
        border = sliding_window_view(border, cells, axis=axis) @ weights
    row, column = np.unravel_index(np.round(border, 6).argmax(), np.shape(border))
    return int(column) / CELLS, int(row) / CELLS
