"""The `brownian` kind: fractional Brownian motion (Mandelbrot and Van Ness, 1968)."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from flint import fmpq
from pydantic import AfterValidator, Field, model_validator

from chancework.common.errors import InputError, WorkLimit, quoted
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored
from chancework.facts.declarations import BY_TURN, fact
from chancework.facts.grades import Estimate
from chancework.facts.sampling import generator, mean_estimate
from chancework.kinds.processes import common
from chancework.kinds.processes.common import (
    Comparison,
    Parameter,
    Positive,
    Process,
    Samples,
    Seeded,
)
from chancework.markov.chain import Array
from chancework.markov.reals import Real
from chancework.reading.fields import Whole, within

PATH_STEPS = WorkLimit(30_000_000, "a simulation")  # steps times paths times axes
ORDINARY = fmpq(1, 2)
BATCH, DRAWN_PATHS, DRAWN_STEPS = 1 << 18, 6, 500


def _hurst(exponent: fmpq) -> fmpq:
    if not 0 < exponent < 1:
        cause = f"the Hurst exponent must lie strictly between 0 and 1, not at {quoted(exponent)}"
        raise InputError(cause)
    return exponent


class BrownianRules(Seeded):
    diffusion: Positive = Field(fmpq(1), description="The constant D. Time is counted in steps.")
    hurst: Annotated[Parameter, AfterValidator(_hurst)] = Field(
        ORDINARY, description="The Hurst exponent H, strictly between 0 and 1; 1/2 is ordinary."
    )
    dimensions: Annotated[Whole, within(1)] = Field(1, description="Independent axes.")
    steps: Annotated[Whole, within(2)] = Field(1_000, description="The steps of a simulated path.")
    paths: Samples = Field(2_000, description="The number of paths that are simulated.")

    @model_validator(mode="after")
    def _few_steps(self) -> Self:
        PATH_STEPS.check(self.steps * self.paths * self.dimensions)
        return self


def noise_spectrum(hurst: float, steps: int) -> Array:
    """The eigenvalues of the circulant matrix whose corner is the covariance of unit steps."""
    lags, exponent = np.arange(2.0, steps + 1), 2 * hurst
    # The second difference of lag**exponent, in a form that does not cancel at long lags.
    bend = np.expm1(exponent * np.log1p(1 / lags)) + np.expm1(exponent * np.log1p(-1 / lags))
    row = np.concatenate([[1, 2 ** (exponent - 1) - 1], lags**exponent * bend / 2])
    # None is negative, for any exponent, but by rounding.
    return np.fft.rfft(np.concatenate([row, row[-2:0:-1]])).real.clip(0)


def coloured(white: Array, spectrum: Array) -> Array:
    """Rows of 2n independent normals, as n steps of the exact law (Davies and Harte, 1987)."""
    return np.fft.irfft(np.fft.rfft(white) * np.sqrt(spectrum))[..., : len(spectrum) - 1]


class Brownian(Process[BrownianRules]):
    """Brownian motion, ordinary or fractional, with mean square displacement 2Dt^(2H) an axis."""

    rules_model = BrownianRules

    @cached_property
    def _moves(self) -> Array:
        """Steps of variance 1, by path, axis and time."""
        rules, random = self.rules, generator(self.rules.seed, "paths")
        spectrum = noise_spectrum(float(rules.hurst), rules.steps)
        moves = np.empty((rules.paths * rules.dimensions, rules.steps))
        for batch in np.array_split(moves, 1 + moves.size // BATCH):
            batch[:] = coloured(random.standard_normal((len(batch), 2 * rules.steps)), spectrum)
        return moves.reshape(rules.paths, rules.dimensions, rules.steps)

    def _grown(self, time: int) -> Real:
        return common.power(abs(time), 2 * self.rules.hurst)

    @fact("mean_square/T", "Mean squared distance at time {T}", BY_TURN)
    def mean_square(self, time: int) -> Real:
        """The mean squared distance from the start after T steps."""
        return 2 * self.rules.dimensions * self.rules.diffusion * self._grown(time)

    @fact("final_square", "Mean squared distance at the end")
    def final_square(self) -> Real:
        """`mean_square` after the study's `steps`."""
        return self.mean_square(self.rules.steps)

    @fact("covariance/S/T", "Covariance of the positions at times {S} and {T}")
    def covariance(self, first: int, second: int) -> Real:
        """The covariance of one coordinate at times S and T."""
        if not first or not second:
            return fmpq(0)
        both = self._grown(first) + self._grown(second) - self._grown(first - second)
        return self.rules.diffusion * both

    @fact("correlation/LAG", "Correlation of steps at lag {LAG}")
    def correlation(self, lag: int) -> Real:
        """The correlation of two steps that are LAG apart."""
        return (self._grown(lag + 1) + self._grown(lag - 1)) / 2 - self._grown(lag)

    @fact("simulated_square/T", "Mean squared distance at time {T}, simulated", BY_TURN)
    def simulated_square(self, time: int) -> Estimate:
        """`mean_square/T` among the simulated paths."""
        self._need_steps(time)
        squares = (self._moves[..., :time].sum(axis=2) ** 2).sum(axis=1)
        return mean_estimate(2 * float(self.rules.diffusion) * squares, self.rules.seed)

    @fact("simulated_correlation/LAG", "Correlation of steps at lag {LAG}, simulated")
    def simulated_correlation(self, lag: int) -> Estimate:
        """`correlation/LAG` among the simulated paths."""
        self._need_steps(lag + 1)
        early, late = self._moves[..., : self.rules.steps - lag], self._moves[..., lag:]
        # One sample a path, as only whole paths are independent.
        return mean_estimate(np.einsum("pat,pat->p", early, late) / early[0].size, self.rules.seed)

    def _need_steps(self, steps: int) -> None:
        if steps > self.rules.steps:
            raise InputError(f"the simulated paths have {self.rules.steps:,} steps")

    def headline(self) -> list[str]:
        last = self.rules.steps
        squares = [f"mean_square/{last}", f"simulated_square/{last}"]
        return [*squares, "correlation/1", "simulated_correlation/1"]

    def compared(self) -> list[str]:
        return ["final_square", "correlation/1", "simulated_correlation/1"]

    def float_answers(self) -> dict[str, float]:
        """The variance that the method of simulation implies, with no sampling."""
        rules = self.rules
        spectrum = noise_spectrum(float(rules.hurst), 2)
        variance = (coloured(np.eye(4), spectrum).sum(axis=1) ** 2).sum()
        return {"mean_square/2": float(2 * rules.dimensions * float(rules.diffusion) * variance)}

    def plot_data(self) -> dict[str, Any]:
        """A few paths; for a fractional motion, one noise at H, 1/2 and 1 - H."""
        rules = self.rules
        times = np.unique(np.linspace(0, rules.steps, DRAWN_STEPS + 1).round().astype(int))
        white = generator(rules.seed, "drawn").standard_normal((DRAWN_PATHS, 2 * rules.steps))

        def path(noise: Array, hurst: float) -> list[float]:
            moves = coloured(noise, noise_spectrum(hurst, rules.steps))
            return (np.cumsum([0, *moves])[times] / rules.steps**hurst).round(4).tolist()

        if rules.hurst == ORDINARY:
            return {"times": times.tolist(), "paths": [[0.5, path(row, 0.5)] for row in white]}
        exponents = sorted(map(float, (rules.hurst, ORDINARY, 1 - rules.hurst)))
        return {"times": times.tolist(), "paths": [[h, path(white[0], h)] for h in exponents]}

    @staticmethod
    def comparison(rules: BrownianRules) -> Comparison:
        rows = {
            f"Mean squared distance at time {t:,}": (f"mean_square/{t}", f"simulated_square/{t}")
            for t in common.log_spaced(rules.steps)
        } | {"Correlation of successive steps": ("correlation/1", "simulated_correlation/1")}
        caption = "The closed forms beside the simulated paths."
        return Comparison(caption, ["Quantity", "Closed form", "Simulated"], rows)

    @classmethod
    def figures(cls, stored: Stored[BrownianRules]) -> Iterator[Picture]:
        rules, times = stored.rules, np.array(stored.data["times"])
        figure, (paths, growth) = drawing.canvas(common.HEIGHT, 2, width_ratios=[1.6, 1])
        if rules.hurst == ORDINARY:
            spread = np.sqrt(2 * float(rules.diffusion) * times)
            paths.fill_between(times, -spread, spread, color=drawing.PALE)
            for _, path in stored.data["paths"]:
                paths.plot(times, np.multiply(path, spread[-1]), lw=0.6)
            paths.set(ylabel="Position")
        else:
            for hurst, path in stored.data["paths"]:
                paths.plot(times, path, lw=0.7, label=f"H = {hurst:.3g}")
            paths.set(ylabel="Position, rescaled")
            paths.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 0.95), handlelength=1)
        paths.set(xlabel="Time t", xlim=(0, rules.steps))
        shown, squares = common.curve(stored, "mean_square", least=1)
        growth.loglog(shown, squares, label="Closed form")
        common.plot_estimates(growth, stored.series("simulated_square"))
        growth.set(
            xlabel="Time t",
            ylabel="Mean squared distance",
            ylim=(min(squares) / 4, max(squares) * 4),
        )
        growth.legend(loc="upper left", handlelength=1, borderaxespad=0)
        yield Picture("paths", "Paths, and the growth of the mean squared distance.", figure)
