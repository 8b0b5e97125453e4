"""The voter model without simulation: the winner's territory, and pairs of cells traced back."""

import math
from collections.abc import Iterator
from functools import reduce

import numpy as np
from flint import fmpq

from chancework.common.errors import WorkLimit
from chancework.kinds.processes.lattice import neighbours
from chancework.markov.chain import Array, Chain, Distribution
from chancework.markov.explore import explore

MOST_CELLS, MOST_TERRITORIES = 62, 4_000  # of a chain; larger grids are simulated
TRACING_WORK = WorkLimit(1_000_000_000, "the disagreement of voters")  # cells times sweeps


class Territories:
    """The cells held by the opinion that will win, up to the symmetries of the torus.

    Whether one opinion takes over does not depend on how the others share the rest, and its
    probability is proportional to its cells. Given that it wins, its territory follows Doob's
    h-transform: each move is scaled by the ratio of the sizes after and before. One such chain
    gives the time to consensus for any number of opinions. A territory is a set of bits.
    """

    def __init__(self, grid: Array) -> None:
        self.grid = grid
        cells = np.arange(grid.size).reshape(grid.shape)
        self._around = np.array(neighbours(cells)).reshape(4, -1)
        mirrored = [cells, cells[::-1], cells[:, ::-1], cells[::-1, ::-1]]
        if cells.shape == cells.T.shape:
            mirrored += [image.T for image in mirrored]
        images = [
            np.roll(image, shift, (0, 1)).ravel()
            for image in mirrored
            for shift in np.ndindex(grid.shape)
        ]
        self._bits = 1 << np.unique(images, axis=0).T  # of each cell, under each symmetry

    def are_few(self) -> bool:
        """Whether the chain is small enough, judged before it is built."""
        cells, symmetries = self._bits.shape
        count = 2**cells
        if 1 in self.grid.shape:  # on a ring, a territory never gains borders
            ring = self.grid.ravel()
            held = (ring == opinion for opinion in np.unique(ring))
            borders = max(int((own != np.roll(own, 1)).sum()) for own in held)
            count = 2 * sum(math.comb(cells, even) for even in range(0, borders + 1, 2))
        return count <= MOST_TERRITORIES * symmetries

    def start(self) -> dict[int, fmpq]:
        """Each opinion's territory, with the probability that it is the winner's."""
        start: dict[int, fmpq] = {}
        for opinion in np.unique(self.grid):
            held = self.grid.ravel() == opinion
            territory = int((held @ self._bits).min())
            start[territory] = start.get(territory, 0) + fmpq(int(held.sum()), held.size)
        return start

    def step(self, territory: int) -> Iterator[tuple[int, fmpq]]:
        cells, size = self.grid.size, territory.bit_count()
        held = territory >> np.arange(cells) & 1
        rivals = (held[self._around] != held).sum(axis=0)
        flipped = ((held @ self._bits) ^ self._bits).min(axis=1)
        yield territory, 1 - fmpq(int(rivals.sum()), 4 * cells)
        # These sum to 1 only because the size is a martingale, and the chain checks that they do.
        for following, ways in zip(flipped.tolist(), rivals.tolist(), strict=True):
            yield following, fmpq(ways * following.bit_count(), 4 * cells * size)

    def name(self, territory: int) -> str:
        held = (territory >> np.arange(self.grid.size) & 1).reshape(self.grid.shape)
        return " ".join("".join(".#"[cell] for cell in row) for row in held.tolist())

    def chain(self) -> Chain:
        return explore(self.start(), self.step, self.name)

    def start_and_targets(self, chain: Chain) -> tuple[Distribution, list[int]]:
        start = {chain.index[self.name(held)]: chance for held, chance in self.start().items()}
        return start, [chain.index[self.name(2**self.grid.size - 1)]]


class Disagreement:
    """The probability that a random cell differs from a random neighbour, after so many sweeps.

    Traced back, the two opinions make coalescing random walks (Holley and Liggett, 1975). Their
    offset moves at each step with probability 2/cells, so the number of its moves is binomial.
    """

    def __init__(self, grid: Array) -> None:
        self.cells = grid.size
        TRACING_WORK.check(grid.size * len(opinions := np.unique(grid)))
        power = sum(abs(np.fft.rfft2(grid == opinion)) ** 2 for opinion in opinions)
        # The share of pairs that differ, at each offset.
        self._differ: Array = 1 - np.rint(np.fft.irfft2(power, grid.shape)) / grid.size
        self._after_moves: list[float] = []

    def after(self, sweeps: int) -> float:
        from scipy.special import betainc

        TRACING_WORK.check(self.cells * sweeps)
        steps = sweeps * self.cells
        # More moves than this have a probability under 1e-16.
        most = min(steps, 2 * sweeps + 13 * math.isqrt(sweeps) + 40)
        while len(self._after_moves) <= most:
            self._differ = reduce(np.add, neighbours(self._differ)) / 4
            self._after_moves.append(float(self._differ[0, 0]))
            self._differ[0, 0] = 0
        moves = np.arange(1, most + 1)
        at_least = betainc(moves, steps - moves + 1, min(1, 2 / self.cells))
        exactly = -np.diff(at_least, prepend=1, append=0)
        return math.fsum(exactly * self._after_moves[: most + 1])
