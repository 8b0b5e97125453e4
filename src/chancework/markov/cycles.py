"""Exact searches for cycles in a directed graph, within a stated limit on work.

Nodes are numbered from 0. A cycle is a list of two or more distinct nodes, each with an edge to
the next and the last to the first; it is given from its least node. Loops are ignored. Sets of
nodes are held as the bits of an integer.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np

from chancework.common.errors import Limit, WorkLimit

CYCLE_NODES = Limit(2_000, "nodes in a search for cycles")
CYCLE_STEPS = WorkLimit(3_000_000, "a search for cycles")
_SEARCHED_DIRECTLY = 12  # nodes; with so few, importing scipy would double the time of `solve`
_COVER_ENTRIES = 4_000_000  # matrix entries that branch and bound may read before it gives up


def longest_cycle(successors: Sequence[Collection[int]]) -> list[int]:
    """A longest cycle, or an empty list if there is none."""
    graph = _Graph(successors)
    best: list[int] = []
    for part in graph.components():
        if part.bit_count() > len(best):
            best = max(best, graph.longest(part), key=len)
    return _from_least(best)


def cycle_of_length(successors: Sequence[Collection[int]], length: int) -> list[int] | None:
    """A cycle through exactly so many nodes, if there is one."""
    graph = _Graph(successors)
    for part in graph.components():
        if 2 <= length <= part.bit_count() and (cycle := graph.exactly(part, length)):
            return _from_least(cycle)
    return None


def _from_least(cycle: list[int]) -> list[int]:
    first = cycle.index(min(cycle)) if cycle else 0
    return cycle[first:] + cycle[:first]


def _members(nodes: int) -> Iterator[int]:
    while nodes:
        yield (nodes & -nodes).bit_length() - 1
        nodes &= nodes - 1


def _bits(nodes: Collection[int]) -> int:
    return sum(1 << int(node) for node in set(nodes))


class _Graph:
    def __init__(self, successors: Sequence[Collection[int]]) -> None:
        CYCLE_NODES.check(len(successors))
        self.after = [_bits(heads) & ~(1 << tail) for tail, heads in enumerate(successors)]
        self.before = [0] * len(successors)
        for tail, heads in enumerate(self.after):
            for head in _members(heads):
                self.before[head] |= 1 << tail
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps = CYCLE_STEPS.check(self.steps + steps)

    def reach(self, node: int, within: int, edges: list[int]) -> int:
        """The nodes that one edge or more lead to, through `within` alone."""
        seen = waiting = edges[node] & within
        steps = 1
        while waiting and seen != within:
            last = waiting.bit_length() - 1
            new = edges[last] & within & ~seen
            seen, waiting, steps = seen | new, waiting ^ (1 << last) | new, steps + 1
        self.spend(steps)
        return seen

    def between(self, tail: int, head: int, within: int) -> int:
        """The nodes that a walk from tail to head through `within` can use."""
        return self.reach(head, self.reach(tail, within, self.after), self.before)

    def components(self) -> list[int]:
        """The strongly connected components that hold a cycle, largest first."""
        parts, left = [], (1 << len(self.after)) - 1
        for node in range(len(self.after)):
            if left >> node & 1:
                parts.append(self.between(node, node, left))
                left &= ~(parts[-1] | 1 << node)
        return sorted(filter(None, parts), key=int.bit_count, reverse=True)

    def longest(self, part: int) -> list[int]:
        size = part.bit_count()
        cycle = self.grown(self.short_cycle(part), part, size)
        if _SEARCHED_DIRECTLY < size > len(cycle):
            cycle, size = self.from_covers(part, cycle)
        return self.search(part, len(cycle) + 1, size) or cycle

    def exactly(self, part: int, length: int) -> list[int]:
        if len(cycle := self.grown(self.short_cycle(part), part, length)) == length:
            return cycle
        if part.bit_count() > _SEARCHED_DIRECTLY and len(cycle) < length:
            cycle, bound = self.from_covers(part, cycle)
            if length > bound:
                return []
        return cycle if len(cycle) == length else self.search(part, length, length)

    def short_cycle(self, part: int) -> list[int]:
        """A shortest cycle through the first node of a component."""
        root = next(_members(part))
        paths, unseen = [[root]], part & ~(1 << root)
        for path in paths:  # grows while it is read
            if self.after[path[-1]] >> root & 1:
                break
            paths += [[*path, node] for node in _members(self.after[path[-1]] & unseen)]
            unseen &= ~self.after[path[-1]]
        return path

    def grown(self, cycle: list[int], part: int, most: int) -> list[int]:
        """The cycle, a node longer at a time. In a tournament this never sticks (Moon, 1966)."""
        while len(cycle) < most and (longer := self._one_longer(cycle, part & ~_bits(cycle))):
            cycle = longer
        return cycle

    def _one_longer(self, cycle: list[int], spare: int) -> list[int] | None:
        for place in range(len(cycle)):
            for node in _members(self.after[cycle[place - 1]] & self.before[cycle[place]] & spare):
                return [*cycle[:place], node, *cycle[place:]]
        for place in range(len(cycle)):  # two spare nodes take the place of one
            turned = cycle[place + 1 :] + cycle[:place]
            for one in _members(self.after[turned[-1]] & spare):
                self.spend(1)
                for other in _members(self.after[one] & self.before[turned[0]] & spare):
                    return [*turned, one, other]
        return None

    def from_covers(self, part: int, best: list[int]) -> tuple[list[int], int]:
        """A long cycle, and a bound on the length of any, by branch and bound.

        No cycle is longer than the most nodes that disjoint cycles can cover, which is an
        assignment problem. Any other cycle lacks an edge of the cover's shortest one.
        """
        from scipy.optimize import linear_sum_assignment

        nodes = list(_members(part))
        gains = np.array([[self.after[tail] >> head & 1 for head in nodes] for tail in nodes])
        gains = np.where(gains, 1, -len(nodes))
        np.fill_diagonal(gains, 0)
        branches: list[tuple[int, list[tuple[int, int]]]] = [(len(nodes), [])]
        for _ in range(max(4, _COVER_ENTRIES // max(gains.size, 4_000))):
            if not (branches := [branch for branch in branches if branch[0] > len(best)]):
                break
            _, banned = branches.pop()
            allowed = gains.copy()
            for edge in banned:
                allowed[edge] = -len(nodes)
            cycles = permutation_cycles(linear_sum_assignment(allowed, maximize=True)[1].tolist())
            if not (cover := sorted((cycle for cycle in cycles if len(cycle) > 1), key=len)):
                continue
            joined = self._joined([[nodes[place] for place in cycle] for cycle in cover])
            best = max(best, self.grown(joined, part, len(nodes)), key=len)
            edges = zip(cover[0], cover[0][1:] + cover[0][:1], strict=True)
            branches += [(sum(map(len, cover)), [*banned, edge]) for edge in edges]
        return best, max([len(best), *(bound for bound, _ in branches)])

    def _joined(self, cycles: list[list[int]]) -> list[int]:
        """The last cycle, with each of the others that an exchange of two edges splices in."""
        *others, cycle = cycles
        for other in others[::-1] * 2:
            inside = _bits(cycle)
            crossings = (
                (i, j)
                for j in range(len(other))
                if self.before[other[j]] & inside
                for i in range(len(cycle))
                if self.after[cycle[i - 1]] >> other[j] & self.after[other[j - 1]] >> cycle[i] & 1
            )
            if not inside >> other[0] & 1 and (crossing := next(crossings, None)):
                i, j = crossing
                cycle = cycle[:i] + other[j:] + other[:j] + cycle[i:]
        return cycle

    def search(self, part: int, least: int, most: int) -> list[int]:
        """The longest cycle of `least` to `most` nodes, or an empty list, by backtracking."""
        best: list[int] = []
        for root in _members(part):
            part &= ~(1 << root)
            paths, tried = [([root], part)], set()
            while paths and least <= most:
                path, spare = paths.pop()
                if len(path) >= least and self.after[path[-1]] >> root & 1:
                    best, least = path, len(path) + 1
                spare = self.between(path[-1], root, spare)
                state = (path[-1], len(path), spare)
                if len(path) == most or len(path) + spare.bit_count() < least or state in tried:
                    continue
                tried.add(state)
                # The node with the fewest ways on is tried first, before it is cut off.
                heads = _members(self.after[path[-1]] & spare)
                for head in sorted(heads, key=lambda to: -(self.after[to] & spare).bit_count()):
                    self.spend(2 + len(path) // 32)
                    paths.append(([*path, head], spare & ~(1 << head)))
        return best


def permutation_cycles(following: Sequence[int]) -> list[list[int]]:
    """The cycles of a permutation, each from its least node. A fixed point is a cycle of one."""
    cycles, seen = [], set()
    for node in range(len(following)):
        cycle = []
        while node not in seen:
            seen.add(node)
            cycle.append(node)
            node = following[node]
        cycles.append(cycle)
    return list(filter(None, cycles))


def is_cycle(names: list[str], length: int, leads: Callable[[str, str], bool]) -> bool:
    """Whether the names make a cycle of this length. The first may be repeated at the end."""
    names = names[:-1] if len(names) > 1 and names[0] == names[-1] else names
    is_simple = len(names) == len(set(names)) == length
    return is_simple and all(leads(names[place - 1], name) for place, name in enumerate(names))
