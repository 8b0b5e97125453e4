"""The `large_numbers` kind: Borel's strong law (1909), and the bound of Hoeffding (1963)."""

import math
from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from flint import arb, fmpq, fmpz
from pydantic import AfterValidator, Field

from chancework.common.errors import InputError, Limit
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored
from chancework.facts.declarations import BY_TURN, PROBABILITY, fact
from chancework.facts.grades import Estimate
from chancework.facts.sampling import generator, share_estimate
from chancework.kinds.processes import common
from chancework.kinds.processes.common import Comparison, Process, Samples, Seeded, moderate
from chancework.markov.reals import Real
from chancework.reading.fields import Chance, Whole, within

TOSSES = Limit(1_000_000_000, "tosses of a coin")
EXACT_BITS = 100_000  # tosses times the bits in the denominator of the probability
DRAWN_RUNS = 12
Share = Annotated[Chance, AfterValidator(moderate)]


class CoinRules(Seeded):
    chance: Share = Field(fmpq(1, 2), description="The probability p of heads.")
    margin: Annotated[Share, AfterValidator(common.positive)] = Field(
        fmpq(1, 10), description="The share of heads strays when it is this far from p, or further."
    )
    tosses: Annotated[Whole, within(1, TOSSES)] = Field(1_000, description="The longest run shown.")
    runs: Samples = Field(100_000, description="The number of runs that are simulated.")


def at_least(heads: int, tosses: int, chance: fmpq) -> Real:
    """The binomial tail from a number of heads above the mean."""
    if heads > tosses or not chance:
        return fmpq(0)
    if tosses * chance.q.bit_length() <= EXACT_BITS:
        up, down = chance.p, chance.q - chance.p
        term, total = up**tosses, fmpz(0)
        for count in range(tosses, heads - 1, -1):
            total += term
            term = term * (count * down) // ((tosses - count + 1) * up)
        return fmpq(total, chance.q**tosses)
    odds, total = arb(chance / (1 - chance)), arb(0)
    term = arb.bin_uiui(tosses, heads) * odds**heads * arb(1 - chance) ** tosses
    for count in range(heads, tosses + 1):
        total += term
        ratio = odds * (tosses - count) / (count + 1)
        term *= ratio
        # The ratios fall, so what is left is less than a geometric series.
        if (rest := term / (1 - ratio)) < total * 1e-35:
            break
    return total.union(total + rest)


