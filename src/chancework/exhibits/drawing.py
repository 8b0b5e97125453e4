"""The one figure style, and the plots that several kinds share. matplotlib loads on first use."""

import io
import string
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, nullcontext
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from chancework.exhibits.fonts import text_width as text_width
from chancework.exhibits.style import MINUS, TIMES, significant, wrapped

if TYPE_CHECKING:
    import matplotlib.axes
    import matplotlib.figure

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
INK, GREY, PALE = "#222222", "#8A8A8A", "#E8E8E8"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK, GREY, YELLOW)
SEQUENTIAL, DIVERGING = "YlGnBu", "RdBu"
WIDTH = 6.3  # inches: the paper's text width, so figures print at their own size
# inches: an indented line of LaTeX's `article`, and its page less a caption
_LATEX_WIDTH, _LATEX_HEIGHT = 4.55, 6.4
SMALL = 6.5  # points: the least size of a label
NAMED_CELLS = 32  # a heat map with more has numbers
_DPI, _RANKED_BARS, _SALT = 200, 60, "chancework"

Point = tuple[float, float]
Axes: TypeAlias = "matplotlib.axes.Axes"
Figure: TypeAlias = "matplotlib.figure.Figure"


@contextmanager
def style() -> Iterator[None]:
    """A block in which figures are made and saved. The caller's own settings return after it."""
    import matplotlib as mpl

    is_nested = mpl.rcParams["svg.hashsalt"] == _SALT  # the settings are slow to copy
    with nullcontext() if is_nested else mpl.rc_context(_settings()):
        yield


@cache
def _settings() -> dict[Any, Any]:
    import matplotlib as mpl
    from cycler import cycler

    settings: dict[Any, Any] = {
        "axes.prop_cycle": cycler(color=PALETTE),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.limits": (-5, 8),
        "axes.linewidth": 0.6,
        "axes.titlesize": 8.5,
        "font.size": 8,
        "image.cmap": SEQUENTIAL,
        "image.interpolation": "none",
        "legend.frameon": False,
        "lines.linewidth": 1.3,
        "lines.markersize": 3.5,
        "pdf.fonttype": 42,  # publishers refuse Type 3, the default
        "savefig.dpi": _DPI,
        "svg.hashsalt": _SALT,
        "text.parse_math": False,  # users' text stays text
    }
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(settings)
        return {key: mpl.rcParams[key] for key in mpl.rcParams if key != "backend"}


@style()
def canvas(
    height: float = 2.6, columns: int = 1, rows: int = 1, width: float = WIDTH, **options: Any
) -> tuple[Figure, Any]:
    """A figure in the house style with its axes, as `Figure.subplots` gives them."""
    import matplotlib.figure

    figure = matplotlib.figure.Figure((width, height), layout="compressed")
    return figure, figure.subplots(rows, columns, **options)


