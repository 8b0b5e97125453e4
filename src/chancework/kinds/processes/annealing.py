"""The `annealing` kind: Metropolis steps under cooling (Kirkpatrick, Gelatt and Vecchi, 1983)."""

from collections.abc import Iterator
from functools import cached_property, reduce
from typing import Annotated, Any, Self

import numpy as np
from flint import arb, fmpq
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import Field, model_validator

from chancework.common.errors import InputError, Limit, WorkLimit
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored
from chancework.facts.declarations import BY_TURN, PROBABILITY, fact
from chancework.facts.grades import Estimate, Undefined
from chancework.facts.sampling import generator, share_estimate
from chancework.kinds.kind import Show
from chancework.kinds.processes import common
from chancework.kinds.processes.common import Comparison, Parameter, Positive, Process, Samples
from chancework.kinds.processes.landscape import Landscape
from chancework.markov.chain import Array
from chancework.reading.fields import Whole, within

INTERVAL_WIDTH = Limit(200, "units in the interval of an annealing")
INTERVAL_END = Limit(1_000_000, "units from 0 to an end of the interval of an annealing")
POINTS = Limit(100_000, "points in the interval of an annealing")
MOVES = WorkLimit(10_000_000, "an annealing")  # points times proposals
COOLING_STEPS = Limit(200_000, "steps of an annealing")
COOLING_WORK = WorkLimit(2_000_000_000, "an annealing")  # those, times steps
RUN_STEPS = WorkLimit(1_000_000_000, "a simulation")  # steps times runs


class AnnealingRules(common.Seeded):
    a: Parameter = Field(fmpq(1, 5), description="In a·x² + cos πx - b·sin 2πx + cos 3πx·sin πx.")
    b: Parameter = Field(fmpq(1, 10), description="The other parameter of that function.")
    interval: tuple[Parameter, Parameter] = Field(
        (fmpq(-5), fmpq(5)), description="[LOW, HIGH], in which a run starts anywhere and stays."
    )
    points: Annotated[Whole, within(2, POINTS)] = Field(
        501, description="The evenly spaced points of the interval that a run moves among."
    )
    stride: Positive = Field(fmpq(1, 2), description="A proposal is any other point this near.")
    hot: Positive = Field(fmpq(2), description="The temperature at the first step.")
    cold: Positive = Field(fmpq(1, 50), description="At the last. It falls by a constant factor.")
    steps: Annotated[Whole, within(1, COOLING_STEPS)] = Field(1_000, description="Steps in a run.")
    runs: Samples = Field(4_000, description="The number of runs that are simulated.")

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        low, high = self.interval
        if low >= high:
            raise InputError("the interval's first end must be below its second", keys=["interval"])
        INTERVAL_WIDTH.check(int((high - low).ceil()))
        INTERVAL_END.check(int(max(high, -low).ceil()))
        if self.cold > self.hot:
            raise InputError("'cold' is above 'hot', so nothing cools", keys=["cold"])
        if not self.reach:
            cause = "the stride reaches no other point; lengthen it, or give more 'points'"
            raise InputError(cause, keys=["stride"])
        MOVES.check(2 * self.reach * self.points)
        return self

    @property
    def reach(self) -> int:
        """The stride, counted in points."""
        low, high = self.interval
        return int((self.stride * (self.points - 1) / (high - low)).floor())

    @property
    def landscape(self) -> Landscape:
        return Landscape(self.a, self.b, *self.interval)


