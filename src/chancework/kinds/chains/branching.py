"""The `branching` kind: the Galton-Watson process.

The extinction probability is the least fixed point in [0, 1] of the generating function f. See
Harris, The Theory of Branching Processes (1963).
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Any

import numpy as np
from flint import arb, arb_poly, fmpq, fmpq_poly
from pydantic import Field

from chancework.common.errors import Limit, WorkLimit
from chancework.common.memo import remembered
from chancework.common.precision import precision
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored, Table
from chancework.facts.declarations import BY_TURN, PROBABILITY, fact
from chancework.kinds.kind import Game, Rules, Show
from chancework.markov.reals import Real
from chancework.reading.fields import Chance, DistinctKeys, SumsToOne, Whole, within

HEIRS = Limit(1_000, "heirs of one person")
GENERATION_WORK = WorkLimit(20_000_000, "extinction by a generation")
EXACT_BITS = 400_000  # in a probability of extinction by a generation
STORED_GENERATIONS = (*range(1, 9), 10, 20, 50, 100)
_SETTLED, _ROOT_WIDTH = fmpq(1, 2**130), fmpq(1, 2**200)  # both relative


class BranchingRules(Rules):
    offspring: Annotated[
        dict[Annotated[Whole, within(0, HEIRS)], Chance], DistinctKeys, SumsToOne
    ] = Field(description="`{heirs: probability}`, the same for everyone and independent.")


class Branching(Game[BranchingRules]):
    """A family line from one founder, in which each member has a random number of heirs."""

    rules_model = BranchingRules

    @cached_property
    def generating(self) -> fmpq_poly:
        """The probability generating function f(s), the mean of s to the number of heirs."""
        pmf = self.rules.offspring
        return fmpq_poly([pmf.get(heirs, 0) for heirs in range(max(pmf) + 1)])

    @fact("mean_heirs", "Mean number of heirs")
    def mean_heirs(self) -> fmpq:
        """The mean number of heirs. At 1 the process is critical."""
        return self.generating.derivative()(1)

    @fact("extinction_chance", "Probability of extinction", PROBABILITY)
    @remembered
    @precision()
    def extinction_chance(self) -> Real:
        """The probability that the line ever dies out."""
        if not (childless := self.generating[0]):
            return fmpq(0)
        if self.mean_heirs() <= 1:
            return fmpq(1)
        # f(s) - s = (1 - s)(childless - h(s)), where h has P(heirs > k) at s^k, from k = 1.
        tails = list(accumulate(self.generating.coeffs()[:1:-1]))
        rising = fmpq_poly([0, *tails[::-1]])
        rational = [root for root, _ in (rising - childless).roots() if root > 0]
        return rational[0] if rational else _crossing(arb_poly(rising), arb(childless))

    @cached_property
    def _exact(self) -> list[fmpq]:
        return [fmpq(0)]

    @fact("extinct_by/N", "Probability of extinction by generation {N}", PROBABILITY, BY_TURN)
    def extinct_by(self, generation: int) -> Real:
        """The probability that generation N is empty; the founder is generation 0."""
        law, known = self.generating, self._exact
        if law[0] in (0, 1):
            return law[0] if generation else fmpq(0)
        if law.degree() == 1:
            if generation * law[1].height_bits() <= EXACT_BITS:
                return 1 - law[1] ** generation
        elif generation < EXACT_BITS.bit_length() + 1:
            while len(known) <= generation and known[-1].height_bits() * law.degree() <= EXACT_BITS:
                known.append(law(known[-1]))
            if generation < len(known):
                return known[generation]
        return self._enclosed(generation)

    def _enclosed(self, generation: int) -> arb:
        """The probabilities rise to their limit, so the iteration may stop once it is that near."""
        law, limit, chance = arb_poly(self.generating), arb(self.extinction_chance()), arb(0)
        near, cost = limit * (1 - _SETTLED), law.degree() + 20
        if self.mean_heirs() == 1:
            GENERATION_WORK.check(generation * cost)
        for done in range(generation):
            GENERATION_WORK.check(done * cost)
            if (chance := law(chance)) > near:
                return chance.union(limit)
        return chance

    def headline(self) -> list[str]:
        return ["extinction_chance", "mean_heirs", "extinct_by/1", "extinct_by/3", "extinct_by/20"]

    def compared(self) -> list[str]:
        return ["mean_heirs", "extinct_by/10", "extinction_chance"]

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        generations = sorted({*STORED_GENERATIONS, *range(1, show.turns + 1)})
        yield from (f"extinct_by/{generation}" for generation in generations)

    def _float_law(self, points: Any) -> Any:
        return sum(float(p) * points**heirs for heirs, p in self.rules.offspring.items())

    def _float_iterates(self) -> list[float]:
        return list(accumulate(range(20), lambda chance, _: self._float_law(chance), initial=0.0))

    def float_answers(self) -> dict[str, float]:
        answers = {"extinct_by/20": self._float_iterates()[20]}
        return answers | {"extinction_chance": self._float_law(float(self.extinction_chance()))}

    def plot_data(self) -> dict[str, Any]:
        """`law` is f at evenly spaced points from 0 to 1, and `extinct` its iterates from 0."""
        law = self._float_law(np.linspace(0, 1, 101))
        return {"law": law.tolist(), "extinct": self._float_iterates()}

    @classmethod
    def tables(cls, stored: Stored[BranchingRules]) -> Iterator[Table]:
        extinct = stored.series("extinct_by")
        yield Table(
            "generations",
            "The probability that the line has died out by each generation.",
            ["Generation n", "Probability of extinction by generation n"],
            list(extinct.items()),
            [row for row, generation in enumerate(extinct) if generation in (1, 2, 3, 5, 10, 100)],
        )

    @classmethod
    def figures(cls, stored: Stored[BranchingRules]) -> Iterator[Picture]:
        law, limit = stored.data["law"], float(stored["extinction_chance"])
        corners = np.repeat(stored.data["extinct"], 2)
        figure, axes = drawing.canvas(2.2, width=2.5)
        axes.plot([0, 1], [0, 1], color=drawing.GREY, lw=0.7)
        axes.plot(np.linspace(0, 1, len(law)), law)
        axes.plot(corners[:-1], corners[1:], color=drawing.ORANGE, lw=0.8)
        axes.plot(limit, limit, "o", color=drawing.RED, clip_on=False, zorder=3)
        axes.set(
            xlabel="s", ylabel="Generating function f(s)", xlim=(0, 1), ylim=(0, 1), aspect="equal"
        )
        alt = "The generating function, and a staircase up to its first meeting with the diagonal."
        yield Picture("staircase", alt, figure)


def _crossing(rising: arb_poly, level: arb) -> arb:
    """The s in (0, 1) at which a polynomial with h(0) = 0 and no negative term reaches the level.

    As h(s)/s never falls, the root lies between any s and s * level / h(s).
    """
    low, high = (level / rising(1)).mid(), arb(1)
    while True:
        middle = (low * high).sqrt().mid()
        ratio = level / rising(middle)
        if abs(ratio - 1) < _ROOT_WIDTH:
            return middle.union(middle * ratio)
        low, high = (middle, high) if ratio > 1 else (low, middle)
