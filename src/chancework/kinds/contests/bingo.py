"""The `bingo` kind, by inclusion and exclusion over the rows of a card.

A card finishes at the earliest of its rows' last balls. That minimum is a signed sum of maxima:
over every union of rows, the draw of the union's last ball. And of two sets of balls, the one
that holds the last of them all finishes later, which is a matter of counting.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from flint import fmpq
from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from chancework.common.errors import InputError, Limit, TooLarge, WorkLimit, quoted
from chancework.common.memo import remembered
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Cell, Picture, Stored, Table
from chancework.facts.declarations import COUNTS_TURNS, fact
from chancework.kinds.contests.contest import Contest
from chancework.kinds.contests.exhibits import PAIRINGS_DRAWN
from chancework.kinds.contests.pairings import Odds
from chancework.kinds.kind import Rules, Show
from chancework.markov.chain import Array
from chancework.reading.fields import Name, Whole, within
from chancework.reading.text import keyword

CARDS = Limit(300, "bingo cards")
ROWS = Limit(24, "rows on a bingo card")  # with CARD_BALLS, it keeps every tally within 63 bits
CARD_BALLS = Limit(500, "numbers on a bingo card")
UNIONS = WorkLimit(5_000, "the odds of a bingo card")  # different unions of its rows
PAIRED_UNIONS = WorkLimit(20_000, "all the pairings of a contest")
_CROSS_CHECKED = 12  # balls on two cards up to which their odds are also found draw by draw


def _without_free(typed: Any) -> Any:
    if not isinstance(typed, list):
        return typed
    return [cell for cell in typed if not (isinstance(cell, str) and keyword(cell) == "free")]


Row = Annotated[
    tuple[Whole, ...], BeforeValidator(_without_free), WithJsonSchema({"type": "array"})
]


class BingoRules(Rules):
    balls: Annotated[Whole, within(1)] = Field(
        description="The balls are numbered from 1 to this, and drawn without replacement."
    )
    cards: dict[Name, tuple[Row, ...]] = Field(
        description="Each card by name, as a list of rows. Only a full row wins. A cell may be "
        "`free`. Rows may share numbers, so a column that wins can be listed as a row."
    )

    @model_validator(mode="after")
    def _cards_can_win(self) -> Self:
        if not CARDS.check(len(self.cards)):
            raise InputError("cards: there is no card", keys=["cards"])
        for name, rows in self.cards.items():
            try:
                self._check_card(rows)
            except InputError as error:
                cause = f"the card {quoted(name)}: {error.cause}"
                raise type(error)(cause, keys=["cards", name, *error.keys]) from None
        return self

    def _check_card(self, rows: Sequence[Sequence[int]]) -> None:
        if not ROWS.check(len(rows)):
            raise InputError("it is empty, with no row")
        CARD_BALLS.check(sum(map(len, rows)))
        for place, row in enumerate(rows):
            if not row:
                raise InputError("a row is empty, with no number", keys=[place])
            for ball, count in Counter(row).items():
                if not 1 <= ball <= self.balls:
                    cause = f"{ball} is not among the balls, which run from 1 to {self.balls}"
                    raise InputError(cause, keys=[place])
                if count > 1:
                    raise InputError(f"{ball} stands twice in one row", keys=[place])


class _Unions(NamedTuple):
    """The unions of a card's rows: which of its balls each holds, how many, and its weight."""

    balls: Array
    holds: Array
    sizes: Array
    weights: Array

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "_Unions":
        signed: dict[frozenset[int], int] = {}
        for row in map(frozenset, rows):
            for union, weight in [(frozenset(), -1), *signed.items()]:
                signed[union | row] = signed.get(union | row, 0) - weight
            signed = {union: weight for union, weight in signed.items() if weight}
            UNIONS.check(len(signed))
        balls = sorted({ball for row in rows for ball in row})
        holds = np.array([[ball in union for ball in balls] for union in signed], np.float32)
        weights = np.array([*signed.values()])
        return cls(np.array(balls, object), holds, holds.sum(axis=1).astype(int), weights)


