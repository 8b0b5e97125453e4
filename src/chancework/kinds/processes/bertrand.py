"""The `bertrand` kind: the random chords of Bertrand's Calcul des probabilités (1889)."""

import math
from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from flint import arb, fmpq
from pydantic import AfterValidator, Field

from chancework.common.errors import InputError
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Picture, Stored
from chancework.facts.declarations import PROBABILITY, fact
from chancework.facts.grades import Estimate
from chancework.facts.sampling import generator, mean_estimate, share_estimate
from chancework.kinds.processes import common
from chancework.kinds.processes.common import Comparison, Positive, Process, Samples, Seeded
from chancework.markov.chain import Array
from chancework.markov.reals import Real, square_root
from chancework.reading.text import one_of

METHODS = {
    "endpoints": "Two points on the circle",
    "radius": "A point on a radius",
    "midpoint": "A point in the disc",
}
# By Niven's theorem, the only rational sin² x in (0, 1) with x a rational part of a right angle.
RIGHT_ANGLES = {fmpq(1, 4): fmpq(1, 3), fmpq(1, 2): fmpq(1, 2), fmpq(3, 4): fmpq(2, 3)}
DRAWN_CHORDS = 120
_CHOSEN_BY = {method: words.lower() for method, words in METHODS.items()}


def _fits(length: fmpq) -> fmpq:
    if length >= 2:
        raise InputError("no chord is longer than the diameter, which is 2")
    return length


class ChordRules(Seeded):
    longer_than: Annotated[Positive, AfterValidator(_fits)] | None = Field(
        None, description="A length, in radii. By default √3, the side of the inscribed triangle."
    )
    chords: Samples = Field(100_000, description="The chords simulated by each method.")

    @property
    def squared_length(self) -> fmpq:
        return fmpq(3) if self.longer_than is None else self.longer_than**2


class Bertrand(Process[ChordRules]):
    """Bertrand's paradox: a random chord by the method `endpoints`, `radius` or `midpoint`."""

    rules_model = ChordRules

    def _ends(self, method: str, chords: int) -> Array:
        """The two ends of each chord of the unit circle, as complex numbers."""
        first, second = generator(self.rules.seed, method).random((2, chords))
        towards = np.exp(2j * np.pi * first)
        if method == "endpoints":
            return np.stack([towards, np.exp(2j * np.pi * second)])
        away = second if method == "radius" else np.sqrt(second)
        half = 1j * np.sqrt(1 - away**2)
        return towards * np.stack([away + half, away - half])

    def _lengths(self, method: str) -> Array:
        return abs(np.subtract(*self._ends(one_of(method, METHODS, "method"), self.rules.chords)))

    @fact(
        "longer_chance/METHOD",
        "Probability of a long chord, by {METHOD}",
        PROBABILITY,
        METHOD=_CHOSEN_BY,
    )
    def longer_chance(self, method: str) -> Real:
        """The probability that the chord is longer than the given length."""
        # A chord is that long when its midpoint lies in a disc with this share of the area.
        area = 1 - self.rules.squared_length / 4
        if (method := one_of(method, METHODS, "method")) == "endpoints":
            return RIGHT_ANGLES.get(area) or 2 * arb(area).sqrt().asin() / arb.pi()
        return square_root(area) if method == "radius" else area

    @fact("mean_length/METHOD", "Mean length of a chord, by {METHOD}", METHOD=_CHOSEN_BY)
    def mean_length(self, method: str) -> Real:
        """The mean length of the chord, in radii."""
        means = {"endpoints": 4 / arb.pi(), "radius": arb.pi() / 2, "midpoint": fmpq(4, 3)}
        return means[one_of(method, METHODS, "method")]

    @fact(
        "simulated_longer/METHOD",
        "Simulated share of long chords, by {METHOD}",
        PROBABILITY,
        METHOD=_CHOSEN_BY,
    )
    def simulated_longer(self, method: str) -> Estimate:
        """`longer_chance/METHOD` among the simulated chords."""
        hits = (self._lengths(method) > math.sqrt(self.rules.squared_length)).sum()
        return share_estimate(hits, self.rules.chords, self.rules.seed)

    @fact(
        "simulated_length/METHOD",
        "Simulated mean length of a chord, by {METHOD}",
        METHOD=_CHOSEN_BY,
    )
    def simulated_length(self, method: str) -> Estimate:
        """`mean_length/METHOD` among the simulated chords."""
        return mean_estimate(self._lengths(method), self.rules.seed)

    def headline(self) -> list[str]:
        return [f"longer_chance/{method}" for method in METHODS]

    def plot_data(self) -> dict[str, Any]:
        ends = {method: self._ends(method, DRAWN_CHORDS) for method in METHODS}
        return {method: np.angle(points).round(4).tolist() for method, points in ends.items()}

    @staticmethod
    def comparison(rules: ChordRules) -> Comparison:
        rows = {words: [f"{name}/{key}" for name in _COLUMNS] for key, words in METHODS.items()}
        caption = "The three random chords, each beside its simulation."
        return Comparison(caption, ["Chord chosen by", *_COLUMNS.values()], rows, fractions=True)

    @classmethod
    def figures(cls, stored: Stored[ChordRules]) -> Iterator[Picture]:
        figure, panels = drawing.canvas(common.HEIGHT, 3)
        circle = np.exp(2j * np.pi * np.arange(121) / 120)
        for axes, (method, words) in zip(panels, METHODS.items(), strict=True):
            ends = np.exp(1j * np.array(stored.data[method]))
            long = abs(ends[0] - ends[1]) > math.sqrt(stored.rules.squared_length)
            for chords, colour in ((ends[:, ~long], drawing.SKY), (ends[:, long], drawing.RED)):
                line = np.vstack([chords, np.nan * chords[:1]]).T.ravel()
                axes.plot(line.real, line.imag, color=colour, lw=0.4)
            axes.plot(circle.real, circle.imag, color=drawing.INK, lw=0.8)
            axes.set(title=words, aspect="equal")
            axes.set_axis_off()
        alt = "Random chords by three methods, with the long ones in red."
        yield Picture("chords", alt, figure)


_COLUMNS: dict[str, str] = {
    "longer_chance": "Probability of a long chord",
    "simulated_longer": "Probability, simulated",
    "mean_length": "Mean length",
    "simulated_length": "Mean length, simulated",
}
