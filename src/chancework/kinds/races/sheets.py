"""A race with its legend, as a figure of the report or as a page to play on."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple, Protocol

from chancework.common.errors import Limit, TooLarge
from chancework.exhibits import drawing
from chancework.kinds.races.legend import Key, Legend, Rule
from chancework.kinds.races.lettering import Fitted, fitted, write

PRINTED_SQUARES = Limit(900, "squares on a page to play on")
_MM = 72 / 25.4
_SMALLEST, _LARGEST = 10 * _MM, 60 * _MM  # a square on a page; the smallest holds a counter
_MARGIN, _TITLE, _GAP = 10 * _MM, 40, 12
_FIGURE_LABELS = 24


class Plan(Protocol):
    """One way to lay a race out. Its lengths are in squares, and `unit` is a square in points."""

    @property
    def extent(self) -> tuple[float, float]: ...

    def draw(self, axes: drawing.Axes, unit: float) -> None:
        """Fill axes that have the shape of `extent`."""

    def keys(self) -> list[Key]: ...

    def crowded_out(self, unit: float) -> dict[int, str]:
        """The labels for which their squares are too small."""


@drawing.style()
def figure(plan: Plan, rules: Sequence[Rule], unit: float, size: float) -> drawing.Figure:
    """As wide as the report's text, with a legend of that font size."""
    width, labels = 72 * drawing.WIDTH, _label_lines(plan, unit)
    if more := len(labels[_FIGURE_LABELS:]):
        labels[_FIGURE_LABELS:] = [f"and {more} more labels"]
    clauses = [drawing.short(rule.brief, 200) for rule in rules if rule.brief]
    legend = Legend(plan.keys(), clauses + labels, width - 8, size, listed=False)
    below = legend.height + 6
    made, axes = drawing.sheet(width, below + plan.extent[1] * unit + 1)
    legend.draw(axes, 4, legend.height + 1)
    _place(made, plan, unit, below)
    return made


class _Page(NamedTuple):
    merit: float
    paper: tuple[float, float]
    plan: Plan
    unit: float
    legend: Legend


@drawing.style()
def page(
    title: str,
    plans: Sequence[tuple[Plan, float]],
    rules: Sequence[Rule],
    paper: tuple[float, float],
    advice: str = "",
) -> drawing.Figure:
    """The plan and the way up that give the largest squares. Each plan has a weight in that."""
    pages = list(_pages(plans, rules, paper))
    if not (playable := [one for one in pages if one.unit >= _SMALLEST]):
        side = int(max(one.unit for one in pages) / _MM)
        cause = f"its squares would be {side} mm wide" if side > 0 else "its rules alone fill it"
        raise TooLarge(
            f"the board is too large to play on this paper: {cause}, and a counter needs "
            f"{_SMALLEST / _MM:.0f} mm; try a larger --paper{advice}"
        )
    _, (width, height), plan, unit, legend = max(playable, key=lambda one: one.merit)
    made, axes = drawing.sheet(width, height)
    title = drawing.short(title, 200)
    heading = fitted(title, width - 2 * _MARGIN, _TITLE - 6, 26) or Fitted([], 0)
    write(axes, width / 2, height - _MARGIN - _TITLE / 2 + 3, heading, 1)
    spare = _room(height, legend) - plan.extent[1] * unit
    legend.draw(axes, _MARGIN, _MARGIN + legend.height + spare / 4)
    _place(made, plan, unit, _MARGIN + legend.height + _GAP + spare / 2)
    return made


def _pages(
    plans: Sequence[tuple[Plan, float]], rules: Sequence[Rule], paper: tuple[float, float]
) -> Iterator[_Page]:
    """Portrait and large type are preferred, unless the squares gain much without them."""
    keys, sentences = plans[0][0].keys(), [rule.plain for rule in rules]
    orientations = [(paper, 1), (paper[::-1], 0.95)]
    sizes = [(12, 1), (10.5, 0.97), (9, 0.92)]
    for ((width, height), upright), (size, large) in product(orientations, sizes):
        inner = width - 2 * _MARGIN
        bare = Legend(keys, sentences, inner, size, listed=True)
        for plan, weight in plans:
            legend = bare
            labels: list[str] = []
            # Labels that move to the legend shrink the squares, which may crowd out more.
            while (unit := _unit(plan, inner, _room(height, legend))) >= _SMALLEST:
                if len(now := _label_lines(plan, unit)) <= len(labels):
                    break
                labels = now
                legend = Legend(keys, [*sentences, "; ".join(labels)], inner, size, listed=True)
            yield _Page(unit * weight * upright * large, (width, height), plan, unit, legend)


def _room(height: float, legend: Legend) -> float:
    return height - 2 * _MARGIN - _TITLE - _GAP - legend.height


def _unit(plan: Plan, width: float, height: float) -> float:
    return min(width / plan.extent[0], height / plan.extent[1], _LARGEST)


def _label_lines(plan: Plan, unit: float) -> list[str]:
    return [f"{square}: {label}" for square, label in sorted(plan.crowded_out(unit).items())]


def _place(made: drawing.Figure, plan: Plan, unit: float, bottom: float) -> None:
    width, height = 72 * made.get_size_inches()
    wide, high = plan.extent[0] * unit / width, plan.extent[1] * unit / height
    axes = made.add_axes(((1 - wide) / 2, bottom / height, wide, high))
    axes.set_axis_off()
    plan.draw(axes, unit)
