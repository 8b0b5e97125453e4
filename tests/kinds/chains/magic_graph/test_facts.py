import json
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from support import STUDIES

import chancework
from chancework.kinds.chains.magic_graph.model import labellings, symmetries


def test_the_octahedron_has_960_labellings_and_a_fair_walk():
    solid = chancework.load(STUDIES / "magic-octahedron.yaml")
    facts = ("labellings", "symmetries", "doubly_stochastic", "stationary/4")
    assert [solid.fact(name).value for name in facts] == [960, 48, True, Fraction(1, 6)]
    assert sorted(map(int, solid.fact("labels").value)) == list(range(1, 13))
    assert solid.fact("distinct_labellings").value == 20


def test_the_labellings_of_k33_are_the_semi_magic_squares():
    edges = [(row, column) for row in range(3) for column in range(3, 6)]
    assert len(list(labellings(edges, 6, 15))) == 72 == symmetries(edges, 6)
    assert not list(labellings(list(combinations(range(4), 2)), 4, 20))


@pytest.mark.parametrize("reading", ["renormalize", "hold", "double"])
def test_a_one_way_edge_agrees_with_a_high_power(reading):
    solid = chancework.load(STUDIES / "magic-heptahedron.yaml")
    weights = solid.game.chain.matrix().toarray()
    lost, weights[2, 0] = weights[2, 0], 0
    weights[2, 2] += lost * (reading == "hold")
    weights[0, 2] += lost * (reading == "double")
    limit = np.linalg.matrix_power(weights / weights.sum(1, keepdims=True), 512)[0]
    shares = [float(solid.fact(f"one_way_stationary/{reading}/{v}")) for v in range(1, 8)]
    assert shares == pytest.approx(limit)
    assert solid.fact(f"source_least/{reading}").value == 82


@pytest.mark.parametrize(
    ("edges", "said"),
    [
        ([[1, 2], [2, 1]], "given twice"),
        ([[1, 1]], "to itself"),
        ([[1, 2], [3, 4]], "not connected"),
        ([[1, 2, 3], [2, 3]], "needs a label"),
        ([[1, 2, 3], [2, 3, 4]], "add up to 7, not to 3"),
        ([[1, 2], [2, 3], [3, 1]], "no different positive labels"),
    ],
)
def test_faults_are_named(refusal, edges, said):
    text = json.dumps({"kind": "magic_graph", "edges": edges, "sum": 3})
    assert said in refusal(text, fact="stationary/1")


@pytest.mark.parametrize("typed", ["a", "[a]", "[a, b, a]"])
def test_a_one_way_edge_has_two_ends(refusal, typed):
    message = refusal(f"kind: magic_graph\nedges: [[a, b]]\nsum: 3\none_way: {typed}")
    assert "line 4: one_way: write the edge as [source, sink]" in message
