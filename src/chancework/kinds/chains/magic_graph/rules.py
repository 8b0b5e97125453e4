"""The keys of a magic graph."""

from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from chancework.common.errors import InputError, Limit, quoted
from chancework.kinds.chains.magic_graph.model import Edge
from chancework.kinds.chains.rules import WalkRules
from chancework.reading.fields import Whole, within
from chancework.reading.names import state_name
from chancework.reading.numbers import read_whole

MAGIC_EDGES = Limit(100, "edges of a magic graph")


def _edge(typed: Any) -> tuple[str | int, ...]:
    if not isinstance(typed, list | tuple) or len(typed) not in (2, 3):
        raise InputError("write each edge as [vertex, vertex] or [vertex, vertex, label]")
    return *map(state_name, typed[:2]), *map(read_whole, typed[2:])


def _ends(typed: Any) -> tuple[str, str]:
    if not isinstance(typed, list | tuple) or len(typed) != 2:
        raise InputError("write the edge as [source, sink]")
    return state_name(typed[0]), state_name(typed[1])


_LIST = WithJsonSchema({"type": "array"})
TypedEdge = Annotated[Any, PlainValidator(_edge), _LIST]
Ends = Annotated[Any, PlainValidator(_ends), _LIST]


class MagicRules(WalkRules):
    edges: tuple[TypedEdge, ...] = Field(
        description="Pairs of vertices, whose labels are then found by search, or triples "
        "`[vertex, vertex, label]`."
    )
    sum: Annotated[Whole, within(1)] = Field(
        description="What the labels, all different and positive, add up to at each vertex."
    )
    one_way: Ends | None = Field(
        None, description="An edge, as `[source, sink]`, to make one-way. By default the first."
    )

    @cached_property
    def vertices(self) -> list[str]:
        names = list(dict.fromkeys(str(name) for edge in self.edges for name in edge[:2]))
        return sorted(names, key=int) if all(map(str.isdecimal, names)) else names

    @cached_property
    def pairs(self) -> list[Edge]:
        return [(self.vertices.index(a), self.vertices.index(b)) for a, b, *_ in self.edges]

    @property
    def labels(self) -> tuple[int, ...]:
        """Those given, if any."""
        return tuple(label for edge in self.edges for label in edge[2:])

    @property
    def directed(self) -> Edge:
        source, sink = self.one_way or self.edges[0][:2]
        return self.vertices.index(source), self.vertices.index(sink)

    @model_validator(mode="after")
    def _magic(self) -> Self:
        if not MAGIC_EDGES.check(len(self.edges)):
            raise InputError("there are no edges", keys=["edges"])
        seen: list[set[str]] = []
        for number, (a, b, *label) in enumerate(self.edges):
            faults = {
                "joins a vertex to itself": a == b,
                "is given twice": {a, b} in seen,
                "needs a label, as others have one": self.labels and not label,
                "needs a positive label of its own": label
                and (label[0] < 1 or label[0] in self.labels[:number]),
            }
            for fault in filter(faults.get, faults):
                cause = f"the edge from {quoted(a)} to {quoted(b)} {fault}"
                raise InputError(cause, keys=["edges", number])
            seen.append({a, b})
        joined = set(seen[0])
        for _ in seen:
            joined.update(*(edge for edge in seen if edge & joined))
        if len(joined) < len(self.vertices):
            raise InputError("the graph is not connected", keys=["edges"])
        for vertex in self.vertices if self.labels else ():
            if (total := sum(edge[2] for edge in self.edges if vertex in edge[:2])) != self.sum:
                cause = f"the labels at {quoted(vertex)} add up to {total}, not to {self.sum}"
                raise InputError(cause, keys=["sum"])
        if self.one_way and set(self.one_way) not in seen:
            raise InputError("one_way: there is no such edge", keys=["one_way"])
        self.check_states(self.vertices)
        return self
