"""Where Graphviz puts the states, labels and arrows of a state diagram.

Each label is a node of its own, halfway along its arrow, so Graphviz keeps it clear of all else.
Lengths are in points. A place is a complex number, and so is a box's size: its width and height.
"""

import math
from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from chancework.markov.chain import Array

Move = tuple[int, int]
Boxes = Mapping[int | Move, complex]  # by state, and by move for its label
ENTRY = -1  # the tail of the arrow that marks the start
PAGE = complex(453, 430)
_SMALLEST = 0.72  # of its size, to which a diagram may shrink to fit the page
_MOST_CROSSINGS = 12  # with more, a reader loses track of the arrows
_GAP = 14  # between a state and the label of one of its arrows


class Layout:
    """A graph that Graphviz has laid out. A move's lines lead to its label, and on to its head."""

    def __init__(self, graph: Any, boxes: Boxes) -> None:
        self.places = _places(graph, boxes)
        moves = {str(move): move for move in boxes if isinstance(move, tuple)}
        self.lines: dict[Move, list[Array]] = {move: [] for move in moves.values()}
        for edge in sorted(graph.edges(), key=lambda edge: edge.attr["half"]):
            line = _spline(edge.attr["pos"])
            move = moves[edge[0] if edge[0] in moves else edge[1]]
            leaves_label = edge.attr["half"] == "second"
            self.lines[move].append(line if (edge[0] in moves) == leaves_label else line[::-1])
        for (tail, head), lines in self.lines.items():
            if tail == head:
                lines[0] = _loop(lines[0][-1], lines[0][0])
        lines = [line for halves in self.lines.values() for line in halves]
        corners = [[self.places[key] + side * boxes[key] for side in (-0.5, 0.5)] for key in boxes]
        ink = np.hstack([*lines, *corners])
        self.corner = complex(ink.real.min() - 2, ink.imag.min() - 2)
        self.extent = complex(ink.real.max() + 2, ink.imag.max() + 2) - self.corner
        self.scale = min(1, PAGE.real / self.extent.real, PAGE.imag / self.extent.imag)
        self.crossings = _crossings(lines)
        self._length = sum(abs(np.diff(line)).sum() for line in lines) / len(boxes)
        self._cramped = sum(abs(np.diff(line)).sum() < 9 for line in lines)

    @property
    def is_readable(self) -> bool:
        return self.scale >= _SMALLEST and self.crossings <= _MOST_CROSSINGS

    @property
    def cost(self) -> float:
        """Counted in crossings."""
        shrunk = 12 * (1 - self.scale) + 100 * (self.scale < _SMALLEST)
        bulk = self.extent.imag / 100 + self._length / 30
        return round(self.crossings + self._cramped / 2 + shrunk + bulk, 2)


def clearest(boxes: Boxes) -> Layout:
    """In layers. If those cross or are too wide, rows and springs are tried too."""
    graph = _graph(boxes, rankdir="LR", ranksep=_GAP / 72, nodesep=0.15)
    graph.layout("dot")
    layouts = [layers := Layout(graph, boxes)]
    is_clear = not layers.crossings and layers.scale > 0.9
    if not is_clear and layers.crossings <= 3 * _MOST_CROSSINGS:
        layouts += [_routed(boxes, _by_springs(boxes, stretch)) for stretch in (1, 1.8)]
        if not layers.crossings and layers.extent.real > PAGE.real:
            layouts.append(_routed(boxes, _in_rows(boxes, layers.places)))
    return min(layouts, key=lambda layout: layout.cost)


def _graph(boxes: Boxes, stretch: float = 1, **settings: object) -> Any:
    """It holds no text, so its layout does not depend on the machine's fonts."""
    from pygraphviz import AGraph

    graph = AGraph(directed=True, **settings)
    graph.node_attr.update(label="", fixedsize="true")
    graph.edge_attr.update(dir="none")
    for key, size in boxes.items():
        shape = "circle" if size.real == size.imag else "box"
        graph.add_node(str(key), shape=shape, width=size.real / 72, height=size.imag / 72)
    for move in (key for key in boxes if isinstance(key, tuple)):
        tail, head = move
        is_stub = tail in (head, ENTRY)
        if is_stub and move != (ENTRY, 0):  # across the layers: a loop above, the start below
            graph.add_subgraph([str(move), str(head)], rank="same")
        for half, state in [("second", head)] if is_stub else [("first", tail), ("second", head)]:
            length = (abs(boxes[state]) + abs(boxes[move])) / 2.5 + _GAP * (
                1 if is_stub else stretch
            )
            # Every edge points to the higher state, so that the layers follow the states' order.
            is_lower = tail == ENTRY and head > 0 if is_stub else state == min(move)
            ends = (state, move) if is_lower else (move, state)
            graph.add_edge(*map(str, ends), half=half, len=length / 72)
    return graph


