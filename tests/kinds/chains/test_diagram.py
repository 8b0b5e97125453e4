"""State diagrams, judged by the boxes that matplotlib draws."""

import random
from itertools import combinations

import pytest
from flint import fmpq
from matplotlib.backends.backend_agg import FigureCanvasAgg

from chancework.kinds.chains.diagram.picture import StateDiagram, chance_labels
from chancework.markov.chain import Chain


def chain_of(*weights):
    rows = [{to: fmpq(w, sum(row.values())) for to, w in row.items()} for row in weights]
    return Chain.from_rows([f"state {n}" for n in range(len(rows))], rows)


def random_chain(size, moves):
    draw = random.Random(size)
    heads = (draw.sample(range(size), moves) for _ in range(size))
    return chain_of(*({to: draw.randint(1, 9) for to in row} for row in heads))


YAHTZEE = chain_of(
    {0: 120, 1: 900, 2: 250, 3: 25, 4: 1},
    {1: 120, 2: 80, 3: 15, 4: 1},
    {2: 25, 3: 10, 4: 1},
    {3: 5, 4: 1},
    {4: 1},
)
RUIN = chain_of({0: 1}, *({n - 1: 19, n + 1: 18} for n in range(1, 14)), {14: 1})


def drawn(chain):
    diagram = StateDiagram(chain.names(), chance_labels(chain), 0)
    figure = diagram.figure([], [])
    renderer = FigureCanvasAgg(figure).get_renderer()
    return diagram, [(t.get_text(), t.get_window_extent(renderer)) for t in figure.axes[0].texts]


@pytest.mark.parametrize(
    "chain",
    [YAHTZEE, RUIN, chain_of({0: 1}), random_chain(4, 4), random_chain(9, 1), random_chain(15, 2)],
    ids=["yahtzee", "ruin", "alone", "complete", "in pieces", "sparse"],
)
def test_no_text_lies_over_another_and_each_arrow_ends_at_its_state(chain):
    diagram, texts = drawn(chain)
    assert diagram.layout.is_readable
    assert len(texts) == len(chain) + len(chain.indices) + 1
    assert [(a, b) for (a, one), (b, other) in combinations(texts, 2) if one.overlaps(other)] == []
    for (_, head), curve in diagram.layout.curves.items():
        assert abs(diagram.layout.places - curve[-1]).argmin() == head


def test_a_walk_on_a_line_is_drawn_in_order():
    places = drawn(RUIN)[0].layout.places
    for state in range(14):
        gaps = abs(places - places[state])
        assert gaps[state + 1] < 1.5 * sorted(gaps)[1]


def test_a_tangle_is_known_for_one():
    assert not drawn(random_chain(8, 7))[0].layout.is_readable


@pytest.mark.parametrize(
    ("rows", "labels"),
    [
        ([{0: 1, 1: 1295}, {0: 1, 1: 1}], "1/1296 1295/1296 1/2 1/2"),
        ([{0: 15, 1: 85}, {0: 1, 1: 1}], "0.15 0.85 0.5 0.5"),
        ([{0: 1, 1: 2002}, {0: 1, 1: 1}], "0.0005 0.9995 0.5000 0.5000"),
        ([{0: 1, 1: 10**9}, {1: 1}], "1.00 × 10⁻⁹ 1 − 1.00 × 10⁻⁹ 1"),
    ],
)
def test_all_chances_are_written_in_one_style(rows, labels):
    assert " ".join(chance_labels(chain_of(*rows)).values()) == labels
