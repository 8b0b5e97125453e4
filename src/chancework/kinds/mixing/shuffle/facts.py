"""The facts of the `shuffle` kind."""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from typing import Any

from flint import arb, fmpq

from chancework.common.errors import InputError, TooLarge
from chancework.facts.declarations import BY_TURN, COUNTS_TURNS, PROBABILITY, fact
from chancework.facts.grades import Undefined
from chancework.kinds.kind import Game, Show
from chancework.kinds.mixing.orders import OrderWalk, point_distance
from chancework.kinds.mixing.shuffle import exhibits, faro
from chancework.kinds.mixing.shuffle.riffle import Riffle
from chancework.kinds.mixing.shuffle.rules import ShuffleRules
from chancework.kinds.mixing.shuffle.sloppy import BOUNDED_CARDS, SloppyRiffle
from chancework.markov.cycles import permutation_cycles
from chancework.markov.reals import Real

FOLLOWED_CARDS = 7  # a sloppy riffle of so few is followed through every order
MIXED, UNMIXED = fmpq(1, 2), fmpq(9, 10)
_SEARCHED_SHUFFLES, _STORED_SLOPPY = 1_000, 12
_RANDOM = Undefined("this shuffle is random; only a faro has one outcome")


class Shuffle(Game[ShuffleRules]):
    """A deck of cards under repeated faro, riffle or sloppy shuffles."""

    rules_model = ShuffleRules
    tables, figures = staticmethod(exhibits.tables), staticmethod(exhibits.figures)

    @cached_property
    def _faro(self) -> list[int] | None:
        """The one outcome of a shuffle that leaves nothing to chance."""
        if self.rules.is_faro:
            return faro.faro(self.rules.cards, self.rules.method == "in_faro")
        return [0] if self.rules.cards == 1 else None

    @cached_property
    def _riffle(self) -> Riffle:
        return Riffle(self.rules.cards)

    @cached_property
    def _sloppy(self) -> SloppyRiffle:
        return SloppyRiffle(self.rules.cards, self.rules.slop)

    @cached_property
    def _sloppy_walk(self) -> OrderWalk:
        return OrderWalk(self.rules.cards, self._sloppy.moves())

    @property
    def _only_bounded(self) -> bool:
        return self.rules.method == "sloppy" and self.rules.cards > FOLLOWED_CARDS

    @fact("order", "Shuffles that restore the deck", COUNTS_TURNS)
    def order(self) -> int | Undefined:
        """The fewest faros that restore the deck."""
        return math.lcm(*map(len, permutation_cycles(self._faro))) if self._faro else _RANDOM

    @fact("position/K/CARD", "Position of card {CARD} after shuffle {K}", BY_TURN)
    def position(self, shuffles: int, card: int) -> int | Undefined:
        """Where K faros take the card from position CARD. The top is 1."""
        if not 1 <= card <= self.rules.cards:
            raise InputError(f"the cards run from 1 to {self.rules.cards}")
        if not self._faro:
            return _RANDOM if shuffles else card
        cycle = next(cycle for cycle in permutation_cycles(self._faro) if card - 1 in cycle)
        return 1 + cycle[(cycle.index(card - 1) + shuffles) % len(cycle)]

    @fact("orders_with_cuts", "Orders reachable by shuffles and cuts")
    def orders_with_cuts(self) -> int | Undefined:
        """The number of orders of the deck that this faro and cuts can reach."""
        return faro.orders_with_cuts(self._faro) if self._faro else _RANDOM

    @fact("cuts_reach_all", "Shuffles and cuts reach every order")
    def cuts_reach_all(self) -> bool | Undefined:
        """Whether `orders_with_cuts` is the number of all orders."""
        reached = self.orders_with_cuts()
        return _RANDOM if reached is _RANDOM else reached == math.factorial(self.rules.cards)

    @fact("distance/K", "Distance from uniform after shuffle {K}", PROBABILITY, BY_TURN)
    def distance(self, shuffles: int) -> Real | Undefined:
        """The total variation from uniform after K shuffles."""
        if self._faro or not shuffles:
            return point_distance(self.rules.cards)
        if self.rules.method == "riffle":
            return self._riffle.distance(shuffles)
        if not self._only_bounded:
            return self._sloppy_walk.distance(shuffles)
        if (bound := self._sloppy.lower_bound(shuffles)) > UNMIXED:
            return bound.union(arb(1))
        return Undefined(
            f"for more than {FOLLOWED_CARDS} cards only a lower bound is known, "
            f"distance_at_least/{shuffles}"
        )

    @fact(
        "distance_at_least/K", "Lower bound on the distance after shuffle {K}", PROBABILITY, BY_TURN
    )
    def distance_at_least(self, shuffles: int) -> arb:
        """A proved lower bound on `distance/K`, cut to four places."""
        bounded = self._only_bounded and shuffles
        bound: Real = self._sloppy.lower_bound(shuffles) if bounded else self.distance(shuffles)
        scaled = bound * 10_000
        kept = scaled.floor() if isinstance(scaled, fmpq) else scaled.lower().floor().unique_fmpz()
        return arb(fmpq(max(kept, 0), 10_000))

    @fact("shuffles_needed", "Shuffles needed to mix the deck", COUNTS_TURNS)
    def shuffles_needed(self) -> int | Undefined:
        """The fewest shuffles that bring the distance below 1/2."""
        if self._only_bounded:
            return Undefined(f"for more than {FOLLOWED_CARDS} cards the distance is only bounded")
        if self.rules.is_faro:
            return Undefined("a faro never mixes")
        for shuffles in range(_SEARCHED_SHUFFLES):
            if (distance := self.distance(shuffles)) < MIXED:
                return shuffles
            if not distance >= MIXED:
                return Undefined(f"distance/{shuffles} cannot be told from 1/2")
        return Undefined(f"{_SEARCHED_SHUFFLES:,} shuffles are not enough")

    @fact("unmixed_after", "Most shuffles proved not to mix the deck", COUNTS_TURNS)
    def unmixed_after(self) -> int:
        """The most shuffles, up to 12, that are proved to leave the distance at 1/2 or more."""
        mixing = (k for k in range(_STORED_SLOPPY) if self.distance_at_least(k + 1) < MIXED)
        return next(mixing, _STORED_SLOPPY)

    def headline(self) -> list[str]:
        if self.rules.is_faro:
            return ["order", "cuts_reach_all"]
        if self._only_bounded:
            return [f"distance_at_least/{shuffles}" for shuffles in (3, 5, 7)]
        return ["shuffles_needed", *(f"distance/{shuffles}" for shuffles in (5, 7, 10))]

    def compared(self) -> list[str]:
        return ["order", "shuffles_needed", "distance_at_least/5", "distance_at_least/7"]

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        if self.rules.is_faro:
            yield from ("orders_with_cuts", "distance/1")
            return
        last = _STORED_SLOPPY
        if self.rules.method == "riffle":
            last = max(10, math.ceil(1.5 * math.log2(self.rules.cards)) + 4)
        name = "distance_at_least" if self._only_bounded else "distance"
        yield from (f"{name}/{shuffles}" for shuffles in range(1, max(last, show.turns) + 1))
        if self._only_bounded:
            yield "unmixed_after"

    def float_answers(self) -> dict[str, float]:
        cards = self.rules.cards
        if self.rules.is_faro:
            # A faro doubles each position, modulo the size of the deck less or plus one.
            modulus = cards + (1 if self.rules.method == "in_faro" else -1)
            return {"order": next(k for k in count(1) if pow(2, k, modulus) == 1 % modulus)}
        if self.rules.method == "sloppy":
            raise TooLarge("a sloppy riffle has no second method")
        return {f"distance/{k}": self._riffle.float_distance(k) for k in (5, 7, 10)}

    def plot_data(self) -> dict[str, Any]:
        """The outcome of a faro, or the riffle's distances to set beside those of a sloppy one."""
        if self.rules.is_faro:
            return {"move": self._faro}
        if self.rules.method == "sloppy" and self.rules.cards <= BOUNDED_CARDS.most:
            return {"riffle": [self._riffle.float_distance(k) for k in range(1, 21)]}
        return {}
