from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from chancework.exhibits import drawing, layout

CORNERS = [(0, 0), (1, 0), (1, 1)]
NAMES = ["A long name of a bar", "Two\nlines", "b"]


def bars(axes):
    axes.bar(range(3), [1e6, 2e7, -3e7], label="Bars")
    drawing.name_ticks(axes.xaxis, NAMES, 7, upright=True)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1))


PLOTS = {
    "line": lambda axes: (axes.plot([0, 10_000], [0, 0.001]), axes.set_xlim(0, 10_000)),
    "log": lambda axes: (axes.loglog([1, 1e4], [1e-12, 1]), axes.set_title("Title")),
    "bars": bars,
    "map": lambda axes: drawing.heat_map(axes, [[1, 2], [3, 4]], "Count", "ab", NAMES[:2]),
    "even map": lambda axes: drawing.heat_map(axes, [[1, 1], [1, 1]], "Count", below=32),
    "factor": lambda axes: axes.plot([0, 1], [1e12, 3e12]),
}


def saved(draw, path, columns=1):
    with drawing.style():
        figure, panels = drawing.canvas(3, columns, squeeze=False)
        for axes in panels[0]:
            draw(axes)
            axes.set(xlabel="Across", ylabel="Up, in\ntwo lines")
    drawing.save(figure, path)
    return figure


@pytest.mark.parametrize("columns", [1, 2])
@pytest.mark.parametrize("plot", PLOTS)
def test_no_label_overlaps_another_or_leaves_the_figure(tmp_path, plot, columns):
    figure = saved(PLOTS[plot], tmp_path / "figure.svg", columns)
    figure.set_dpi(600)  # so that hinting does not widen small text
    with drawing.style():
        (canvas := FigureCanvasAgg(figure)).draw()
    texts = [
        one
        for axes in figure.axes
        for one in (*axes.texts, axes.xaxis.label, axes.yaxis.label, axes.title, axes.get_legend())
        if one and getattr(one, "get_text", lambda: True)()
    ]
    boxes = [one.get_window_extent(canvas.get_renderer()) for one in texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes)


def test_each_tick_keeps_its_place_and_its_label(tmp_path):
    (axes,) = saved(PLOTS["line"], tmp_path / "figure.svg").axes
    across = {text.get_position()[0]: text.get_text() for text in axes.texts[:6]}
    assert across == {spot: str(spot) for spot in range(0, 10_001, 2_000)}
    assert list(axes.lines[1].get_xdata()) == list(across)


def test_a_common_factor_of_the_ticks_is_printed(tmp_path):
    saved(PLOTS["factor"], tmp_path / "figure.svg")
    assert "1e12" in (tmp_path / "figure.svg").read_text()


@pytest.mark.parametrize("below", [None, 32])
def test_a_colour_scale_has_each_colour_at_its_number(tmp_path, below):
    values = [[0, 10], [10, 0]]
    figure = saved(lambda a: drawing.heat_map(a, values, "", below=below), tmp_path / "figure.svg")
    (canvas := FigureCanvasAgg(figure)).draw()
    (axes,), pixels = figure.axes, np.asarray(canvas.buffer_rgba())[::-1]
    box = axes.artists[0].get_window_extent(canvas.get_renderer())
    marks = {text.get_text(): text.get_window_extent().get_points().mean(0) for text in axes.texts}
    along = int(below is None)
    for number in (2, 8):
        spot = box.p0 + box.size * ((number / 10, 0.5) if below else (0.5, number / 10))
        assert abs(marks[str(number)] - spot)[along] < 3
        colour = axes.images[0].to_rgba(number, bytes=True)
        assert abs(pixels[int(spot[1]), int(spot[0])].astype(int) - colour).max() < 12


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes: (axes.plot([0, 1]), axes.grid()),
        lambda axes: drawing.arrow_graph(axes, "abc", {(0, 1): "1/2", (1, 2): ""}, CORNERS),
    ],
)
def test_any_other_layout_gives_the_figure_that_savefig_would(tmp_path, monkeypatch, draw):
    saved(draw, quick := tmp_path / "quick.svg")
    monkeypatch.setattr(layout, "lay_out", lambda *_: None)
    saved(draw, slow := tmp_path / "slow.svg")
    assert quick.read_bytes() == slow.read_bytes()


@pytest.mark.filterwarnings("error")
def test_a_rehearsal_changes_no_figure(tmp_path):
    saved(bars, before := tmp_path / "before.svg")
    drawing.rehearse()
    saved(bars, after := tmp_path / "after.svg")
    assert before.read_bytes() == after.read_bytes()
