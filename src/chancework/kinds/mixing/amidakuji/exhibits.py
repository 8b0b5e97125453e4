"""The tables and figures of a ladder lottery."""

from collections.abc import Iterator, Sequence
from typing import Any

from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored, Table
from chancework.exhibits.style import counted
from chancework.kinds.mixing.amidakuji import model
from chancework.kinds.mixing.amidakuji.rules import LadderRules

DRAWN_LINES, _DRAWN_HEIGHTS = 40, 100


def tables(stored: Stored[LadderRules]) -> Iterator[Table]:
    if not stored.rules.is_random:
        rows: list[Any] = list(stored.series("lands").items())
        yield Table("lands", "Where each line lands.", ["From line", "To line"], rows)
        return
    patterns = {
        "P(line 1 ends on 1)": "land_chance/{}/1/1",
        f"P(line 1 ends on {stored.rules.lines})": f"land_chance/{{}}/1/{stored.rules.lines}",
        "Distance, worst line": "line_distance/{}",
    }
    if stored.series("matching_distance"):
        patterns |= {
            "Distance, permutation": "matching_distance/{}",
            "Distance, permutation with a coin toss": "tossed_distance/{}",
        }
    rows = [
        [rungs, *(stored[pattern.format(rungs)] for pattern in patterns.values())]
        for rungs in stored.series("line_distance")
        if all(pattern.format(rungs) in stored.facts for pattern in patterns.values())
    ]
    caption = "Where line 1 ends, and total variation distances from uniform, as rungs are added."
    yield Table("fairness", caption, ["Rungs", *patterns], rows, digits=4)


def figures(stored: Stored[LadderRules]) -> Iterator[Picture]:
    if stored.rules.is_random:
        yield _fairness(stored)
    else:
        yield _ladders(stored) if stored.has("shortest_ladder") else _landings(stored)


def _ladders(stored: Stored[LadderRules]) -> Picture:
    rules, ladders = stored.rules, {}
    if rules.rungs is not None and len(rules.rungs) <= _DRAWN_HEIGHTS:
        span = len(rules.rungs) + 1
        depths = [(i + 1) / span for i, height in enumerate(rules.rungs) for _ in height]
        ladders["As given"] = rules.rungs_in_turn, depths
    shortest = [int(rung) for rung in stored["shortest_ladder"].value]  # type: ignore[union-attr]
    if not ladders or len(shortest) < len(rules.rungs_in_turn):
        ladders["Shortest"] = shortest, model.spread(rules.lines, shortest)
    width = min(drawing.WIDTH, len(ladders) * (1.2 + 0.25 * rules.lines))
    height = 2.2 if rules.lines <= 10 and len(rules.rungs or ()) <= 20 else 3.8
    figure, panels = drawing.canvas(height, len(ladders), width=width, squeeze=False)
    for axes, (title, (rungs, depths)) in zip(panels[0], ladders.items(), strict=True):
        _draw(axes, rules.lines, rungs, depths)
        axes.set_title(f"{title}: {counted(len(rungs), 'rung')}")
    return Picture("ladder", "The ladder, with the path from each line in a colour.", figure)


def _draw(axes: drawing.Axes, lines: int, rungs: Sequence[int], depths: Sequence[float]) -> None:
    # Two paths share each rung, so each keeps to its own side of it.
    apart = min(0.009, 0.2 / (1 + len(set(depths))))
    size = 8 if lines <= 14 else 70 / lines + 2
    for start, corners in enumerate(model.paths(lines, rungs, depths), start=1):
        xs, ys = map(list, zip(*corners, strict=True))
        for i in range(1, len(xs) - 1, 2):
            ys[i] = ys[i + 1] = ys[i] + apart * (xs[i] - xs[i + 1])
        colour = drawing.PALETTE[(start - 1) % 7]
        axes.plot(xs, ys, color=colour, lw=1.5 if lines <= 14 else 0.8)
        axes.text(start, -0.02, str(start), ha="center", va="bottom", size=size)
        axes.text(start, 1.03, str(start), ha="center", va="top", size=size)
    axes.set(xlim=(0.4, lines + 0.6), ylim=(1.1, -0.1))
    axes.set_axis_off()


def _landings(stored: Stored[LadderRules]) -> Picture:
    lands = stored.series("lands")
    figure, axes = drawing.canvas(2.9, width=drawing.WIDTH / 2)
    axes.plot(list(lands), list(map(float, lands.values())), ".", ms=2)
    axes.set(xlabel="From line", ylabel="To line", aspect="equal")
    return Picture("landings", "The line on which each line lands.", figure)


def _fairness(stored: Stored[LadderRules]) -> Picture:
    lines, data = stored.rules.lines, stored.data
    figure, (landing, distance) = drawing.canvas(2.6, 2)
    for (rungs, chances), marker in zip(data["landings"].items(), "os^D", strict=False):
        label = counted(int(rungs), "rung")
        landing.plot(range(1, lines + 1), chances, marker=marker * (lines <= 20), label=label)
    landing.axhline(1 / lines, color=drawing.GREY, lw=0.6, ls=":")
    landing.set(xlabel="End of the path from line 1", ylabel="Probability", ylim=(0, None))
    if lines > 8:
        landing.set_ylim(0, 3.2 / lines)
    curves = {
        "matching": ("permutation", drawing.RED, "-"),
        "tossed": ("with a coin toss", drawing.GREEN, "--"),
        "line": ("worst line", drawing.INK, "-"),
    }
    for name, (label, colour, style) in curves.items():
        if name in data:
            distance.plot(data["rungs"], data[name], style, color=colour, label=label)
    distance.set(xlabel="Random rungs", ylabel="Distance from uniform", ylim=(-0.02, 1.02))
    for axes in (landing, distance):
        axes.legend(loc="upper right" if lines > 2 else "upper center")
        axes.locator_params(axis="x", integer=True, nbins=6)
    alt = "Where the first line lands, and the distance from uniform, as random rungs are added."
    return Picture("fairness", alt, figure)
