"""Searches on a small graph: its magic labellings and its symmetries."""

from collections.abc import Iterator, Sequence

from chancework.common.errors import WorkLimit

SEARCH_STEPS = WorkLimit(500_000, "a search for labellings or symmetries")  # steps
Edge = tuple[int, int]


def _search_order(edges: Sequence[Edge], size: int) -> list[int]:
    """Edges vertex by vertex, always at the one nearest completion, so that labels are forced."""
    open_at = [[n for n, edge in enumerate(edges) if vertex in edge] for vertex in range(size)]
    order: list[int] = []
    while any(open_at):
        order.extend(sorted(filter(None, open_at), key=len)[0])
        open_at = [[n for n in numbers if n not in order] for numbers in open_at]
    return order


def labellings(edges: Sequence[Edge], size: int, total: int) -> Iterator[tuple[int, ...]]:
    """All ways to give the edges different positive labels that sum to `total` at each vertex."""
    order, labels, used = _search_order(edges, size), [0] * len(edges), set()
    lacking, left = (
        [total] * size,
        [sum(vertex in edge for edge in edges) for vertex in range(size)],
    )
    # The labels sum to size * total / 2, which leaves only so much for the largest.
    largest = size * total // 2 - len(edges) * (len(edges) - 1) // 2
    steps = 0

    def extend(depth: int) -> Iterator[tuple[int, ...]]:
        nonlocal steps
        if depth == len(edges):
            yield tuple(labels)
            return
        a, b = edges[order[depth]]
        left[a], left[b] = i, j = left[a] - 1, left[b] - 1
        high = min(largest, lacking[a] - i * (i + 1) // 2, lacking[b] - j * (j + 1) // 2)
        low = max(1, lacking[a] - i * largest, lacking[b] - j * largest)
        steps = SEARCH_STEPS.check(steps + 1)
        for label in range(low, high + 1):
            if label not in used:
                used.add(label)
                labels[order[depth]] = label
                lacking[a], lacking[b] = lacking[a] - label, lacking[b] - label
                yield from extend(depth + 1)
                lacking[a], lacking[b] = lacking[a] + label, lacking[b] + label
                used.remove(label)
        left[a], left[b] = i + 1, j + 1

    if size * total % 2 == 0:
        yield from extend(0)


def symmetries(edges: Sequence[Edge], size: int) -> int:
    """The number of permutations of the vertices that take edges to edges."""
    joined = {*edges, *((b, a) for a, b in edges)}
    found, steps = 0, 0
    partial: list[tuple[int, ...]] = [()]
    while partial:
        images = partial.pop()
        steps = SEARCH_STEPS.check(steps + size)
        found += (vertex := len(images)) == size
        partial += (
            (*images, image)
            for image in range(size)
            if image not in images
            and all(((v, vertex) in joined) == ((w, image) in joined) for v, w in enumerate(images))
        )
    return found
