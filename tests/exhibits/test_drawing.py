import pytest

from chancework.exhibits import drawing

CORNERS = [(0, 0), (1, 0), (1, 1)]


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes: drawing.heat_map(axes, [[1, 2], [3, 4]], "Count"),
        lambda axes: drawing.arrow_graph(axes, "abc", {(0, 1): "1/2", (1, 2): ""}, CORNERS),
    ],
)
def test_the_quick_layout_gives_the_figure_that_savefig_would(tmp_path, monkeypatch, draw):
    def saved():
        with drawing.style():
            figure, axes = drawing.canvas()
            draw(axes)
        drawing.save(figure, tmp_path / "figure.svg")
        return (tmp_path / "figure.svg").read_bytes()

    quick = saved()
    monkeypatch.setattr(drawing, "_lay_out_for_svg", lambda _: None)
    assert saved() == quick
