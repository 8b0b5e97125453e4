"""Arrows that go round the states, and a free place for each label, chosen greedily by cost."""

import math
from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations
from typing import Any

import numpy as np

from chancework.kinds.chains.diagram.placement import Move, placements
from chancework.markov.chain import Array

Places = Any  # a complex number, or an array of them
ENTRY = -1  # the tail of the arrow that marks the start
PAGE = complex(453, 430)
_SPREADS = (1, 1.25, 1.6)
_BENDS = (9, 13, 19, 27, 38, 52, 70, 92)  # how far the middle of an arrow may leave the straight
_ALONG = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8, 0.14, 0.86])
_HEADINGS = 1j * np.exp(1j * math.tau * np.arange(16) / 16)
_CIRCLE = np.exp(-1j * np.linspace(0, math.tau, 60))
_LOOP, _BARE, _CELL = 6.5, 24, 5  # a loop's radius; an arrow's length beside its label
_SMALLEST = 0.72  # of its size, to which a diagram may shrink to fit the page
# The costs of one box over another, of a label on another's arrow, and of two arrows in one cell.
_CLASH, _COVER, _CROSSING = 1000, 6, 1
_TANGLE = 250  # the cost from which a reader loses track of the arrows
_BENT = 1 / 30  # the cost of each point by which an arrow bends


class _Beaten(Exception):
    """The arrows so far cost more than a diagram that is known."""


class Diagram:
    """`sizes` are those of the states' boxes, and `labels` those of the moves' labels."""

    def __init__(
        self, places: Array, sizes: Array, labels: Mapping[Move, complex], bound: float
    ) -> None:
        self.places, self.sizes, self.labels = places, sizes, labels
        self.curves: dict[Move, Array] = {}
        self.spots: dict[Move, complex] = {}
        self._cost, self._inked = 0.0, set[int]()
        between = [move for move in labels if move[0] not in (move[1], ENTRY)]
        between.sort(key=lambda move: round(abs(places[move[0]] - places[move[1]])))
        for move in between + [move for move in labels if move not in between]:
            self._cost += (self._add_arrow if move in between else self._add_stub)(move)
            self._inked |= _cells(self.curves[move])
            if self._cost > bound:
                raise _Beaten
        for move in between * 2:  # in the second round each label knows of all the others
            spots = self.curves[move][np.rint(_ALONG * (len(self.curves[move]) - 1)).astype(int)]
            self.spots[move] = spots[np.argmin(self._spot_costs(move, spots))]
        self._label_costs = [self._spot_costs(m, np.array([at]))[0] for m, at in self.spots.items()]
        boxes = [*zip(places, sizes, strict=True), *((self.spots[m], labels[m]) for m in labels)]
        ink = np.hstack([*self.curves.values(), *([at - d / 2, at + d / 2] for at, d in boxes)])
        self.corner = complex(ink.real.min() - 2, ink.imag.min() - 2)
        self.extent = complex(ink.real.max() + 2, ink.imag.max() + 2) - self.corner
        self.scale = min(1, PAGE.real / self.extent.real, PAGE.imag / self.extent.imag)

    @property
    def cost(self) -> float:
        bulk = self.extent.imag / 40 + 60 * (1 - self.scale) + _CLASH * (self.scale < _SMALLEST)
        return self._cost + sum(self._label_costs) + bulk

    @property
    def is_readable(self) -> bool:
        """Whether the text is large enough, no box lies over another, and arrows can be traced."""
        return self.cost < _TANGLE

    def _add_arrow(self, move: Move) -> float:
        """Two arrows between the same states each bend to their own left."""
        tail, head = self.places[list(move)]
        left = 1j * (head - tail) / abs(head - tail)
        if move[::-1] in self.labels:
            bends = [bend for bend in _BENDS if bend > _reach(self.labels[move], left)]
        else:
            bends = [0, *(side * bend for bend in _BENDS for side in (1, -1))]
        along = np.linspace(0, 1, round(abs(head - tail) / 1.5))
        least = math.inf
        for bend in bends or _BENDS[-1:]:
            if abs(bend) * _BENT >= least:
                break
            curve = tail + along * (head - tail) + 4 * along * (1 - along) * bend * left
            curve = self._trimmed(curve, move)
            if (cost := self._curve_cost(curve, move) + abs(bend) * _BENT) < least:
                least, self.curves[move] = cost, curve
        return least

    def _add_stub(self, move: Move) -> float:
        """A loop, or the arrow into the start, with its label beyond it on the freest side."""
        place, size, is_loop = self.places[move[1]], self.sizes[move[1]], move[0] != ENTRY
        rims = place + _HEADINGS * _rim(size, _HEADINGS)
        length = 1.7 * _LOOP if is_loop else 14
        spots = rims + _HEADINGS * (
            length + (1 if is_loop else 3) + _reach(self.labels[move], _HEADINGS)
        )
        shape = _LOOP * (0.7 - _CIRCLE) if is_loop else np.linspace(length, -4, 20)
        # Loops look best upright, and the start's arrow from the left.
        skews = abs(_HEADINGS - (1j if is_loop else -1)) / 9 + abs((_HEADINGS**2).imag) / 4
        known, least, own = skews + self._spot_costs(move, spots), math.inf, 0.0
        for side in np.argsort(known.round(6), kind="stable"):
            if known[side] >= least:
                break
            curve = self._trimmed(rims[side] + _HEADINGS[side] * shape, move[1:])
            if (cost := 3 * self._curve_cost(curve, move)) + known[side] < least:
                least, own, best = cost + known[side], cost + skews[side], (curve, spots[side])
        self.curves[move], self.spots[move] = best
        return own

    def _trimmed(self, curve: Array, states: tuple[int, ...]) -> Array:
        """The part outside these states."""
        ends = list(states)
        gaps, sizes = curve[:, None] - self.places[ends], self.sizes[ends]
        return curve[(_outside(gaps, sizes) > 0.5).all(axis=1)]

    def _curve_cost(self, curve: Array, move: Move) -> float:
        others = [state for state in range(len(self.places)) if state not in move]
        clearance = _outside(curve[:, None] - self.places[others], self.sizes[others])
        least = clearance.min(initial=math.inf)
        shared = len(_cells(curve) & self._inked)
        return _CLASH * (least < 2) + max(0, 7 - least) + _CROSSING * shared

    def _spot_costs(self, move: Move, spots: Array) -> Array:
        """The cost of the move's label at each of these places."""
        size, others = self.labels[move], [other for other in self.spots if other != move]

        def count(places: Array, sizes: Places) -> Array:
            gaps = places - spots[:, None]
            across, up = 2 * abs(gaps.real) < np.real(sizes), 2 * abs(gaps.imag) < np.imag(sizes)
            return (across & up).sum(axis=1)

        places = np.hstack([self.places, [self.spots[other] for other in others]])
        sizes = np.hstack([self.sizes, [self.labels[other] for other in others]]) + size
        lines = np.hstack([[], *(curve for other, curve in self.curves.items() if other != move)])
        tips = np.array([curve[-min(3, len(curve))] for curve in self.curves.values()])
        covered = count(lines, size + 1 + 1j) / 6 + 2 * count(tips, size + 4 + 4j)
        crowded = count(places, sizes + 8 + 8j)
        return _CLASH * count(places, sizes) + _COVER * (np.sqrt(covered) + (covered > 0)) + crowded