class Bingo(Contest[BingoRules]):
    """Bingo cards race, on the same balls, to fill a row."""

    rules_model = BingoRules
    entrants = "cards"

    @remembered
    def _unions(self, card: int) -> _Unions:
        return _Unions.of(self.rules.cards[self.names[card]])

    def check_all_pairings(self) -> None:
        unions = 0
        for card in range(len(self.names)):
            unions = PAIRED_UNIONS.check(unions + len(self._unions(card).sizes))

    def against(self, name: str) -> dict[str, Odds]:
        self.check_all_pairings()
        return super().against(name)

    def odds(self, one: int, other: int) -> Odds:
        ours, theirs = self._unions(one), self._unions(other)
        _, here, there = np.intersect1d(ours.balls, theirs.balls, return_indices=True)
        # By the number of balls in both sets together: those in theirs alone, and those shared.
        tallies = np.zeros((2, len(ours.balls) + len(theirs.balls) + 1), np.int64)
        for start in range(0, len(ours.sizes), 256):
            block = slice(start, start + 256)
            shared = (ours.holds[block, here] @ theirs.holds[:, there].T).astype(int)
            together = (ours.sizes[block, None] + theirs.sizes - shared).ravel()
            weights = np.outer(ours.weights[block], theirs.weights)
            np.add.at(tallies[0], together, (weights * (theirs.sizes - shared)).ravel())
            np.add.at(tallies[1], together, (weights * shared).ravel())
        wins, ties = (
            sum((fmpq(count, size) for size, count in enumerate(tally) if count), fmpq(0))
            for tally in tallies.tolist()
        )
        return Odds(wins, ties, 1 - wins - ties)

    @fact("wait/A", "Mean number of balls until {A} has a full row", COUNTS_TURNS)
    def wait(self, name: str) -> fmpq:
        """The expected number of balls until A has a full row, with no rival."""
        unions = self._unions(self.number(name))
        terms = zip(unions.sizes.tolist(), unions.weights.tolist(), strict=True)
        return (self.rules.balls + 1) * sum(fmpq(weight * size, size + 1) for size, weight in terms)

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        yield from (f"wait/{name}" for name in self.names[:PAIRINGS_DRAWN])

    def float_answers(self) -> dict[str, float]:
        answers = {}
        for one, other in zip(self.names[:8], self.names[1:], strict=False):
            ours, theirs = self.rules.cards[one], self.rules.cards[other]
            if len(balls := {ball for row in ours + theirs for ball in row}) <= _CROSS_CHECKED:
                answers[f"beats/{one}/{other}"] = _draw_by_draw(sorted(balls), ours, theirs)
        if not answers:
            raise TooLarge(f"only two cards with {_CROSS_CHECKED} balls or fewer are played out")
        return answers

    @classmethod
    def tables(cls, stored: Stored[BingoRules]) -> Iterator[Table]:
        rows: list[list[Cell]] = [
            [name, " | ".join(" ".join(map(str, row)) for row in card), stored[f"wait/{name}"]]
            for name, card in list(stored.rules.cards.items())[:PAIRINGS_DRAWN]
        ]
        caption = "The cards, and the balls that each needs on average to fill a row."
        yield Table("cards", caption, ["Card", "Rows", "Mean number of balls"], rows, digits=4)
        yield from super().tables(stored)

    @classmethod
    def figures(cls, stored: Stored[BingoRules]) -> Iterator[Picture]:
        cards = stored.rules.cards
        height = max(map(len, cards.values()))
        width = max(len(row) for card in cards.values() for row in card)
        if len(cards) * (width + 1) <= 24 and height <= 6 and stored.rules.balls < 1_000:
            yield _cards(cards, width, height)
        yield from super().figures(stored)


Card = Sequence[Sequence[int]]


def _draw_by_draw(balls: list[int], ours: Card, theirs: Card) -> float:
    """The probability that our card wins outright, through every set of balls drawn so far."""
    wins, open_games = 0.0, {frozenset[int](): 1.0}
    for left in range(len(balls), 0, -1):
        reached: dict[frozenset[int], float] = {}
        for drawn, chance in open_games.items():
            for more in (drawn | {ball} for ball in balls if ball not in drawn):
                reached[more] = reached.get(more, 0.0) + chance / left
        alive = {drawn: p for drawn, p in reached.items() if not any(map(drawn.issuperset, theirs))}
        open_games = {
            drawn: p for drawn, p in alive.items() if not any(map(drawn.issuperset, ours))
        }
        wins += sum(p for drawn, p in alive.items() if drawn not in open_games)
    return wins


def _cards(cards: dict[str, Any], width: int, height: int) -> Picture:
    cell, across = 0.26, len(cards) * (width + 1) - 1
    figure, axes = drawing.canvas(cell * (height + 1.4), width=cell * (across + 0.6))
    for place, (name, card) in enumerate(cards.items()):
        left = place * (width + 1)
        axes.text(left + width / 2, -0.2, drawing.short(name, 4 * width), ha="center")
        for y, row in enumerate(card):
            axes.barh(y + 0.5, len(row), 0.84, left, color=drawing.PALE, ec=drawing.INK, lw=0.6)
            for x, ball in enumerate(row):
                axes.text(left + x + 0.5, y + 0.5, ball, ha="center", va="center_baseline")
    axes.set(xlim=(-0.1, across + 0.1), ylim=(height, -0.9))
    axes.set_axis_off()
    return Picture("cards", "The bingo cards, each with its rows of numbers.", figure)
