"""Seeded randomness, and estimates with their 95% confidence intervals."""

import math
import zlib

import numpy as np
from numpy.typing import ArrayLike

from chancework.facts.grades import Estimate

Z95 = 1.959963984540054


def generator(seed: int, purpose: str) -> np.random.Generator:
    """A stream of its own for each purpose, so that no fact depends on which were asked before."""
    return np.random.default_rng([seed, zlib.crc32(purpose.encode())])


def mean_estimate(values: ArrayLike, seed: int) -> Estimate:
    """The mean of independent samples, with the normal interval."""
    samples = np.asarray(values, float)
    mean, margin = float(samples.mean()), Z95 * float(samples.std(ddof=1)) / math.sqrt(samples.size)
    return Estimate(mean, mean - margin, mean + margin, samples.size, seed)


def share_estimate(hits: int, samples: int, seed: int) -> Estimate:
    """A probability, with Wilson's interval, which stays sound near 0 and 1."""
    share, pull = int(hits) / samples, Z95**2 / samples
    centre = (share + pull / 2) / (1 + pull)
    margin = Z95 * math.sqrt(share * (1 - share) / samples + pull / samples / 4) / (1 + pull)
    low, high = (centre - margin if hits else 0.0), (centre + margin if hits < samples else 1.0)
    return Estimate(share, low, high, samples, seed)
