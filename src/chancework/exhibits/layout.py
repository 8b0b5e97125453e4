"""Where the axes of a figure lie, and their ticks. Lengths are in points.

matplotlib's layout engine and its ticks, of five artists each, take most of a plot's time. So a
plain row of axes is measured from its labels' words, and its ticks become a line and some texts.
"""

import io
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text
from matplotlib.transforms import Bbox, offset_copy

from chancework.exhibits.fonts import text_width

_PAD, _GAP, _LEADING = 3, 9, 1.2  # around the figure; between two panels; in font sizes


def lay_out(figure: Figure, suffix: str) -> None:
    """Fix the layout now, where that is quicker than leaving it to `savefig`."""
    engine = figure.get_layout_engine()
    # An arrow stops at the box of a text, which only a drawing puts in place.
    if not engine or any(isinstance(p, FancyArrowPatch) for a in figure.axes for p in a.patches):
        return
    dpi, figure.dpi = figure.dpi, FigureCanvasSVG(figure).fixed_dpi
    if _is_plain_row(figure) and _fit_row(figure):
        figure.set_layout_engine(None)
    elif suffix == ".svg":
        engine.execute(figure)
        figure.set_layout_engine(None)
    figure.dpi = dpi


def _is_plain_row(figure: Figure) -> bool:
    row = figure.axes
    places = [spec and spec.get_geometry() for spec in map(Axes.get_subplotspec, row)]
    first = (axis.get_major_ticks(1)[0] for axes in row for axis in (axes.xaxis, axes.yaxis))
    return (
        places == [(1, len(row), i, i) for i in range(len(row))]
        and not figure.legends
        and not any(tick.gridline.get_visible() or tick.tick2line.get_visible() for tick in first)
        and all(axes.axison and (len(row) == 1 or axes.get_aspect() == "auto") for axes in row)
    )


class _Ticks(NamedTuple):
    """Those of one axis that are in view. All look like its first, the `model`."""

    axis: Any
    model: Any
    labels: dict[float, str]

    @classmethod
    def of(cls, axis: Any) -> "_Ticks":
        spots, model = axis.get_majorticklocs(), axis.get_major_ticks(1)[0]
        labels = dict(zip(spots, axis.get_major_formatter().format_ticks(spots), strict=True))
        shown = model.label1.get_visible()
        return cls(axis, model, {spot: labels[spot] * shown for spot in _in_view(axis, spots)})

    @property
    def along(self) -> int:
        return int(self.axis is self.axis.axes.yaxis)

    def sizes(self) -> Any:
        """The width and height of each label."""
        size, turn = self.model.label1.get_size(), np.radians(self.model.label1.get_rotation())
        upright = [
            (max(text_width(line, size) for line in lines), size * (_LEADING * len(lines) - 0.2))
            for lines in (label.split("\n") for label in self.labels.values())
        ]
        cos, sin = abs(np.cos(turn)), abs(np.sin(turn))
        return np.reshape(upright, (-1, 2)) @ [[cos, sin], [sin, cos]]

    def depth(self) -> float:
        """How far they reach from the axis."""
        marks = self.model.get_tick_padding() + self.model.get_pad()
        return marks + self.sizes()[:, 1 - self.along].max() if self.labels else 0

    def box(self, renderer: Any) -> Bbox:
        """Around the axis with its ticks and its label."""
        axes, along, label = self.axis.axes, self.along, self.axis.label
        corners = axes.bbox.get_points().copy()
        corners[0, 1 - along] -= self.depth()
        if label.get_text():
            thickness = label.get_window_extent(renderer).size[1 - along]
            corners[0, 1 - along] -= self.axis.labelpad + thickness
        if self.labels:
            at = self.model.tick1line.get_transform().transform(self._points([*self.labels]))
            ends = at[:, along] + np.outer((-0.5, 0.5), self.sizes()[:, along])
            ends = np.append(ends, corners[:, along])
            corners[:, along] = ends.min(), ends.max()
        return Bbox(corners)

    def _points(self, spots: Any) -> Any:
        return np.outer(spots, np.eye(2)[self.along])

    def settle(self) -> None:
        """Put plain artists in the place of the ticks."""
        axis, axes = self.axis, self.axis.axes
        marks = [(self.model, [*self.labels])]
        if minor := _in_view(axis, axis.get_minorticklocs()):
            marks.append((axis.get_minor_ticks(1)[0], minor))
        for model, spots in marks:
            line = Line2D(*self._points(spots).T, zorder=axis.get_zorder())
            line.update_from(model.tick1line)
            axes.add_artist(line).set_clip_on(False)
        for point, label in zip(self._points([*self.labels]), self.labels.values(), strict=True):
            text = Text(point[0], point[1], label)
            text.update_from(self.model.label1)
            axes.add_artist(text).set_clip_on(False)
        x, y = -(self.depth() + axis.labelpad) * np.eye(2)[1 - self.along]
        beside = offset_copy(axes.transAxes, axes.figure, x, y, units="points")
        axis.set_label_coords(*self._points([0.5])[0], transform=beside)
        axis.set_ticks([])
        axis.set_ticks([], minor=True)