@style()
def sheet(width: float, height: float, scale: float = 1) -> tuple[Figure, Axes]:
    """A bare figure to lay out by hand, in points from its lower left corner, times `scale`."""
    import matplotlib.figure

    figure = matplotlib.figure.Figure((width * scale / 72, height * scale / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    return figure, axes


@style()
def save(figure: Figure, path: Path) -> None:
    """Write the format that the suffix names, with nothing in it that changes between runs.

    A PDF or PNG states a size that fits a LaTeX page.
    """
    from matplotlib.ticker import FuncFormatter, LogFormatter

    from chancework.exhibits.layout import lay_out

    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            # matplotlib's own labels on a log axis are TeX, which the style leaves unparsed.
            if isinstance(axis.get_major_formatter(), LogFormatter):
                axis.set_major_formatter(FuncFormatter(_log_label))
            if isinstance(axis.get_minor_formatter(), LogFormatter):
                axis.set_minor_formatter("")
    lay_out(figure, path.suffix)
    if path.suffix == ".svg":
        figure.savefig(path, metadata={"Date": None, "Creator": None})
        return
    width, height = figure.get_size_inches()
    scale = min(1, _LATEX_WIDTH / width, _LATEX_HEIGHT / height)
    if path.suffix == ".pdf":
        _save_pdf(figure, path, scale)
    else:
        stated = {"dpi": (_DPI / scale,) * 2}
        figure.savefig(path, metadata={"Software": None}, pil_kwargs=stated)


def _save_pdf(figure: Figure, path: Path, scale: float) -> None:
    """`savefig` cannot scale a page, and a smaller figure would be laid out differently."""
    from matplotlib.backends.backend_mixed import MixedModeRenderer
    from matplotlib.backends.backend_pdf import Op, PdfFile, RendererPdf

    width, height = figure.get_size_inches()
    dpi, figure.dpi = figure.dpi, 72
    with closing(PdfFile(path, metadata={"CreationDate": None})) as file:
        file.newPage(width * scale, height * scale)
        file.width, file.height = width, height  # what lies beyond these is not drawn
        file.output(scale, 0, 0, scale, 0, 0, Op.concat_matrix)
        vectors = RendererPdf(file, _DPI, height, width)
        figure.draw(MixedModeRenderer(figure, width, height, _DPI, vectors))  # type: ignore[arg-type]
        vectors.finalize()
        file.finalize()
    figure.dpi = dpi


@style()
def rehearse() -> None:
    """Load the modules, settings and fonts that the first figure of a process would wait for."""
    from chancework.exhibits.layout import lay_out

    figure, axes = canvas()
    heat_map(axes, [[0, 1], [2, 3]], "Label")
    text_width(string.ascii_letters + string.digits + " .,", 1)
    lay_out(figure, ".svg")
    figure.savefig(io.BytesIO(), format="svg")


def _log_label(value: float, _position: int) -> str:
    if 1e-3 <= abs(value) < 1e5:
        return f"{value:,g}"
    return significant(value, 1).removeprefix(f"1 {TIMES} ")


def ink_on(fill: str) -> str:
    """The colour of text that stands out from this one."""
    from matplotlib.colors import to_rgb

    red, green, blue = to_rgb(fill)
    return INK if 0.3 * red + 0.59 * green + 0.11 * blue > 0.48 else "white"


def short(label: str, most: int = 18) -> str:
    """A user's name, cut so that it cannot crowd a figure."""
    label = " ".join(label.split())
    return label if len(label) <= most else label[: most - 1] + "…"


def folded(label: str, inches: float) -> str:
    """An axis label in up to three lines, none longer than its axis."""
    return "\n".join(wrapped(label, 72 * inches, partial(text_width, size=8), 3))


def colour_scale(axes: Axes, scale: Any, label: str, below: float | None = None) -> None:
    """A labelled bar of a linear scale's colours: right of the axes, or so many points below.

    `Figure.colorbar` takes several times as long, for axes of its own and a raster of the figure.
    """
    import numpy as np
    from matplotlib.image import BboxImage
    from matplotlib.lines import Line2D
    from matplotlib.ticker import MaxNLocator
    from matplotlib.transforms import Affine2D, Bbox, ScaledTranslation, TransformedBbox
    from matplotlib.transforms import blended_transform_factory as blended

    # A place is points across the bar, and along it a share of the axes or, if bare, the figure.
    flat, low, high = below is not None, scale.norm.vmin, scale.norm.vmax
    order, out, near = (1, -1, below or 0) if flat else (-1, 1, 8)
    edge = ScaledTranslation(not flat, 0, axes.transAxes)  # type: ignore[arg-type]
    points = Affine2D().scale(out / 72) + axes.figure.dpi_scale_trans + edge
    along = axes.figure.transFigure if flat and not axes.axison else axes.transAxes
    place = blended(*(along, points)[::order])
    spots = MaxNLocator(3 if flat and high >= 1e4 else 5, steps=[1, 2, 5, 10]).tick_values(
        low, high
    )
    spots = [spot for spot in spots if -1e-9 <= scale.norm(spot) <= 1 + 1e-9]
    shares = 0.1 + 0.8 * scale.norm(spots)
    corners = [(0.1, near + 6), (0.9, near)] if flat else [(near, 0.1), (near + 6, 0.9)]
    bar = BboxImage(TransformedBbox(Bbox(corners), place))
    ramp = scale.to_rgba(np.linspace(low, high, 256), bytes=True)
    bar.set_data(ramp[None] if flat else ramp[::-1, None])
    frame = [(0.1, near), (0.9, near), (0.9, near + 6), (0.1, near + 6), (0.1, near)]
    frame += [(share, near + far) for share in shares for far in (np.nan, 6, 9)]
    marks = Line2D(*np.array(frame).T[::order], c="black", lw=0.5, transform=place)
    for artist in (bar, marks):
        axes.add_artist(artist).set(clip_on=False, in_layout=False)
    numbers = [f"{spot + 0:,.8g}".replace("-", MINUS) for spot in spots]
    aligned: Any = {"ha": "center", "va": "top"} if flat else {"ha": "left", "va": "center"}

    def write(share: float, far: float, text: str, **style: Any) -> None:
        x, y = (share, near + far)[::order]
        axes.text(x, y, text, transform=place, **(style | aligned))

    for share, number in zip(shares, numbers, strict=True):
        write(share, 12, number)
    if label:
        depth = 8 if flat else max(text_width(number, 8) for number in numbers)
        write(0.5, 16 + depth, label, rotation=90 * (not flat))


def name_ticks(axis: Any, names: Sequence[str], size: float, upright: bool = False) -> None:
    """Ticks at 0, 1, … Unlike `set_ticks`, it makes no artists, which the layout would discard."""
    from matplotlib.ticker import FixedFormatter, FixedLocator

    axis.set_major_locator(FixedLocator(range(len(names))))
    axis.set_major_formatter(FixedFormatter(names))
    axis.set_tick_params(labelsize=size, labelrotation=90 * upright)


def heat_map(
    axes: Axes,
    values: Any,
    label: str,
    rows: Sequence[str] = (),
    columns: Sequence[str] = (),
    below: float | None = None,
    **options: Any,
) -> None:
    """A matrix as colours, with a `colour_scale`. Names are printed where they fit."""
    image = axes.imshow(values, **options)
    if image.norm.vmin == image.norm.vmax:
        image.set_clim(image.norm.vmin - 0.5, image.norm.vmax + 0.5)  # type: ignore[operator]
    colour_scale(axes, image, label, below)
    for axis, names in ((axes.yaxis, rows), (axes.xaxis, columns)):
        if 0 < len(names) <= NAMED_CELLS:
            upright = axis is axes.xaxis and sum(map(len, names)) > 24
            name_ticks(axis, [*map(short, names)], 8 if len(names) <= 10 else SMALL, upright)
    axes.spines[:].set_visible(True)


def binned(
    size: int, tails: Any, heads: Any, chances: Any, most: int
) -> tuple[Any, str, tuple[float, ...]]:
    """A sparse matrix in at most `most` cells a side, with the label and extent of its heat map."""
    import numpy as np

    side = min(size, most)
    cells = np.zeros((side, side))
    np.maximum.at(cells, (tails * np.int64(side) // size, heads * np.int64(side) // size), chances)
    label = "Transition probability" if side == size else "Largest probability in the cell"
    return np.ma.masked_equal(cells, 0), label, (-0.5, size - 0.5, size - 0.5, -0.5)


def arrow_graph(
    axes: Axes,
    names: Sequence[str],
    arrows: Mapping[tuple[int, int], str],
    points: Sequence[Point],
    stressed: Sequence[tuple[int, int]] = (),
) -> None:
    """Named nodes at given points, and labelled arrows between their numbers."""
    from matplotlib.patches import FancyArrowPatch

    box = {"boxstyle": "round,pad=0.35", "facecolor": "white", "edgecolor": INK, "linewidth": 0.7}
    nodes = [
        axes.text(*point, short(name, 14), ha="center", va="center", bbox=box, zorder=4)
        for name, point in zip(names, points, strict=True)
    ]
    xs, ys = zip(*points, strict=True)
    size = max(max(xs) - min(xs), max(ys) - min(ys), 1)
    backing = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": "none"}
    for (tail, head), label in arrows.items():
        (x, y), (u, v) = points[tail], points[head]
        colour = BLUE if (tail, head) in stressed or not stressed else GREY
        bend = 0.14 if (head, tail) in arrows else 0.0
        arrow = FancyArrowPatch(
            (x, y), (u, v), arrowstyle="-|>", connectionstyle=f"arc3,rad={bend}",
            mutation_scale=9, color=colour, linewidth=1.4 if (tail, head) in stressed else 0.8,
            patchA=nodes[tail].get_bbox_patch(), patchB=nodes[head].get_bbox_patch(), zorder=2,
        )  # fmt: skip
        axes.add_artist(arrow)
        # Off the middle, where the diagonals of a regular layout cross.
        along, out = 0.4, 0.48 * bend
        spot = (x + along * (u - x) + out * (v - y), y + along * (v - y) - out * (u - x))
        if label:
            axes.text(*spot, label, ha="center", va="center", size=7.2, bbox=backing, zorder=3)
    margin = 0.12 * size
    axes.set(xlim=(min(xs) - margin, max(xs) + margin), ylim=(min(ys) - margin, max(ys) + margin))
    axes.set_aspect("equal")
    axes.set_axis_off()


def ranked_bars(heights: Mapping[str, float], what: str, label: str) -> Any:
    """A figure of the first of these bars, which come in falling order."""
    names = [short(name, 12) for name in list(heights)[:_RANKED_BARS]]
    figure, axes = canvas(2.1, width=WIDTH / (1 if len(names) > 12 else 2))
    axes.bar(range(len(names)), list(heights.values())[: len(names)], color=BLUE)
    crowded = len(names) * (1 + max(map(len, names))) > (118 if len(names) > 12 else 40)
    name_ticks(axes.xaxis, names, 8 if len(names) <= 12 else SMALL, crowded)
    cut = f" (the largest {len(names)} of {len(heights):,})" * (len(heights) > len(names))
    axes.set(xlabel=short(what, 30).capitalize() + cut, ylabel=label)
    axes.set_xlim(-0.7, len(names) - 0.3)
    return figure
