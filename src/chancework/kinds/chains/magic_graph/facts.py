"""The facts of a magic graph, beside those of its chain."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from flint import fmpq, fmpz_mat

from chancework.common.errors import InputError, WorkLimit
from chancework.common.memo import computed_once, remembered
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored, Table
from chancework.facts.declarations import fact
from chancework.kinds.chains.game import ChainGame
from chancework.kinds.chains.magic_graph.model import SEARCH_STEPS, labellings, symmetries
from chancework.kinds.chains.magic_graph.rules import MagicRules
from chancework.kinds.kind import Show
from chancework.markov.chain import Chain
from chancework.reading.text import keyword, one_of

TALLIED_LABELLINGS = WorkLimit(10_000, SEARCH_STEPS.what)  # labellings, each solved
READINGS = {"renormalize": "weight dropped", "hold": "weight held", "double": "weight doubled"}


class MagicGraph(ChainGame[MagicRules]):
    """A walk along the edges of a magic graph, each taken in proportion to its label."""

    rules_model = MagicRules

    def _search(self) -> Iterator[tuple[int, ...]]:
        return labellings(self.rules.pairs, len(self.rules.vertices), self.rules.sum)

    @cached_property
    def _labels_used(self) -> tuple[int, ...]:
        if labels := self.rules.labels or next(self._search(), ()):
            return labels
        raise InputError(f"no different positive labels add up to {self.rules.sum} at each vertex")

    def _weights(self, labels: Sequence[int]) -> list[list[int]]:
        weights = [[0] * len(self.rules.vertices) for _ in self.rules.vertices]
        for (a, b), label in zip(self.rules.pairs, labels, strict=True):
            weights[a][b] = weights[b][a] = label
        return weights

    def build_chain(self) -> Chain:
        rows = (
            {to: fmpq(weight, self.rules.sum) for to, weight in enumerate(row)}
            for row in self._weights(self._labels_used)
        )
        return Chain.from_rows(self.rules.vertices, rows)

    @computed_once
    def _all_labellings(self) -> list[tuple[int, ...]]:
        return list(self._search())

    @fact("labellings", "Number of magic labellings")
    def labellings(self) -> int:
        """The number of magic labellings, those alike by a symmetry counted apart."""
        return len(self._all_labellings)

    @fact("symmetries", "Number of symmetries")
    def symmetries(self) -> int:
        """The number of the graph's symmetries, the identity too."""
        return symmetries(self.rules.pairs, len(self.rules.vertices))

    @fact("distinct_labellings", "Magic labellings up to symmetry")
    def distinct_labellings(self) -> int:
        """The number of magic labellings up to symmetry."""
        # No symmetry but the identity keeps a labelling, unless the graph is a single edge.
        return -(-self.labellings() // self.symmetries())

    @fact("labels", "Labels of the edges")
    def labels(self) -> list[int]:
        """The labels of the walk, in the order of `edges`: given, or the first found."""
        return list(self._labels_used)

    def _one_way(self, labels: Sequence[int], reading: str) -> list[fmpq]:
        """The stationary vector. There is but one, as every vertex can still reach the sink."""
        reading = one_of(keyword(reading).replace("ise", "ize"), READINGS, "reading")
        weights, (source, sink) = self._weights(labels), self.rules.directed
        lost, weights[sink][source] = weights[sink][source], 0
        weights[source][sink] += lost * (reading == "double")
        weights[sink][sink] += lost * (reading == "hold" or not any(weights[sink]))
        totals = list(map(sum, weights))
        for vertex, total in enumerate(totals):
            weights[vertex][vertex] -= total
        kernel = fmpz_mat(weights).transpose().nullspace()[0]
        flows = [kernel[vertex, 0] * total for vertex, total in enumerate(totals)]
        whole = sum(flows)
        return [fmpq(flow, whole) for flow in flows]

    @fact(
        "one_way_stationary/READING/S",
        "Stationary probability of {S}, one-way edge, {READING}",
        READING=READINGS,
    )
    def one_way_stationary(self, reading: str, name: str) -> fmpq:
        """`stationary/S` with one edge one-way. The sink's lost weight is dropped (`renormalize`),
        keeps it where it is (`hold`), or is added to the way in (`double`)."""
        return self._one_way(self._labels_used, reading)[self.state(name)]

    @remembered
    def _all_one_way(self, reading: str) -> list[list[fmpq]]:
        TALLIED_LABELLINGS.check(len(self._all_labellings))
        return [self._one_way(labels, reading) for labels in self._all_labellings]

    def _tally(self, reading: str, vertex: int, sign: int) -> int:
        return sum(
            all(sign * shares[vertex] > sign * s for v, s in enumerate(shares) if v != vertex)
            for shares in self._all_one_way(reading)
        )

    @fact(
        "source_least/READING",
        "Labellings with the source visited least, {READING}",
        READING=READINGS,
    )
    def source_least(self, reading: str) -> int:
        """In how many labellings the source alone is visited least."""
        return self._tally(reading, self.rules.directed[0], -1)

    @fact("sink_most/READING", "Labellings with the sink visited most, {READING}", READING=READINGS)
    def sink_most(self, reading: str) -> int:
        """In how many labellings the sink alone is visited most."""
        return self._tally(reading, self.rules.directed[1], 1)

    def headline(self) -> list[str]:
        return ["labellings", "labels", "doubly_stochastic", f"stationary/{self.chain.name(0)}"]

    def compared(self) -> list[str]:
        return ["labellings", "symmetries", "mixing_time"]

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        yield "distinct_labellings"
        for reading in READINGS:
            yield from (f"source_least/{reading}", f"sink_most/{reading}")
            yield from (f"one_way_stationary/{reading}/{name}" for name in self.rules.vertices)

    @classmethod
    def tables(cls, stored: Stored[MagicRules]) -> Iterator[Table]:
        yield from super().tables(stored)
        columns = {w.capitalize(): f"one_way_stationary/{one}/{{}}" for one, w in READINGS.items()}
        caption = "The stationary distribution with one edge one-way, by the fate of its weight."
        headings, rows = stored.grid("Vertex", stored.rules.vertices, columns)
        yield Table("one-way", caption, headings, rows, digits=4)

    @classmethod
    def figures(cls, stored: Stored[MagicRules]) -> Iterator[Picture]:
        figure, axes = drawing.canvas(2.5, width=2.9)
        _draw(axes, stored.rules, stored["labels"].value)  # type: ignore[arg-type]
        yield Picture("labelling", "The graph, with a magic label on each edge.", figure)


def _draw(axes: Any, rules: MagicRules, labels: Sequence[str]) -> None:
    turns = 2 * math.pi * np.arange(len(rules.vertices)) / len(rules.vertices)
    points = np.column_stack([np.sin(turns), np.cos(turns)])
    centred = {"ha": "center", "va": "center"}
    backing = {"boxstyle": "round,pad=0.12", "facecolor": "white", "edgecolor": "none"}
    lines = [np.linspace(points[a], points[b], 41) for a, b in rules.pairs]
    for number, (edge, label) in enumerate(zip(rules.pairs, labels, strict=True)):
        stressed = set(edge) == set(rules.directed)
        colour = drawing.RED if stressed else drawing.GREY
        axes.plot(*points[list(edge)].T, color=colour, lw=1.5 if stressed else 0.8)
        # Each label stands where its edge is farthest from the others.
        others = np.concatenate([points, *lines[:number], *lines[number + 1 :]])
        room = np.linalg.norm(lines[number][:, None] - others, axis=2).min(axis=1)
        spot = lines[number][np.argmax(room.round(6))]
        axes.text(*spot, label, color=drawing.BLUE, size=7.5, bbox=backing, **centred)
    box = {"boxstyle": "round,pad=0.35", "facecolor": "white", "linewidth": 0.7}
    for name, point in zip(rules.vertices, points, strict=True):
        axes.text(*point, drawing.short(name, 8), bbox=box, **centred)
    axes.set(xlim=(-1.2, 1.2), ylim=(-1.15, 1.15), aspect="equal")
    axes.set_axis_off()
