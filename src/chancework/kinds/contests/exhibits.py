"""The tables and figures of who beats whom."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations
from typing import Any

import numpy as np
from flint import fmpq

from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored, Table
from chancework.exhibits.style import shown
from chancework.facts.grades import Fact, graded

PAIRINGS_DRAWN = 256  # entrants up to which every pairing is in the table and the heat map
GRAPHED = 16  # entrants up to which the graph is drawn
_ARROWS = 40  # past so many, the graph has only the cycle and the best replies
_LABELLED = 7  # arrows up to which all carry their odds, and entrants up to which the cycle does
_LEAD = "P(win) − P(loss)"

Wins = dict[tuple[int, int], Fact]
Places = dict[str, drawing.Point] | None


def listed(fact: Fact) -> tuple[str, ...]:
    """The names in a fact; none if it is undefined."""
    return fact.value if isinstance(fact.value, tuple) else ()


def _wins(stored: Stored[Any]) -> Wins:
    """The probability of an outright win, by the entrants' numbers; empty if left out."""
    names = stored.data["names"]
    pairs = list(permutations(range(len(names)), 2))
    if wins := stored.data.get("wins"):
        facts = {text: graded(fmpq(text)) for text in {wins[a][b] for a, b in pairs}}
        return {(a, b): facts[wins[a][b]] for a, b in pairs}
    wanted = {(a, b): f"beats/{names[a]}/{names[b]}" for a, b in pairs}
    complete = all(map(stored.has, wanted.values()))
    return {pair: stored[name] for pair, name in wanted.items()} if complete else {}


def tables(stored: Stored[Any]) -> Iterator[Table]:
    names, wins = stored.data["names"], _wins(stored)
    if not wins:
        return
    everyone = range(len(names))
    rows = [[names[a], *(wins.get((a, b), "") for b in everyone)] for a in everyone]
    caption = "The probability that the row wins outright against the column."
    yield Table("odds", caption, ["Choice", *names], rows, digits=4, fractions=True)
    rows = []
    for name in names:
        if replies := listed(reply := stored[f"best_reply/{name}"]):
            chance = stored[f"beats/{replies[0]}/{name}"]
            rows.append([name, reply, chance, stored[f"equilibrium/{name}"]])
    if len(rows) > 2:
        caption = "The best replies to each choice, and its weight in the equilibrium strategy."
        columns = ["Choice", "Best reply", "Probability that the reply wins", "Equilibrium weight"]
        yield Table("replies", caption, columns, rows, range(min(len(rows), 32)), 4, True)


def figures(stored: Stored[Any]) -> Iterator[Picture]:
    return placed_figures(stored, None)


def placed_figures(stored: Stored[Any], places: Places) -> Iterator[Picture]:
    """Where there is a graph, both are at most half as wide as the page and can share a row."""
    names, wins = stored.data["names"], _wins(stored)
    if wins and len(names) > 2:
        yield _heat_map(names, wins)
        if len(names) <= GRAPHED:
            yield _graph(stored, wins, places)


def _heat_map(names: Sequence[str], wins: Wins) -> Picture:
    table = np.zeros((len(names), len(names)))
    for pair, chance in wins.items():
        table[pair] = float(chance)
    lead = table - table.T
    most = float(lead.max()) or 1.0
    labels = [drawing.short(name, 10) for name in names]
    scale: dict[str, Any] = {"cmap": drawing.DIVERGING, "vmin": -most, "vmax": most}
    if 10 < len(names) <= drawing.NAMED_CELLS:  # a row is a line of type, and the scale goes below
        longest = max(drawing.text_width(label, drawing.SMALL) for label in labels)
        side = max(7 * len(names), 118) + longest + 31
        figure, axes = drawing.canvas((side + 36) / 72, width=side / 72)
        drawing.heat_map(axes, lead, _LEAD, labels, labels, below=longest + 25, **scale)
    else:
        width = drawing.WIDTH * (1 / 2 if len(names) <= GRAPHED else 2 / 3)
        figure, axes = drawing.canvas(0.82 * width, width=width)
        drawing.heat_map(axes, lead, "", labels, labels, **scale)
        axes.set_title(_LEAD)
    axes.tick_params("x", labelrotation=90 * (len(names) * max(map(len, labels)) > 20))
    axes.set(xlabel="Opponent", ylabel="Choice")
    return Picture("odds", "A heat map of each choice's lead over each other.", figure)


def _graph(stored: Stored[Any], wins: Wins, places: Places) -> Picture:
    """The text for those who cannot see it also serves as its caption."""
    names = stored.data["names"]
    cycle = list(map(names.index, listed(stored["cycle"])))
    stressed = list(zip(cycle, cycle[1:] + cycle[:1], strict=True))
    arrows = [(a, b) for a, b in wins if _surely_more(wins[a, b], wins[b, a])]
    alt = "An arrow leads from each choice to those that it beats"
    if len(arrows) > _ARROWS:
        replies = [listed(stored[f"best_reply/{name}"]) for name in names]
        arrows = [(a, b) for a, b in arrows if names[a] in replies[b] or (a, b) in stressed]
        alt = "An arrow leads from each choice to those that it is a winning best reply to"
    few = arrows if len(arrows) <= _LABELLED else stressed if len(names) <= _LABELLED else []
    labels = {arrow: _label(wins[arrow]) if arrow in few else "" for arrow in arrows}
    side = drawing.WIDTH / (3 if len(names) <= _LABELLED else 2)
    figure, axes = drawing.canvas(side, width=side)
    positions = [places[name] for name in names] if places else _circles(len(names), cycle)
    drawing.arrow_graph(axes, [drawing.short(n, 9) for n in names], labels, positions, stressed)
    if len(names) > _LABELLED and not places:
        for text in axes.texts:
            text.set_fontsize(drawing.SMALL)
    return Picture("graph", f"{alt}{', and a longest cycle is in blue' * bool(cycle)}.", figure)


def _circles(size: int, cycle: list[int]) -> list[drawing.Point]:
    """The cycle goes round a circle, and a few others go inside it or many after it."""
    others = [one for one in range(size) if one not in cycle]
    if cycle == [0, *range(size - 1, 0, -1)]:  # the study's order is kept, to show the reversal
        cycle = sorted(cycle)
    inner = others if len(cycle) > _LABELLED and len(others) <= 3 else []
    spots = {}
    for circle, radius in (cycle if inner else cycle + others, 1.0), (inner, 0.3):
        for place, one in enumerate(circle):
            turn = 2 * math.pi * place / len(circle)
            spots[one] = (radius * math.sin(turn), radius * math.cos(turn))
    return [spots[one] for one in range(size)]


def _surely_more(chance: Fact, other: Fact) -> bool:
    if chance.ci95 and other.ci95:
        return float(chance.ci95[0]) > float(other.ci95[1])
    return chance.value > other.value  # type: ignore[operator]


def _label(chance: Fact) -> str:
    if chance.value == 1:
        return ""
    if isinstance(chance.value, Fraction) and chance.value.denominator < 1_000:
        return shown(chance, fractions=True)
    return f"{float(chance):.1%}"
