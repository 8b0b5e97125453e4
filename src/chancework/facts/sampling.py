"""Seeded randomness, and estimates with their 95% confidence intervals."""

import math
import zlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from chancework.facts.grades import Estimate

Z95 = 1.959963984540054


def generator(seed: int, purpose: str) -> np.random.Generator:
    """A stream of its own for each purpose, so that no fact depends on which were asked before."""
    return np.random.Generator(_bits(seed, purpose))


def _bits(seed: int, purpose: str) -> np.random.PCG64:
    return np.random.PCG64([seed, zlib.crc32(purpose.encode())])


# A seed that defines a game must give the same game for ever. numpy promises that of PCG64 and of
# RandomState, and not of a Generator.


def lasting_shuffle(seed: int, purpose: str, values: NDArray[Any]) -> NDArray[Any]:
    """The values in a random order, which is the same under every version of numpy."""
    return np.random.RandomState(_bits(seed, purpose)).permutation(values)


def lasting_bytes(seed: int, purpose: str, below: int, count: int) -> NDArray[np.uint8]:
    """Uniform bytes under a bound, by Lemire's rejection, the same under every version of numpy."""
    bits, kept = _bits(seed, purpose), np.empty(0, np.uint16)
    while len(kept) < count:
        drawn = bits.random_raw(count // 8 + 1).astype("<u8").view(np.uint8)
        scaled = drawn.astype(np.uint16) * below
        kept = np.append(kept, scaled[scaled % 256 >= 256 % below] // 256)
    return kept[:count].astype(np.uint8)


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
