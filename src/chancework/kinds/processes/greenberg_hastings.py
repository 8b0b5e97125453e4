"""The `greenberg_hastings` kind: the cellular automaton of Greenberg and Hastings (1978)."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from chancework.common.errors import InputError, Limit, TooLarge, WorkLimit, quoted
from chancework.common.memo import remembered
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored, Table
from chancework.facts.declarations import BY_TURN, COUNTS_TURNS, fact
from chancework.facts.sampling import lasting_bytes
from chancework.kinds.kind import Game, Show
from chancework.kinds.processes import common, lattice
from chancework.markov.chain import Array
from chancework.reading.fields import AnyCase, Whole, within

STATES = Limit(250, "states of a Greenberg-Hastings cell")
DRAWN_STEPS = Limit(2_000, "steps of a Greenberg-Hastings run that is drawn")
UPDATES = WorkLimit(2_000_000_000, "a simulation")  # of cells
LEAST_CELLS = 40_000  # a step of a smaller grid costs about as much
REST, EXCITED = 0, 1


class ExcitableRules(lattice.LatticeRules):
    alternatives = ("grid",), ("size", "start")

    start: Annotated[Literal["spark", "broken_front", "random"], AnyCase] | None = Field(
        None, description="With `size`: one excited cell, half a wave, or random states."
    )
    states: Annotated[Whole, within(3, STATES)] = Field(
        3, description="A cell rests (0), is excited (1), or recovers (2 and up)."
    )
    neighbourhood: Annotated[Literal["moore", "von_neumann"], AnyCase] = Field(
        "moore", description="The eight cells around, or the four that share a side."
    )
    threshold: Annotated[Whole, within(1)] = Field(
        1, description="The excited neighbours that a resting cell needs to fire."
    )
    steps: Annotated[Whole, within(1, DRAWN_STEPS)] = Field(
        50, description="The length of the run that is drawn."
    )

    @property
    def offsets(self) -> tuple[tuple[int, int], ...]:
        return lattice.SIDES + (lattice.CORNERS if self.neighbourhood == "moore" else ())

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.threshold > (around := len(self.offsets)):
            cause = f"the threshold is {self.threshold}, but a cell has {around} neighbours"
            raise InputError(cause, keys=["threshold"])
        known = set(map(str, range(self.states)))
        for number, row in enumerate(self.grid or ()):
            if unknown := [cell for cell in row if cell not in known]:
                cause = f"{quoted(unknown[0])} is not a state from 0 to {self.states - 1}"
                raise InputError(cause, keys=["grid", number])
        return self

    def pattern(self, start: str | None) -> Array:
        """The named start, or with None the written grid."""
        if start is None:
            return np.array(self.grid).astype(np.uint8)
        rows, columns = self.shape
        if start == "random":
            return lasting_bytes(self.seed, "grid", self.states, rows * columns).reshape(self.shape)
        grid = np.zeros(self.shape, np.uint8)
        if start == "spark":
            grid[rows // 2, columns // 2] = EXCITED
        else:
            for state in range(1, min(self.states, rows + 1)):
                grid[(rows // 2 - 1 + state) % rows, columns // 4 : columns - columns // 4] = state
        return grid


class GreenbergHastings(Game[ExcitableRules]):
    """An excitable medium: a cell fires when its neighbours do, and must then recover."""

    rules_model = ExcitableRules

    def step(self, grid: Array) -> Array:
        excited = (grid == EXCITED).view(np.uint8)
        fires = sum(lattice.neighbours(excited, self.rules.offsets)) >= self.rules.threshold
        following = grid + ((grid != REST) | fires)
        return following * (following < self.rules.states)

    def history(self, start: str | None) -> Iterator[Array]:
        grid = self.rules.pattern(start)
        while True:
            yield grid
            grid = self.step(grid)

    @cached_property
    def _most_steps(self) -> int:
        return UPDATES.most // max(LEAST_CELLS, self.rules.shape[0] * self.rules.shape[1])

    @fact("period", "Period")
    @remembered
    def period(self) -> int:
        """The length of the cycle that the grid falls into; 1 if all comes to rest."""
        grids = self.history(self.rules.start)
        held, held_at = next(grids), 0  # Brent's method (1980) holds two grids at a time
        for step, grid in zip(range(1, self._most_steps), grids, strict=False):
            if np.array_equal(grid, held):
                return step - held_at
            if step > 2 * held_at:
                held, held_at = grid, step
        raise TooLarge(f"no cycle was found in {self._most_steps:,} steps")

    @fact("transient", "Steps before the cycle begins", COUNTS_TURNS)
    def transient(self) -> int:
        """The steps before that cycle begins."""
        ahead = islice(self.history(self.rules.start), self.period(), None)
        pairs = enumerate(zip(self.history(self.rules.start), ahead, strict=True))
        return next(step for step, pair in pairs if np.array_equal(*pair))

    @fact("dies_out", "The excitation dies out")
    def dies_out(self) -> bool:
        """Whether every cell comes to rest for good."""
        return self.period() == 1  # a cell that is not at rest always changes

    @cached_property
    def _counts(self) -> tuple[list[int], Iterator[int]]:
        return [], (int(np.count_nonzero(g == EXCITED)) for g in self.history(self.rules.start))

    @fact("excited/N", "Excited cells after step {N}", BY_TURN)
    def excited(self, step: int) -> int:
        """The number of excited cells after N steps."""
        if step > self._most_steps:
            transient = self.transient()
            step = transient + (step - transient) % self.period()
        known, coming = self._counts
        known.extend(next(coming) for _ in range(step + 1 - len(known)))
        return known[step]

    def headline(self) -> list[str]:
        return ["dies_out", "transient", "period", f"excited/{self.rules.steps}"]

    def compared(self) -> list[str]:
        return ["dies_out", "transient", "period"]

    def stored(self, show: Show) -> Iterator[str]:
        yield from super().stored(show)
        yield from (f"excited/{step}" for step in range(max(self.rules.steps, show.turns) + 1))

    def plot_data(self) -> dict[str, Any]:
        """Snapshots of the run, after one of the wave from a lone spark where that differs."""
        last, early = self.rules.steps, min(*self.rules.shape, 300) // 3
        wanted = {self.rules.start: {0, last // 4, last}}
        if self.rules.start != "spark" and self.rules.threshold == 1:
            wanted = {"spark": {early}, **wanted}
        grids = {}
        for start, steps in wanted.items():
            label = "Step" if start == self.rules.start else "A spark, step"
            for step, grid in zip(range(max(steps) + 1), self.history(start), strict=False):
                if step in steps:
                    grids[f"{label} {step:,}"] = lattice.snapshot(grid)
        return {"grids": grids}

    @classmethod
    def tables(cls, stored: Stored[ExcitableRules]) -> Iterator[Table]:
        rows = list(stored.series("excited").items())
        printed = range(0, len(rows), 1 + len(rows) // 11)
        yield Table(
            "excited", "The excited cells at each step.", ["Step", "Excited cells"], rows, printed
        )

    @classmethod
    def figures(cls, stored: Stored[ExcitableRules]) -> Iterator[Picture]:
        fading = np.linspace(0.75, 0.2, stored.rules.states - 2)
        colours = ["white", drawing.RED, *((drawing.BLUE, alpha) for alpha in fading)]
        figure, curve = lattice.film_strip(stored.data["grids"], colours)
        curve.plot(*common.curve(stored, "excited"), color=drawing.RED, lw=1)
        curve.set(xlabel="Step", ylabel="Excited cells", xlim=(0, None), ylim=(0, None))
        curve.locator_params(integer=True)
        alt = "The grid at several steps, with excited cells in red, and their number over time."
        yield Picture("run", alt, figure)