def clearest(sizes: Array, labels: Mapping[Move, complex]) -> Diagram:
    """The diagram of least cost. Each placement is spread out for as long as that helps."""
    moves = {move: size for move, size in labels.items() if move[0] not in (move[1], ENTRY)}
    widest = max((size.real for size in moves.values()), default=0)
    per_row = max(2, int(PAGE.real / 0.95 // (sizes.real.max() + widest + _BARE)))
    diagrams: list[Diagram] = []
    for places in placements(len(sizes), moves, per_row):
        places, least = places * _least_scale(places, sizes, moves), math.inf
        for spread in _SPREADS:
            bound = min((diagram.cost for diagram in diagrams), default=math.inf)
            with suppress(_Beaten):
                diagrams.append(diagram := Diagram(places * spread, sizes, labels, bound))
                if diagram.scale < 1 or diagram.is_readable and diagram.cost > least:
                    break
                least = diagram.cost
    return min(diagrams, key=lambda diagram: round(diagram.cost, 1))


def _least_scale(places: Array, sizes: Array, moves: Mapping[Move, complex]) -> float:
    """The scale at which no two states touch, and each arrow has room for its label."""
    scales = []
    for first, second in combinations(range(len(places)), 2):
        distance = abs(gap := places[second] - places[first])
        heading = gap / distance
        labels = [moves[move] for move in ((first, second), (second, first)) if move in moves]
        room = max((2 * _reach(size, heading) + _BARE for size in labels), default=_BARE)
        scales.append(
            (_rim(sizes[first], heading) + room + _rim(sizes[second], heading)) / distance
        )
    return max(scales, default=1)


def _reach(size: complex, heading: Places) -> Array:
    """How far a box reaches from its centre, measured along the heading."""
    return (np.abs(np.real(heading)) * size.real + np.abs(np.imag(heading)) * size.imag) / 2


def _rim(size: complex, heading: Places) -> Array:
    """The distance from a state's centre to its outline."""
    distances = np.arange(0, abs(size), 0.5)
    return distances[np.argmax(_outside(np.multiply.outer(heading, distances), size) > 0, axis=-1)]


def corner_radius(size: Places) -> Array:
    """A state of one line has round ends, and is a circle if its name is short."""
    return np.minimum(np.imag(size) / 2, 10)


def _outside(gaps: Array, sizes: Places) -> Array:
    """The distance of points from the outlines of states, given their gaps to the centres."""
    radius = corner_radius(sizes)
    across = np.maximum(abs(gaps.real) - np.real(sizes) / 2 + radius, 0)
    return np.hypot(across, np.maximum(abs(gaps.imag) - np.imag(sizes) / 2 + radius, 0)) - radius


def _cells(points: Array) -> set[int]:
    return set((points.real // _CELL * 10_000 + points.imag // _CELL).astype(int).tolist())
