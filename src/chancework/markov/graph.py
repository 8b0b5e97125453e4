"""The graph of a chain: what follows from which transitions are possible."""

import numpy as np

from chancework.markov.chain import Array, Chain, Mask

# `solve` has 0.7 s for a small board and scipy takes 0.3 s to load, so small searches go without.
LIBRARY_MOVES = 200_000


def distances(chain: Chain, origins: Mask, *, backward: bool = False) -> Array:
    """The fewest steps from the origins to each state, or to them if `backward`; -1 for none."""
    parents = _search(chain, origins, None, backward)
    # Each round doubles the stretch of the path to the root that every state has measured.
    root = len(chain)
    ahead, steps = np.append(np.where(parents < 0, root, parents), root), np.append(parents >= 0, 0)
    while (ahead != root).any():
        ahead, steps = ahead[ahead], steps + steps[ahead]
    return steps[:root] - 1


def reachable(
    chain: Chain, origins: Mask, *, stop: Mask | None = None, backward: bool = False
) -> Mask:
    """The states that the origins lead to, or that lead to them if `backward`.

    No path leaves a state of `stop`.
    """
    return _search(chain, origins, stop, backward) >= 0


def _search(chain: Chain, origins: Mask, stop: Mask | None, backward: bool) -> Array:
    """Each state's parent in a breadth-first search, negative for none.

    The root is one more state, which leads to the origins.
    """
    used = slice(None) if stop is None else ~stop[chain.sources]
    tails, heads = chain.sources[used], chain.indices[used]
    if backward:
        tails, heads = heads, tails
    root, firsts = len(chain), np.flatnonzero(origins)
    tails = np.concatenate([tails, np.full(len(firsts), root)], dtype=np.int32)
    heads = np.concatenate([heads, firsts], dtype=np.int32)
    if len(tails) >= LIBRARY_MOVES:
        from scipy.sparse import csr_array
        from scipy.sparse.csgraph import breadth_first_order

        moves = csr_array((np.ones(len(tails)), (tails, heads)), shape=(root + 1, root + 1))
        return breadth_first_order(moves, root)[1][:root]
    order = np.argsort(tails, kind="stable")
    first = np.searchsorted(tails[order], np.arange(root + 2)).tolist()
    neighbours, parents, queue = heads[order].tolist(), [-1] * root, [root]
    for state in queue:
        for other in neighbours[first[state] : first[state + 1]]:
            if parents[other] < 0:
                parents[other] = state
                queue.append(other)
    return np.array(parents)


def strong_components(size: int, tails: Array, heads: Array) -> Array:
    """A label for each node of a directed graph, shared by those that can reach each other."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    arrows = csr_array((np.ones(len(tails), bool), (tails, heads)), shape=(size, size))
    return connected_components(arrows, connection="strong")[1]


def class_labels(chain: Chain, inside: Mask | None = None) -> Array:
    """A label for each state, shared by those that can reach each other within `inside`."""
    used = slice(None) if inside is None else inside[chain.sources] & inside[chain.indices]
    return strong_components(len(chain), chain.sources[used], chain.indices[used])


def communicating_classes(chain: Chain, inside: Mask | None = None) -> list[Array]:
    """The communicating classes among `inside`, in the order of their first states."""
    states = np.arange(len(chain)) if inside is None else np.flatnonzero(inside)
    labels = class_labels(chain, inside)[states]
    order = np.argsort(labels, kind="stable")
    groups = np.split(states[order], np.flatnonzero(np.diff(labels[order])) + 1)
    return sorted((group for group in groups if len(group)), key=lambda group: group[0])


def recurrent(chain: Chain) -> Mask:
    """The states of the closed classes."""
    labels = class_labels(chain)
    leaving = labels[chain.sources] != labels[chain.indices]
    return ~np.isin(labels, labels[chain.sources[leaving]])


def periods(chain: Chain, states: list[int]) -> Array:
    """The periods of states that cannot reach one another; 0 for one on no cycle."""
    labels, level = class_labels(chain), distances(chain, chain.mask(states))
    used = labels[chain.sources] == labels[chain.indices]
    tails, heads = chain.sources[used], chain.indices[used]
    found = np.zeros(len(chain), int)
    np.gcd.at(found, labels[tails], level[tails] + 1 - level[heads])
    return found[labels[states]]