def _routed(boxes: Boxes, places: Boxes) -> Layout:
    """With the boxes pushed apart from these places, and the arrows led round them."""
    graph = _graph(boxes, overlap="vpsc", sep="+4", esep="+2", splines="true")
    for key, place in places.items():
        graph.get_node(str(key)).attr["pos"] = f"{place.real:.1f},{place.imag:.1f}"
    graph.layout("nop")
    return Layout(graph, boxes)


def _places(graph: Any, boxes: Boxes) -> Boxes:
    return {key: _point(graph.get_node(str(key)).attr["pos"]) for key in boxes}


def _point(written: str) -> complex:
    return complex(*map(float, written.split(",")))


def _by_springs(boxes: Boxes, stretch: float) -> Boxes:
    """Turned so that the long axis lies flat, with the first state at left."""
    graph = _graph(boxes, stretch)
    graph.layout("neato")
    places = np.array(list(_places(graph, boxes).values()))
    places -= places.mean()
    places *= np.exp(-0.5j * np.angle((places**2).sum()))
    return dict(zip(boxes, -places if places[0].real > 0 else places, strict=True))


def _in_rows(boxes: Boxes, layers: Boxes) -> Boxes:
    """The states in the order of their layers, along rows that turn back at each end."""
    states = sorted((key for key in boxes if isinstance(key, int)), key=lambda s: layers[s].real)
    moves = [key for key in boxes if isinstance(key, tuple)]
    across = 2 * _GAP + sum(max(boxes[key].real for key in keys) for keys in (states, moves))
    down = 4 * _GAP + max(boxes[state].imag for state in states)
    columns = math.ceil(len(states) / math.ceil(len(states) / max(2, PAGE.real // across)))
    places: dict[int | Move, complex] = {}
    for number, state in enumerate(states):
        row, along = divmod(number, columns)
        places[state] = across * (columns - 1 - along if row % 2 else along) - 1j * down * row
    for move in moves:
        tail, head = move
        if tail in (head, ENTRY):
            middle, room = places[head], boxes[head] + boxes[move] + 2 * _GAP * (1 + 1j)
            side = -1j if middle.imag == places[states[-1]].imag else 1j
            row, along = divmod(states.index(head), columns)
            if tail == ENTRY:
                side = -side if middle.real else -1
            elif side == 1j and row and not along:  # the row above arrives here
                side = 1 if row % 2 else -1
        else:  # of two arrows between the same states, each keeps to its own left
            middle, room = (places[tail] + places[head]) / 2, boxes[move] + 8 + 8j
            side = 1j * np.sign(places[head] - middle) * ((head, tail) in boxes)
        places[move] = middle + complex(side.real * room.real, side.imag * room.imag) / 2
    return places


def _spline(written: str) -> Array:
    """Points along Graphviz's cubic Bézier curves."""
    controls = np.array([_point(word) for word in written.split()])
    along = np.linspace(0, 1, 13)
    weights = np.array([math.comb(3, k) * along**k * (1 - along) ** (3 - k) for k in range(4)])
    return np.hstack([controls[n : n + 4] @ weights for n in range(0, len(controls) - 1, 3)])


def _loop(rim: complex, label: complex) -> Array:
    """Most of an ellipse from a state's rim to its label."""
    angles, axis = np.linspace(0.75, math.tau - 0.75, 40), label - rim
    return rim + axis * (0.4 - 0.55 * np.cos(angles)) + 6.5j * axis / abs(axis) * np.sin(angles)


def _crossings(lines: list[Array]) -> int:
    from matplotlib.path import Path

    # Arrows that touch as they meet at a state do not cross.
    paths = [Path(np.column_stack([line.real, line.imag])[1:-1]) for line in lines]
    return sum(a.intersects_path(b, filled=False) for a, b in combinations(paths, 2))
