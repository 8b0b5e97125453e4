import random
from itertools import combinations

import pytest

from chancework.common.errors import Limit, TooLarge
from chancework.markov import cycles
from chancework.markov.cycles import cycle_of_length, longest_cycle


def is_cycle(successors, cycle):
    distinct = len(set(cycle)) == len(cycle)
    return distinct and all(cycle[i] in successors[cycle[i - 1]] for i in range(len(cycle)))


def ring_lengths(successors):
    """By following every path."""
    paths = [[node] for node in range(len(successors))]
    for path in paths:
        paths += [[*path, to] for to in successors[path[-1]] if to > path[0] and to not in path]
    return {len(path) for path in paths if len(path) > 1 and path[0] in successors[path[-1]]}


def petersen(spokes):
    successors = [set() for _ in range(2 * spokes)]
    for i in range(spokes):
        inner = spokes + i
        for a, b in (i, (i + 1) % spokes), (i, inner), (inner, spokes + (i + 2) % spokes):
            successors[a].add(b)
            successors[b].add(a)
    return successors


def test_every_length_agrees_with_following_every_path():
    chance = random.Random(1)
    for _ in range(250):
        size = chance.randint(1, 20)
        density = chance.uniform(1, 2.8) / size
        graph = [{to for to in range(size) if chance.random() < density} for _ in range(size)]
        lengths, longest = ring_lengths(graph), longest_cycle(graph)
        assert len(longest) == max(lengths, default=0) and is_cycle(graph, longest)
        for length in range(size + 2):
            cycle = cycle_of_length(graph, length)
            assert (cycle is not None) == (length in lengths)
            assert cycle is None or len(cycle) == length and is_cycle(graph, cycle)


def test_the_petersen_graph_lacks_rings_of_seven_and_ten():
    assert [n for n in range(12) if cycle_of_length(petersen(5), n)] == [2, 5, 6, 8, 9]


def test_a_strong_tournament_has_rings_of_every_length():
    chance, graph = random.Random(2), [set() for _ in range(60)]
    for pair in combinations(range(60), 2):
        winner, loser = chance.sample(pair, 2)
        graph[winner].add(loser)
    for length in range(3, 61):
        cycle = cycle_of_length(graph, length)
        assert len(cycle) == length and is_cycle(graph, cycle)


def test_a_hard_search_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(cycles, "CYCLE_STEPS", Limit(5_000, "steps"))
    monkeypatch.setattr(cycles, "_COVER_ENTRIES", 0)
    with pytest.raises(TooLarge, match="limit is 5,000"):
        longest_cycle(petersen(23))