class LargeNumbers(Process[CoinRules]):
    """Borel's law: how likely the share of heads is to stray from the probability of heads."""

    rules_model = CoinRules

    def _strays(self, tosses: int) -> tuple[int, int]:
        """The share strays with at most the first number of heads, or at least the second."""
        if not TOSSES.check(tosses):
            raise InputError("a share of heads needs at least one toss")
        chance, margin = self.rules.chance, self.rules.margin
        return int(((chance - margin) * tosses).floor()), int(((chance + margin) * tosses).ceil())

    @fact("stray_chance/N", "Probability of straying at toss {N}", PROBABILITY, BY_TURN)
    def stray_chance(self, tosses: int) -> Real:
        """The probability that the share of heads strays after N tosses."""
        (few, many), chance = self._strays(tosses), self.rules.chance
        return at_least(many, tosses, chance) + at_least(tosses - few, tosses, 1 - chance)

    @fact(
        "simulated_stray/N", "Probability of straying at toss {N}, simulated", PROBABILITY, BY_TURN
    )
    def simulated_stray(self, tosses: int) -> Estimate:
        """`stray_chance/N` among the simulated runs."""
        (few, many), rules = self._strays(tosses), self.rules
        random = generator(rules.seed, f"{tosses} tosses")
        heads = random.binomial(tosses, float(rules.chance), rules.runs)
        return share_estimate(((heads <= few) | (heads >= many)).sum(), rules.runs, rules.seed)

    @fact("chebyshev_bound/N", "Chebyshev's bound at toss {N}", BY_TURN)
    def chebyshev_bound(self, tosses: int) -> fmpq:
        """Chebyshev's bound on `stray_chance/N`: p(1 - p)/(N·margin²)."""
        self._strays(tosses)
        return self.rules.chance * (1 - self.rules.chance) / (tosses * self.rules.margin**2)

    @fact("hoeffding_bound/N", "Hoeffding's bound at toss {N}", BY_TURN)
    def hoeffding_bound(self, tosses: int) -> arb:
        """Hoeffding's bound on `stray_chance/N`: 2 exp(-2N·margin²)."""
        self._strays(tosses)
        return 2 * arb(-2 * tosses * self.rules.margin**2).exp()

    @fact("ever_again_bound/N", "Bound on straying at toss {N} or later", BY_TURN)
    def ever_again_bound(self, tosses: int) -> arb:
        """The sum of Hoeffding's bounds from N on: straying then or later."""
        return -self.hoeffding_bound(tosses) / arb(-2 * self.rules.margin**2).expm1()

    @fact("final_stray", "Probability of straying at the last toss", PROBABILITY)
    def final_stray(self) -> Real:
        """`stray_chance` after the study's `tosses`."""
        return self.stray_chance(self.rules.tosses)

    def compared(self) -> list[str]:
        return ["final_stray"]

    def headline(self) -> list[str]:
        names = (*_COLUMNS, "ever_again_bound")
        return [f"{name}/{self.rules.tosses}" for name in names]

    def float_answers(self) -> dict[str, float]:
        from scipy.special import betainc

        tosses, chance = min(self.rules.tosses, 100), self.rules.chance
        few, many = self._strays(tosses)
        sides = ((many, float(chance)), (tosses - few, float(1 - chance)))
        tails = (betainc(heads, tosses - heads + 1, p) for heads, p in sides if heads <= tosses)
        return {f"stray_chance/{tosses}": math.fsum(tails)}

    def plot_data(self) -> dict[str, Any]:
        times = np.unique(np.geomspace(1, self.rules.tosses, 150).round().astype(int))
        heads = generator(self.rules.seed, "drawn").binomial(
            np.diff(times, prepend=0), float(self.rules.chance), (DRAWN_RUNS, len(times))
        )
        return {"times": times.tolist(), "shares": (heads.cumsum(1) / times).round(5).tolist()}

    @staticmethod
    def comparison(rules: CoinRules) -> Comparison:
        rows = {n: [f"{name}/{n}" for name in _COLUMNS] for n in common.log_spaced(rules.tosses)}
        caption = "The probability that the share of heads strays, and two bounds on it."
        return Comparison(caption, ["Tosses", *_COLUMNS.values()], rows)

    @classmethod
    def figures(cls, stored: Stored[CoinRules]) -> Iterator[Picture]:
        figure, (runs, tails) = drawing.canvas(common.HEIGHT, 2)
        chance, margin = float(stored.rules.chance), float(stored.rules.margin)
        runs.axhspan(chance - margin, chance + margin, color=drawing.PALE)
        runs.semilogx(stored.data["times"], np.transpose(stored.data["shares"]), lw=0.6)
        runs.set(xlabel="Tosses", ylabel="Share of heads", ylim=(-0.02, 1.02))
        styles = {"stray_chance": "-", "chebyshev_bound": "--", "hoeffding_bound": ":"}
        for name, style in styles.items():
            tosses, probabilities = common.curve(stored, name)
            tails.loglog(tosses, np.clip(probabilities, 1e-300, 1), style, label=_COLUMNS[name])
        seen = {n: share for n, share in stored.series("simulated_stray").items() if float(share)}
        common.plot_estimates(tails, seen)
        least = min(common.curve(stored, "stray_chance")[1])
        tails.set(
            xlabel="Tosses", ylabel="Probability of straying", ylim=(max(least, 1e-12) / 10, 3)
        )
        for axes in (runs, tails):
            axes.locator_params(axis="x", numticks=5)
        tails.legend(loc="lower left", labelspacing=0.2)
        alt = "The share of heads in a few runs, and the falling probability that it strays."
        yield Picture("shares", alt, figure)


_COLUMNS = {
    "stray_chance": "Probability",
    "simulated_stray": "Simulated",
    "chebyshev_bound": "Chebyshev's bound",
    "hoeffding_bound": "Hoeffding's bound",
}
