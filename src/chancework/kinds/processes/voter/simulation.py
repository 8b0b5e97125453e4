"""The voter model played out, one cell at a time."""

import math
from collections.abc import Iterator

import numpy as np

from chancework.common.errors import WorkLimit
from chancework.kinds.processes.common import FEWEST_SAMPLES
from chancework.kinds.processes.lattice import neighbours
from chancework.markov.chain import Array

RUN_STEPS = WorkLimit(1_000_000_000, "a simulation")  # in one run
CONSENSUS_STEPS = WorkLimit(10_000_000, "a simulation")  # by a rough forecast
STEPS_IN_ALL, MOST_RUNS, BATCH = 20_000_000, 20_000, 1 << 15

Sweep = tuple[memoryview, memoryview]


def random_sweeps(shape: tuple[int, ...], random: np.random.Generator) -> Iterator[Sweep]:
    """Endless sweeps, each as the cells that copy and the neighbours that they copy."""
    cells = math.prod(shape)
    around = np.array(neighbours(np.arange(cells, dtype=np.int32).reshape(shape)))
    around = around.reshape(4, cells).T.ravel()
    while True:
        pairs = random.integers(4 * cells, size=(1 + BATCH // cells, cells), dtype=np.int32)
        for copiers, copied in zip(pairs >> 2, around[pairs], strict=True):
            yield copiers.data, copied.data


def _play(opinions: list[int], sweep: Sweep) -> None:
    # Each step may read what the one before wrote, so this cannot be an array operation.
    for cell, neighbour in zip(*sweep, strict=True):
        opinions[cell] = opinions[neighbour]


def _agreed(opinions: list[int]) -> bool:
    return opinions[0] == opinions[-1] and opinions.count(opinions[0]) == len(opinions)


class Run:
    """One history of a grid. It is the same in whatever order it is read."""

    def __init__(self, grid: Array, random: np.random.Generator) -> None:
        self.shape, self.sweeps = grid.shape, 0
        self._opinions = grid.ravel().tolist()
        self._coming = random_sweeps(grid.shape, random)

    def advance_to(self, sweeps: int) -> Array:
        RUN_STEPS.check(sweeps * len(self._opinions))
        for _ in range(self.sweeps, sweeps):
            _play(self._opinions, next(self._coming))
        self.sweeps = sweeps
        return np.reshape(self._opinions, self.shape)


def _forecast(grid: Array) -> int:
    """Roughly the steps of an even contest."""
    stretch = max(grid.shape) / min(grid.shape)
    return int(grid.size**2 * (math.log(grid.size) / 4 + stretch / 6))


def consensus_is_quick(grid: Array) -> bool:
    return FEWEST_SAMPLES * _forecast(grid) <= STEPS_IN_ALL


def consensus_runs(grid: Array, random: np.random.Generator) -> tuple[Array, Array]:
    """The steps and the winner of each of as many runs as a fixed amount of work allows.

    The work is many times the length of an even contest. So a small minority, whose rare wins
    make up much of the mean, gets enough runs to win some.
    """
    work = max(STEPS_IN_ALL, FEWEST_SAMPLES * CONSENSUS_STEPS.check(_forecast(grid)))
    start, coming = grid.ravel().tolist(), random_sweeps(grid.shape, random)
    runs: list[tuple[int, int]] = []
    while len(runs) < FEWEST_SAMPLES or (work > 0 and len(runs) < MOST_RUNS):
        runs.append(_until_consensus(start.copy(), coming))
        work -= runs[-1][0]
    steps, winners = np.array(runs).T
    return steps, winners


def _until_consensus(opinions: list[int], coming: Iterator[Sweep]) -> tuple[int, int]:
    steps = 0
    while True:
        trial = opinions.copy()
        _play(trial, sweep := next(coming))
        if _agreed(trial):
            break
        opinions, steps = trial, steps + len(trial)
    # Only the last sweep is watched step by step.
    for cell, neighbour in zip(*sweep, strict=True):
        if _agreed(opinions):
            break
        opinions[cell], steps = opinions[neighbour], steps + 1
    return steps, opinions[0]
