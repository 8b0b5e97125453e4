"""The tables and figures of a game that is written in Python."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chancework.exhibits import drawing
from chancework.exhibits.exhibit import (
    CHANCE,
    FINISH_COLUMNS,
    Cell,
    Picture,
    Stored,
    Table,
)
from chancework.facts.declarations import spaced
from chancework.facts.grades import Fact
from chancework.kinds.game import strategy_exhibits
from chancework.reading.numbers import is_number, read_number

_PRINTED_ROWS, _DRAWN_BARS, _DRAWN_FAMILIES = 12, 60, 3
_RATE = "Long-run mean per turn"
_TOTAL = "Mean count per game"


def _named(stored: Stored[Any], fact: str) -> dict[str, Fact]:
    names = (name for name in stored.facts if name.startswith(f"{fact}/") and stored.has(name))
    return {name.removeprefix(f"{fact}/"): stored[name] for name in names}


def _outcomes(stored: Stored[Any]) -> dict[str, Fact]:
    found = _named(stored, "outcome_chance")
    numeric = all(map(is_number, found))
    return dict(
        sorted(found.items(), key=lambda one: read_number(one[0]) if numeric else -float(one[1]))
    )


def _counts(stored: Stored[Any]) -> tuple[str, dict[str, Fact]]:
    """A game that may go on for ever has its counts by the turn. The largest come first."""
    totals, rates = _named(stored, "expected_count"), _named(stored, "count_per_turn")
    endless = any(float(rate) for rate in rates.values())
    label, facts = (_RATE, rates) if endless else (_TOTAL, totals)
    return label, dict(sorted(facts.items(), key=lambda one: -float(one[1])))


def tables(stored: Stored[Any]) -> Iterator[Table]:
    """The outcomes, the length, the counts, the simulation and the strategy, as far as stored."""
    if len(outcomes := _outcomes(stored)) > 1:
        ranks = np.argsort([-float(one) for one in outcomes.values()], kind="stable")
        columns = ["Outcome", CHANCE]
        likeliest = sorted(ranks[:_PRINTED_ROWS].tolist())
        yield Table(
            "outcomes", "The probability of each outcome.", columns, [*outcomes.items()], likeliest
        )
    yield from _finish_table(stored)
    label, counts = _counts(stored)
    if counts:
        largest = range(min(len(counts), _PRINTED_ROWS))
        named = [(spaced(name), count) for name, count in counts.items()]
        columns = ["Event counted", label]
        yield Table("counts", "What the game counts.", columns, named, largest)
    rows: list[list[Cell]] = [
        [stored.label(name), stored[name], estimate]
        for name, estimate in _named(stored, "simulated").items()
        if stored.has(name)
    ]
    if rows:
        caption = "The computed answers beside a simulation of the rules."
        yield Table("simulation", caption, ["Quantity", "Computed", "Simulated"], rows)
    aim = stored.rules.aim or ""
    yield from strategy_exhibits.tables(stored, stored.label(aim))


def _finish_table(stored: Stored[Any]) -> Iterator[Table]:
    """The paper prints some of the turns until nearly all that end have ended."""
    on, by = stored.series("finish_on_turn"), stored.series("finish_by_turn")
    if turns := [turn for turn in on if turn in by and float(on[turn])]:
        rows: list[list[Cell]] = [[turn, on[turn], by[turn]] for turn in turns]
        telling = 1 + sum(float(by[turn]) < 0.999 * float(by[turns[-1]]) for turn in turns)
        caption = "The probability of finishing on and by each turn."
        yield Table("finish", caption, FINISH_COLUMNS, rows, range(0, telling, 1 + telling // 11))


def figures(stored: Stored[Any]) -> Iterator[Picture]:
    """The same as pictures. Counts with a common prefix make one ranked chart."""
    outcomes = {name: float(one) for name, one in _outcomes(stored).items()}
    if len(outcomes) > 2:
        yield Picture(
            "outcomes", "The probability of each outcome, as bars.", _outcome_bars(outcomes)
        )
    if sum(chance > 0 for chance in stored.data.get("finish", ())) > 1:
        yield _finish(stored)
    label, counts = _counts(stored)
    families: dict[str, dict[str, float]] = {}
    for name, one in counts.items():
        family, slash, member = name.rpartition("/")
        if slash and np.isfinite(float(one)):
            families.setdefault(family, {})[member] = float(one)
    drawn = [family for family in families if len(families[family]) > 1][:_DRAWN_FAMILIES]
    for number, family in enumerate(drawn, 1):
        alt = f"The counts of {spaced(family)}, as bars in falling order."
        yield Picture(f"counts-{number}", alt, _ranked(families[family], spaced(family), label))
    yield from strategy_exhibits.figures(stored)


def _outcome_bars(outcomes: dict[str, float]) -> Any:
    if not all(map(is_number, outcomes)):
        return _ranked(outcomes, "Outcome", "Probability")
    figure, axes = drawing.canvas(2.1, width=drawing.WIDTH / 2)
    places = np.array([float(read_number(name)) for name in outcomes])
    width = max(0.8 * np.diff(places).min(), np.ptp(places) / 200)
    axes.bar(places, list(outcomes.values()), width, color=drawing.BLUE)
    axes.set(xlabel="Outcome", ylabel="Probability")
    axes.locator_params(axis="x", integer=True)
    return figure


def _ranked(heights: dict[str, float], what: str, label: str) -> Any:
    names = [drawing.short(name, 12) for name in list(heights)[:_DRAWN_BARS]]
    figure, axes = drawing.canvas(2.1, width=drawing.WIDTH / (1 if len(names) > 12 else 2))
    axes.bar(range(len(names)), list(heights.values())[: len(names)], color=drawing.BLUE)
    crowded = len(names) * (1 + max(map(len, names))) > (125 if len(names) > 12 else 40)
    size = 8 if len(names) <= 12 else 6
    axes.set_xticks(range(len(names)), names, rotation=90 * crowded, fontsize=size)
    cut = f" (the largest {len(names)} of {len(heights):,})" * (len(heights) > len(names))
    axes.set(xlabel=drawing.short(what, 30).capitalize() + cut, ylabel=label)
    axes.set_xlim(-0.7, len(names) - 0.3)
    return figure


def _finish(stored: Stored[Any]) -> Picture:
    turns, chances = np.array(stored.data["turns"]), np.array(stored.data["finish"])
    figure, axes = drawing.canvas(2.1, width=drawing.WIDTH / 2)
    half = (turns[1] - turns[0]) / 2
    axes.stairs(chances, [*(turns - half), turns[-1] + half], fill=True, color=drawing.SKY, lw=0)
    axes.set(
        xlabel="Turn n", ylabel="Probability of\nfinishing on turn n", xlim=(0, turns[-1] + half)
    )
    axes.locator_params(axis="x", integer=True)
    return Picture("finish", "The probability of finishing on each turn.", figure)