def _in_view(axis: Any, spots: Any) -> list[float]:
    if not len(spots):
        return []
    scale = axis.get_transform().transform
    low, high = sorted(scale(axis.get_view_interval()))
    within = abs(scale(np.asarray(spots, float)) - (low + high) / 2) <= (high - low) * (0.5 + 1e-9)
    return list(np.asarray(spots)[within])


def _margins(axes: Axes, ticks: list[_Ticks], renderer: Any) -> Any:
    """The room that the axes need to their left, below, to their right and above."""
    legend = axes.get_legend()
    outside = [legend] if legend and legend.get_bbox_to_anchor() is not axes.bbox else []
    others = [one for one in (*axes.texts, *axes.artists, *outside) if one.get_in_layout()]
    boxes = [*(one.box(renderer) for one in ticks), *(a.get_tightbbox(renderer) for a in others)]
    if axes.get_title():  # no margin mends one that is too wide
        boxes.append(Bbox([axes.bbox.p0, (axes.bbox.x1, axes.title.get_tightbbox(renderer).y1)]))  # type: ignore[union-attr]
    whole = Bbox.union([box for box in boxes if box and np.isfinite(box.extents).all()])
    return np.subtract(whole.extents, axes.bbox.extents) * (-1, -1, 1, 1)


def _fit_row(figure: Figure) -> bool:
    """False if there is no room, or an axis has a common factor, which only its own ticks print."""
    row, (width, height) = figure.axes, figure.bbox.size
    renderer = RendererSVG(width, height, io.StringIO())
    shares = np.array(row[0].get_gridspec().get_width_ratios(), float)  # type: ignore[union-attr]
    needed = np.zeros((len(row), 4))
    for attempt in range(5):  # the ticks depend on the room, and the room on the ticks
        for axes in row:
            axes.apply_aspect()
        ticks = [[_Ticks.of(axes.xaxis), _Ticks.of(axes.yaxis)] for axes in row]
        if any(one.axis.get_major_formatter().get_offset() for own in ticks for one in own):
            return False
        now = np.array([_margins(*pair, renderer) for pair in zip(row, ticks, strict=True)])
        if attempt and (now < needed + _PAD / 2).all():
            break
        needed = np.maximum(now, needed) if attempt > 1 else now
        left, below, right, above = needed.T
        across = width - 2 * _PAD - _GAP * (len(row) - 1) - left.sum() - right.sum()
        tall = height - 2 * _PAD - below.max() - above.max()
        if min(across, tall) <= 0:
            return False
        x = _PAD
        for i, wide in enumerate(across * shares / shares.sum()):
            bounds = np.array([x + left[i], _PAD + below.max(), wide, tall])
            row[i].set_position(tuple(bounds / (width, height, width, height)))
            row[i].set_in_layout(True)  # for matplotlib's engine, should this one give up
            x += left[i] + wide + right[i] + _GAP
    for own in ticks:
        for one in own:
            one.settle()
    return True
