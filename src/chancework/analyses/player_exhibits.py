"""The tables and the figure of a race of several players."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored, Table

_DRAWN_PLAYERS = {1: "-", 2: "--", 4: "-.", 10: ":"}


def _solved(stored: Stored[Any]) -> list[int]:
    """The numbers of players whose facts are all stored."""
    return [
        players
        for players in stored.series("first_seat_edge")
        if stored.has(f"expected_rounds/{players}") and stored.has(f"expected_moves/{players}")
        if stored.has(f"win_chance/{players}/{players}")
    ]


def tables(stored: Stored[Any]) -> Iterator[Table]:
    """The tables by number of players and by seat."""
    if max(numbers := _solved(stored), default=0) < 2:
        return
    columns: dict[str, str] = {
        "Mean rounds": "expected_rounds/{0}",
        "Mean moves": "expected_moves/{0}",
        "P(first player wins)": "win_chance/{0}/1",
        "P(last player wins)": "win_chance/{0}/{0}",
        "First player's advantage": "first_seat_edge/{0}",
    }
    few = [row for row, n in enumerate(numbers) if n <= 6 or n in (10, 20, 50, numbers[-1])]
    yield Table(
        "players",
        "The length of a game, and how often the first and the last player win.",
        ["Players", *columns],
        [[n, *(stored[name.format(n)] for name in columns.values())] for n in numbers],
        printed=few if len(numbers) > 10 and not stored.show.players else range(len(numbers)),
    )
    chances = {n: stored.series(f"win_chance/{n}") for n in numbers}
    yield Table(
        "seats",
        "The probability that each player wins.",
        [
            "Players",
            "Place in turn order",
            "Probability of winning",
        ],
        [[n, seat, chance] for n in numbers for seat, chance in chances[n].items()],
    )


def figures(stored: Stored[Any]) -> Iterator[Picture]:
    """One figure of the length and the seats, if several players were solved."""
    numbers = [players for players in _solved(stored) if players > 1]
    if not numbers or not stored.has("fewest_turns") or not float(stored["finish_chance"]):
        return
    drawn = stored.data.get("rounds")
    figure, axes = drawing.canvas(2.2, 1 + bool(drawn), width=drawing.WIDTH / (1 if drawn else 2))
    if drawn:
        _draw_rounds(axes[0], drawn)
    _draw_seats(axes[1] if drawn else axes, stored, numbers)
    alt = "The length of the game and the winning probabilities, by number of players."
    yield Picture("players", alt, figure)


def _draw_rounds(axes: Any, drawn: dict[str, list[float]]) -> None:
    rounds, before, ends = (np.array(drawn[key]) for key in ("rounds", "before", "ends"))
    for players, dashes in _DRAWN_PLAYERS.items():
        chances = before**players - np.maximum(before - ends, 0) ** players
        label = f"{players} player{'s' * (players > 1)}"
        axes.plot(rounds, chances, dashes, marker="." * (len(rounds) < 15), label=label)
    axes.set(xlabel="Round n", ylabel="Probability of\nending in round n", xlim=(0, None))
    axes.set_ylim(bottom=0)
    axes.locator_params(axis="x", integer=True)
    axes.legend(loc="best")


def _draw_seats(axes: Any, stored: Stored[Any], numbers: list[int]) -> None:
    for label, marker, last in (("first player", "o-", False), ("last player", "s--", True)):
        chances = np.array([float(stored[f"win_chance/{n}/{n if last else 1}"]) for n in numbers])
        means = [
            float(stored[f"win_chance/{n}/1"]) - float(stored[f"first_seat_edge/{n}"])
            for n in numbers
        ]
        colour = drawing.PURPLE if last else drawing.INK
        axes.plot(
            numbers,
            chances / means,
            marker,
            c=colour,
            ms=3 if len(numbers) < 30 else 0,
            label=label,
        )
    axes.margins(y=0.25)
    axes.axhline(1, color=drawing.GREY, lw=0.6)
    axes.set(
        xlabel="Number of players", ylabel="Probability of winning,\nrelative to an equal share"
    )
    axes.locator_params(axis="x", integer=True)
    axes.legend(loc="best")