class Annealing(Process[AnnealingRules]):
    """Simulated annealing among many local minima, and how often it finds the least."""

    rules_model = AnnealingRules

    @cached_property
    def landscape(self) -> Landscape:
        return self.rules.landscape

    @cached_property
    def _places(self) -> Array:
        return self.landscape.spaced(self.rules.points)

    @cached_property
    def _walled(self) -> Array:
        """The heights, between walls that turn down every proposal to leave the interval."""
        return np.pad(self.landscape.floats(self._places), self.rules.reach, constant_values=np.inf)

    def _temperatures(self, steps: int) -> Array:
        hot, cold = float(self.rules.hot), float(self.rules.cold)
        return np.geomspace(hot, cold, COOLING_STEPS.check(steps))

    def _success_after(self, temperatures: Array) -> float:
        """The whole distribution of a run, carried through each step's matrix."""
        reach, points = self.rules.reach, self.rules.points
        COOLING_WORK.check(len(temperatures) * points * 2 * reach)
        near = sliding_window_view(self._walled, 2 * reach + 1)
        climbs = np.maximum(near - near[:, reach, None], 0)
        heads = (np.arange(points)[:, None] + np.arange(-reach, reach + 1)).clip(0, points - 1)
        law = np.full(points, 1 / points)
        for temperature in temperatures:
            moves = np.exp(-climbs / temperature) if temperature else 1.0 * (climbs == 0)
            moves[:, reach] += 2 * reach - moves.sum(axis=1)
            law = np.bincount(heads.ravel(), (law[:, None] / (2 * reach) * moves).ravel())
        return min(1.0, float(law[self.landscape.in_deepest_valley(self._places)].sum()))

    def _positions(self, steps: int, runs: int) -> Iterator[Array]:
        """Where each run stands, by its number among the points, at first and after each step."""
        RUN_STEPS.check(steps * runs)
        random, reach = generator(self.rules.seed, f"{steps} steps"), self.rules.reach
        heights, at = self._walled, reach + random.integers(self.rules.points, size=runs)
        yield at - reach
        for temperature in self._temperatures(steps):
            hop = random.integers(-reach, reach, runs)
            proposed = at + hop + (hop >= 0)
            allowed = temperature * random.standard_exponential(runs)
            at = np.where(heights[proposed] - heights[at] <= allowed, proposed, at)
            yield at - reach

    @fact("minimum", "Minimum value")
    def minimum(self) -> arb:
        """The least value of the function on the interval."""
        return reduce(arb.union, map(self.landscape.height, self.landscape.lowest))

    @fact("minimum_at", "Position of the minimum")
    def minimum_at(self) -> arb | Undefined:
        """Where the function takes that value."""
        first, *others = self.landscape.lowest
        return Undefined("several places cannot be told apart in height") if others else first

    @fact("local_minima", "Number of local minima")
    def local_minima(self) -> int | Undefined:
        """The number of local minima inside the interval."""
        if flats := self.landscape.flats:
            return Undefined(f"near {float(flats[0]):.3g} the function is too flat to count them")
        return sum(is_minimum for _, is_minimum in self.landscape.turns)

    @fact(
        "success_chance/N", "Probability of success with {N} steps of cooling", PROBABILITY, BY_TURN
    )
    def success_chance(self, steps: int) -> float:
        """The probability that a cooling of N steps ends in the deepest valley."""
        return self._success_after(self._temperatures(steps))

    @fact(
        "descent_chance/N", "Probability of success with {N} steps of descent", PROBABILITY, BY_TURN
    )
    def descent_chance(self, steps: int) -> float:
        """The same at temperature 0, where no step goes uphill."""
        return self._success_after(0 * self._temperatures(steps))

    @fact(
        "simulated_success/N",
        "Probability of success with {N} steps of cooling, simulated",
        PROBABILITY,
        BY_TURN,
    )
    def simulated_success(self, steps: int) -> Estimate:
        """`success_chance/N` among the simulated runs."""
        ends = reduce(lambda _, later: later, self._positions(steps, self.rules.runs))
        found = self.landscape.in_deepest_valley(self._places[ends])
        return share_estimate(found.sum(), self.rules.runs, self.rules.seed)

    @fact("final_success", "Probability of success of the full cooling", PROBABILITY)
    def final_success(self) -> float:
        """`success_chance` for the study's `steps`."""
        return float(self.fact(f"success_chance/{self.rules.steps}"))

    def compared(self) -> list[str]:
        return ["minimum", "minimum_at", "final_success"]

    def headline(self) -> list[str]:
        return ["minimum", "minimum_at", *(f"{name}/{self.rules.steps}" for name in _COLUMNS)]

    def stored(self, show: Show) -> Iterator[str]:
        yield from (*super().stored(show), "local_minima")

    def plot_data(self) -> dict[str, Any]:
        run = np.concatenate(list(self._positions(self.rules.steps, 1)))
        steps = np.unique(np.linspace(0, len(run) - 1, 500).round().astype(int))
        return {"steps": steps.tolist(), "run": self._places[run[steps]].round(5).tolist()}

    @staticmethod
    def comparison(rules: AnnealingRules) -> Comparison:
        rows = {n: [f"{name}/{n}" for name in _COLUMNS] for n in common.log_spaced(rules.steps)}
        caption = "The probability of ending in the deepest valley, by the length of the cooling."
        return Comparison(caption, ["Steps of cooling", *_COLUMNS.values()], rows)

    @classmethod
    def figures(cls, stored: Stored[AnnealingRules]) -> Iterator[Picture]:
        figure, (function, run, success) = drawing.canvas(common.HEIGHT, 3)
        places = stored.rules.landscape.spaced(1000)
        function.plot(places, stored.rules.landscape.floats(places), lw=0.9)
        run.plot(stored.data["steps"], stored.data["run"], lw=0.6)
        if stored.has("minimum_at"):
            function.plot(float(stored["minimum_at"]), float(stored["minimum"]), "o", c=drawing.RED)
            run.axhline(float(stored["minimum_at"]), color=drawing.RED, lw=0.6, ls="--")
        function.set(xlabel="x", ylabel="f(x)")
        run.set(xlabel="Step", ylabel="x", ylim=function.get_xlim())
        for name, style in (("success_chance", "-"), ("descent_chance", "--")):
            success.semilogx(*common.curve(stored, name), style, label=_COLUMNS[name])
        common.plot_estimates(success, stored.series("simulated_success"))
        success.set(xlabel="Steps of cooling", ylabel="Probability of success", ylim=(0, 1.03))
        success.legend(handlelength=1.4, labelspacing=0.2, borderaxespad=0)
        yield Picture("search", "The function, one run, and the probability of success.", figure)


_COLUMNS = {
    "success_chance": "Annealing",
    "simulated_success": "Simulated",
    "descent_chance": "Descent",
}
