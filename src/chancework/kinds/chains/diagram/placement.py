"""Where the states may stand: in Graphviz's layers, by its springs, on a circle, or in rows."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from chancework.markov.chain import Array

Move = tuple[int, int]


def placements(size: int, moves: Collection[Move], per_row: int) -> Iterator[Array]:
    """A place for each state, up to scale. Those that read from left to right come first."""
    layers = _by_graphviz(size, moves, "dot")
    springs = _levelled(_by_graphviz(size, moves, "neato"))
    for other in (layers, springs):
        yield _rows(np.argsort(other.real, kind="stable"), per_row)
    yield layers
    yield springs
    yield _circle(np.argsort(np.angle(springs / (springs[0] or 1)) % math.tau, kind="stable"))
    yield -1j * layers


def _by_graphviz(size: int, moves: Collection[Move], program: str) -> Array:
    from pygraphviz import AGraph

    # With no text, the layout does not depend on the machine's fonts.
    graph = AGraph(directed=True, rankdir="LR", ranksep=0.6, nodesep=0.4)
    graph.node_attr.update(label="", shape="circle", width=0.3, fixedsize="true")
    graph.add_nodes_from(range(size))
    for tail, head in sorted(moves):
        if tail != head and not graph.has_edge(head, tail):
            graph.add_edge(tail, head)
    graph.layout(program)
    written = (graph.get_node(state).attr["pos"].split(",") for state in range(size))
    return np.array([complex(float(x), float(y)) for x, y in written])


def _levelled(places: Array) -> Array:
    """Turned about their centre so that the long axis lies flat, with the first state at left."""
    places = places - places.mean()
    places = places * np.exp(-0.5j * np.angle((places**2).sum()))
    return -places if places[0].real > 0 else places


def _rows(order: Array, per_row: int) -> Array:
    """In this order, along rows of equal length that turn back at each end."""
    columns = math.ceil(len(order) / math.ceil(len(order) / per_row))
    row, along = np.divmod(np.argsort(order), columns)
    return np.where(row % 2, columns - 1 - along, along) - 1.3j * row


def _circle(order: Array) -> Array:
    return 1j * np.exp(-1j * math.tau * np.argsort(order) / len(order))
