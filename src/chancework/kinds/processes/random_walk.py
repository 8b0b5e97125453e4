"""The `random_walk` kind: the simple symmetric random walk on a lattice."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from flint import arb, fmpq
from pydantic import Field

from chancework.common.errors import InputError, Limit, TooLarge
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Cell, Picture, Stored
from chancework.facts.declarations import PROBABILITY, fact
from chancework.facts.grades import Estimate
from chancework.facts.sampling import generator, mean_estimate, share_estimate
from chancework.kinds.kind import Show
from chancework.kinds.processes import common
from chancework.kinds.processes.common import Comparison, Process, Samples, Seeded, moderate
from chancework.kinds.processes.walk_law import DistanceLaw
from chancework.markov.chain import Array
from chancework.markov.reals import Real
from chancework.reading.fields import Whole, within
from chancework.reading.numbers import read_number

WALK_STEPS = Limit(1_000_000_000, "steps of a random walk")
WALK_DIMENSIONS = Limit(3, "dimensions of a random walk")
DRAWN_STEPS = 1_000


class WalkRules(Seeded):
    steps: Annotated[Whole, within(1, WALK_STEPS)] = Field(description="The number of unit steps.")
    dimensions: Annotated[Whole, within(1, WALK_DIMENSIONS)] = Field(
        3, description="The number of axes. Each step goes either way along one of them."
    )
    walkers: Samples = Field(100_000, description="The number of walks that are simulated.")

    @property
    def scale(self) -> float:
        """The standard deviation along one axis."""
        return math.sqrt(self.steps / self.dimensions)

    @property
    def radii(self) -> list[int]:
        return sorted({math.isqrt(self.steps * halves**2 // 4) for halves in range(5)})


def _radius(typed: str) -> fmpq:
    if (radius := moderate(read_number(typed))) < 0:
        raise InputError("a distance cannot be negative")
    return radius


class RandomWalk(Process[WalkRules]):
    """A walk on a line, a square or a cubic lattice, whose distance tends to Maxwell's law."""

    rules_model = WalkRules

    @cached_property
    def law(self) -> DistanceLaw:
        return DistanceLaw(self.rules.dimensions, self.rules.steps)

    @cached_property
    def _squares(self) -> Array:
        """Each walker's squared distance. Only the number of steps in each direction matters."""
        rules, directions = self.rules, 2 * self.rules.dimensions
        random = generator(rules.seed, "walkers")
        counts = random.multinomial(rules.steps, [1 / directions] * directions, rules.walkers)
        return ((counts[:, ::2] - counts[:, 1::2]) ** 2).sum(axis=1)

    @fact("mean_distance", "Mean distance from the start")
    def mean_distance(self) -> Real:
        """The mean distance from the start after the last step."""
        return self.law.mean()

    @fact("mean_square", "Mean squared distance from the start")
    def mean_square(self) -> int:
        """The mean squared distance, which is the number of steps."""
        return self.rules.steps

    @fact("within/R", "Probability of ending within {R} of the start", PROBABILITY)
    def within_radius(self, radius: str) -> Real:
        """The probability of ending no further than R from the start."""
        return self.law.within(_radius(radius))

    @fact("limit_mean", "Mean distance by the limiting law")
    def limit_mean(self) -> arb:
        """The mean of the limiting chi law: Maxwell's, in three dimensions."""
        half = arb(self.rules.dimensions) / 2
        return (self.rules.steps / half).sqrt() * (half + 0.5).gamma() / half.gamma()

    @fact("limit_within/R", "Probability of ending within {R}, by the limiting law", PROBABILITY)
    def limit_within(self, radius: str) -> Real:
        """`within/R` by the limiting law."""
        half = fmpq(self.rules.dimensions, 2)
        reach = _radius(radius) ** 2 * half / self.rules.steps
        return arb(reach).gamma_lower(half, regularized=1) if reach else fmpq(0)

    @fact("largest_gap", "Kolmogorov distance from the limiting law")
    def largest_gap(self) -> float:
        """The Kolmogorov distance: the largest difference of `within/R` and `limit_within/R`."""
        from scipy.special import chdtr

        limit = chdtr(self.rules.dimensions, self.law.squares / self.rules.scale**2)
        cdf = np.cumsum(pmf := self.law.probabilities)
        return float(max((cdf - limit).max(), (limit - cdf + pmf).max()))

    @fact("simulated_distance", "Mean distance, simulated")
    def simulated_distance(self) -> Estimate:
        """`mean_distance` among the simulated walkers."""
        return mean_estimate(np.sqrt(self._squares), self.rules.seed)

    @fact("simulated_within/R", "Probability of ending within {R}, simulated", PROBABILITY)
    def simulated_within(self, radius: str) -> Estimate:
        """`within/R` among the simulated walkers."""
        hits = (self._squares <= int((_radius(radius) ** 2).floor())).sum()
        return share_estimate(hits, self.rules.walkers, self.rules.seed)

    def headline(self) -> list[str]:
        return ["mean_distance", "limit_mean", "simulated_distance", "largest_gap"]

    def stored(self, show: Show) -> Iterator[str]:
        yield from (*super().stored(show), "mean_square")

    def float_answers(self) -> dict[str, float]:
        return {"mean_square": math.fsum(self.law.squares * self.law.probabilities)}

    def plot_data(self) -> dict[str, Any]:
        """One path, and the density of the distance in bins of even width, as parity demands."""
        rules, random = self.rules, generator(self.rules.seed, "path")
        units = np.concatenate([np.eye(rules.dimensions), -np.eye(rules.dimensions)])
        moves = random.choice(units, min(rules.steps, DRAWN_STEPS))
        width = 2 * math.ceil(rules.scale / 10)
        edges = np.arange(0, 4.5 * rules.scale + width, width)
        counts = np.histogram(self._squares, edges**2 - 0.5)[0]
        data = {
            "path": np.cumsum([0 * moves[0], *moves], axis=0, dtype=int).T[:2].tolist(),
            "edges": edges.tolist(),
            "simulated": (counts / rules.walkers / width).tolist(),
        }
        with suppress(TooLarge):
            bins = np.histogram(self.law.squares, edges**2 - 0.5, weights=self.law.probabilities)[0]
            data["computed"] = (bins / width).tolist()
        return data

    @staticmethod
    def comparison(rules: WalkRules) -> Comparison:
        rows: dict[Cell, list[str]] = {
            "Mean distance": ["mean_distance", "limit_mean", "simulated_distance"]
        }
        for r in rules.radii:
            within = f"Probability of ending within {r:,}"
            rows[within] = [f"{how}within/{r}" for how in ("", "limit_", "simulated_")]
        columns = ["Quantity", "The walk", "Limiting law", "Simulated"]
        return Comparison("The distance from the start, in three ways.", columns, rows)

    @classmethod
    def figures(cls, stored: Stored[WalkRules]) -> Iterator[Picture]:
        data, dimensions, scale = stored.data, stored.rules.dimensions, stored.rules.scale
        figure, (path, law) = drawing.canvas(common.HEIGHT, 2, width_ratios=[1, 1.6])
        if dimensions == 1:
            xs, ys = range(len(data["path"][0])), data["path"][0]
            path.set(xlabel="Step", ylabel="Position")
        else:
            xs, ys = data["path"]
            path.set(xlabel="x", ylabel="y")
            path.set_aspect("equal", adjustable="datalim")
        path.plot(xs, ys, lw=0.5)
        path.plot([xs[0], xs[-1]], [ys[0], ys[-1]], "o--", lw=0.8, color=drawing.RED)
        path.locator_params(integer=True, nbins=5)
        edges = np.array(data["edges"])
        if "computed" in data:
            law.stairs(data["computed"], edges, fill=True, color=drawing.SKY, label="The walk")
        z = np.linspace(0, edges[-1] / scale, 200)
        density = 2 * (z * z / 2) ** ((dimensions - 1) / 2) * np.exp(-z * z / 2)
        density /= math.sqrt(2) * math.gamma(dimensions / 2) * scale
        name = ("Half-normal law", "Rayleigh's law", "Maxwell's law")[dimensions - 1]
        law.plot(z * scale, density, color=drawing.RED, lw=1, label=name)
        middles = (edges[1:] + edges[:-1]) / 2
        law.plot(middles, data["simulated"], "o", ms=2.5, color=drawing.INK, label="Simulated")
        law.set(xlabel="Distance from the start", ylabel="Density", xlim=(0, edges[-1]))
        law.legend(loc="upper right")
        yield Picture("distance", "One walk, and the law of the distance from the start.", figure)
