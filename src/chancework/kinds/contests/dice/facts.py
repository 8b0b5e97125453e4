"""The facts of the `dice` kind."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
from flint import fmpq

from chancework.common.errors import InputError, TooLarge, WorkLimit
from chancework.common.memo import computed_once
from chancework.facts.declarations import PROBABILITY, fact
from chancework.facts.grades import Undefined
from chancework.kinds.contests.contest import Contest
from chancework.kinds.contests.dice import exhibits
from chancework.kinds.contests.dice.edits import DiceEditor
from chancework.kinds.contests.dice.model import Die, order_fair, rising, summed
from chancework.kinds.contests.dice.rules import DiceRules, common_denominator
from chancework.kinds.contests.dice.sicherman import sicherman_pairs
from chancework.kinds.contests.exhibits import PAIRINGS_DRAWN
from chancework.kinds.contests.pairings import Odds
from chancework.kinds.kind import Show
from chancework.reading.numbers import read_number

TOTALS = WorkLimit(1_000_000, "a sum of dice")  # different totals, weighted by their digits
PAIRED_TOTALS = WorkLimit(10_000_000, "all the pairings of a contest")  # dice times totals
_SUMS_STORED = 400
_CROSS_CHECKED = 1_000  # totals of a die up to which its odds are also found in floating point


class Dice(Contest[DiceRules]):
    """Each player rolls a die of their own, and the highest number wins."""

    rules_model = DiceRules
    editor = DiceEditor
    entrants = "dice"
    tables, figures = staticmethod(exhibits.tables), staticmethod(exhibits.figures)

    @cached_property
    def _unit(self) -> int:
        return common_denominator(self.rules.dice)

    @cached_property
    def _singles(self) -> list[Die]:
        dice = self.rules.dice.values()
        return [Die(Counter(int((face * self._unit).p) for face in faces)) for faces in dice]

    @computed_once
    def _dice(self) -> list[Die]:
        """What each player rolls: the sum of the copies."""
        dice, size = [], 0
        for single in self._singles:
            dice.append(summed([single], self.rules.copies))
            size = TOTALS.check(size + _size(dice[-1]))
        return dice

    def odds(self, one: int, other: int) -> Odds:
        first, second = self._dice[one], self._dice[other]
        if len(first.ways) > len(second.ways):
            return Odds(*self.odds(other, one)[::-1])
        wins = sum(ways * second.below(value) for value, ways in first.ways.items())
        ties = sum(ways * second.ways.get(value, 0) for value, ways in first.ways.items())
        rolls = first.rolls * second.rolls
        return Odds(fmpq(wins, rolls), fmpq(ties, rolls), fmpq(rolls - wins - ties, rolls))

    def check_all_pairings(self) -> None:
        super().check_all_pairings()
        PAIRED_TOTALS.check(len(self._dice) * sum(map(_size, self._dice)))

    @fact("highest/A", "Probability that {A} alone is highest", PROBABILITY)
    def highest(self, name: str) -> fmpq:
        """The probability that A alone is highest when all are rolled."""
        number = self.number(name)
        own, rivals = self._dice[number], self._dice[:number] + self._dice[number + 1 :]
        PAIRED_TOTALS.check(len(rivals) * len(rivals) * _size(own) // 10)
        ways = (n * math.prod(die.below(value) for die in rivals) for value, n in own.ways.items())
        return fmpq(sum(ways), math.prod(die.rolls for die in self._dice))

    @computed_once
    def _total(self) -> Die:
        return summed(self._singles, self.rules.copies)

    @fact("sum_chance/N", "Probability that the dice sum to {N}", PROBABILITY)
    def sum_chance(self, total: str) -> fmpq:
        """The probability that all dice, with their copies, sum to N."""
        scaled = read_number(total) * self._unit
        ways = self._total.ways.get(int(scaled.p), 0) if scaled.q == 1 else 0
        return fmpq(ways, self._total.rolls)

    @fact("order_fair", "All orders are equally likely")
    def order_fair(self) -> bool:
        """Whether there are no ties and every ranking is equally likely, of all the dice and of
        every subset."""
        return order_fair(self._dice)

    @fact(
        "ranking_chance/NAMES",
        "Probability of the order {NAMES}",
        PROBABILITY,
        NAMES=lambda names: names.replace("/", " > "),
    )
    def ranking_chance(self, names: str) -> fmpq:
        """The probability that these dice, written A/B/C, finish in this order from the highest
        down, with no tie."""
        numbers, parts = [], names.split("/")
        longest = 1 + max(name.count("/") for name in self.names)
        while parts:  # the longest name that fits, as a name may hold a slash
            fits = (n for n in range(longest, 1, -1) if "/".join(parts[:n]) in self._numbers)
            size = next(fits, 1)
            numbers.append(self.number("/".join(parts[:size])))
            parts = parts[size:]
        if len(set(numbers)) < len(numbers):
            raise InputError("a die is named twice")
        dice = [self._dice[number] for number in reversed(numbers)]
        return fmpq(rising(dice), math.prod(die.rolls for die in dice))

    @fact("sicherman_pairs/SIDES", "Other pairs of {SIDES}-sided dice with the usual sums")
    def sicherman_pairs(self, sides: int) -> int:
        """How many other pairs of dice, with so many positive whole faces each, sum like two
        ordinary ones. It does not depend on the study's dice."""
        return len(sicherman_pairs(sides))

    @fact("sicherman_pair/SIDES/K", "Faces of Sicherman pair {K} with {SIDES} sides")
    def sicherman_pair(self, sides: int, number: int) -> list[str] | Undefined:
        """The faces of the two dice of the Kth such pair, from 1."""
        if not 1 <= number <= len(pairs := sicherman_pairs(sides)):
            return Undefined(f"there is no pair number {number}")
        return [" ".join(map(str, faces)) for faces in pairs[number - 1]]

    def headline(self) -> list[str]:
        few = self.names if len(self.names) <= 8 else []
        return [*super().headline(), *(f"highest/{name}" for name in few), "order_fair"]

    def compared(self) -> list[str]:
        return [*super().compared(), "order_fair"]

    @cached_property
    def _sums(self) -> list[str]:
        """The possible totals, if they are few."""
        with suppress(TooLarge):
            if len(self._total.values) <= _SUMS_STORED:
                return [str(fmpq(total, self._unit)) for total in self._total.values]
        return []

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        if len(self.names) <= PAIRINGS_DRAWN:
            yield from (f"highest/{name}" for name in self.names)
        yield from (f"sum_chance/{total}" for total in self._sums)

    def plot_data(self) -> dict[str, Any]:
        return super().plot_data() | {"sums": self._sums}

    def float_answers(self) -> dict[str, float]:
        """Each of the first dice against the next, from the table of all pairs of totals."""
        if self.rules.copies > 50 or any(len(die.ways) > _CROSS_CHECKED for die in self._dice):
            raise TooLarge("the dice have too many totals to set each against each")
        answers = {}
        for one in range(min(len(self.names) - 1, 8)):
            (ours, p), (theirs, q) = map(self._float_totals, (one, one + 1))
            name = f"beats/{self.names[one]}/{self.names[one + 1]}"
            answers[name] = float(p @ np.greater.outer(ours, theirs).astype(float) @ q)
        return answers

    def _float_totals(self, number: int) -> tuple[np.ndarray, np.ndarray]:
        die = self._singles[number]
        faces, shares = np.array(die.values, object), np.array([*die.ways.values()]) / die.rolls
        totals, chances = faces, shares
        for _ in range(self.rules.copies - 1):
            totals, places = np.unique(np.add.outer(totals, faces).ravel(), return_inverse=True)
            chances = np.bincount(places, np.outer(chances, shares).ravel())
        return totals, chances


def _size(die: Die) -> int:
    return len(die.ways) * (1 + die.rolls.bit_length() // 256)
