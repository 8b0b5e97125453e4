"""State diagrams, judged by the boxes that matplotlib draws."""

import random
from itertools import combinations

import numpy as np
import pytest
from flint import fmpq
from matplotlib.backends.backend_agg import FigureCanvasAgg

from chancework.exhibits import drawing
from chancework.exhibits.diagram import chance_labels, state_diagram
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


QUEUE = chain_of(*({max(n - 1, 0): 2, n: 3, min(n + 1, 11): 1} for n in range(12)))


def centres(figure):
    """Of the states, by their names."""
    texts = figure.axes[0].texts
    return np.array([complex(*t.get_position()) for t in texts if "state" in t.get_text()])


@pytest.mark.parametrize(
    "chain",
    [YAHTZEE, QUEUE, chain_of({0: 1}), random_chain(4, 4), random_chain(9, 1), random_chain(15, 2)],
    ids=["yahtzee", "queue", "alone", "complete", "in pieces", "sparse"],
)
def test_no_text_lies_over_another_and_each_arrow_joins_its_states(chain):
    figure = state_diagram(chain, start=0)
    (axes,), renderer = figure.axes, FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer) for text in axes.texts]
    assert len(boxes) == len(chain) + len(chain.indices) + 1
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))

    def nearest(point):
        return abs(centres(figure) - complex(*point)).argmin()

    lines, tips = iter(axes.lines), iter(axes.patches)
    for (tail, head), text in zip(chance_labels(chain), axes.texts, strict=False):
        first = next(lines).get_xydata()
        last = first if tail == head else next(lines).get_xydata()
        assert (nearest(first[0]), nearest(next(tips).get_xy()[0])) == (tail, head)
        assert np.hypot(*(last - text.get_position()).T).min() < 20


def test_a_long_walk_on_a_line_is_drawn_in_order_at_full_size():
    figure = state_diagram(RUIN)
    places = centres(figure)
    assert min(text.get_size() for text in figure.axes[0].texts) > 6.5
    for state in range(14):
        gaps = abs(places - places[state])
        assert gaps[state + 1] < 1.5 * sorted(gaps)[1]


def test_a_tangle_is_not_drawn():
    assert state_diagram(random_chain(8, 7)) is None


def test_names_stay_text_and_the_bytes_repeat(tmp_path):
    rows = random_chain(10, 2)
    names = ["<b>&", '"$x$', "a\\n", "(0, 1)", "0", *"vwxyz"]
    chain = Chain.from_rows(names, [rows.row(state) for state in range(10)])
    for file in ("a.svg", "b.svg"):
        drawing.save(figure := state_diagram(chain, 0, [9]), tmp_path / file)
    assert set(names) < {text.get_text() for text in figure.axes[0].texts}
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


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
