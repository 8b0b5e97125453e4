"""The Perron root of a large matrix, between the bounds of Collatz (1942) and Wielandt (1950).

For B with no negative entry, the root is at most the greatest of the ratios (Bx)/x for any
x > 0, and at least the least of them over the support of any x >= 0.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np
from flint import arb, fmpq

from chancework.common.errors import TooLarge
from chancework.common.progress import with_progress
from chancework.markov.chain import Array, Chain, Mask
from chancework.markov.linear.ordering import by_bandwidth, has_small_separators, is_banded, rows_of
from chancework.markov.linear.sparse_lu import FACTORED_STATES, SparseLU
from chancework.markov.linear.system import Stalled
from chancework.markov.reals import Real

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NARROW, WIDEST = 1e-13, 1e-9  # relative widths: that is sought, and that is still given
INVERSE_WORK = 150_000_000  # entries of all the factors
POWER_WORK = 1_500_000_000  # steps times entries
_MOST_FACTORS, _MOST_POWERS, _LOOK_EVERY = 400, 20_000, 16
_LEAST = 1e-250  # probabilities and vectors stay above this, far from underflow
Bounds = tuple[float, float]


def perron_root(chain: Chain, inside: Mask, labels: Array) -> Real:
    """The root among `inside`. `labels` names the communicating classes, each irreducible."""
    from scipy.sparse import csr_array

    within = inside[chain.sources] & (labels[chain.sources] == labels[chain.indices])
    if not np.isin(labels[inside], labels[chain.sources[~within]]).all():
        return fmpq(1)  # a class is closed
    members, rows = np.unique(chain.sources[within], return_inverse=True)
    columns = np.searchsorted(members, chain.indices[within])
    places = rows.astype(np.int32), columns.astype(np.int32)
    matrix = csr_array((chain.probabilities[within], places), shape=(len(members),) * 2)
    low, high = 0.0, 1.0
    if matrix.data.min() > _LEAST:
        banded = len(members) > FACTORED_STATES and is_banded(matrix)
        factorable = banded or len(members) <= FACTORED_STATES
        factorable = factorable or has_small_separators(by_bandwidth(matrix)[1])
        rounding = (int(np.diff(matrix.indptr).max()) + 8) * 2.0**-52
        with suppress(Stalled), np.errstate(all="ignore"):
            for below, above in (
                _inverses(matrix, not banded) if factorable else _powers(matrix, labels[members])
            ):
                low, high = max(low, below * (1 - rounding)), min(high, above * (1 + rounding))
                if high - low <= (NARROW + 2 * rounding) * high:
                    break
    if high - low > WIDEST * high:
        raise TooLarge(f"of so many states it is only proved to lie between {_span(low, high)}")
    return arb(low).union(arb(high))


def _span(low: float, high: float) -> str:
    return f"{np.floor(low * 1e9) / 1e9:.9f} and {np.ceil(high * 1e9) / 1e9:.9f}"


def _inverses(matrix: "csr_array", reorder: bool) -> Iterator[Bounds]:
    """Inverse iteration, shifted by the upper bound (Noda, 1971).

    The vector may span more than floats do, so its exponents are moved into the matrix.
    """
    from scipy.sparse import eye_array

    size, entries = matrix.shape[0], matrix.data
    rows, vector, exponents, work = rows_of(matrix), np.ones(size), np.zeros(size, int), 0
    matrix = matrix.copy()
    for _ in with_progress(range(_MOST_FACTORS), "narrowing the leading eigenvalue"):
        # Entries below _LEAST were dropped, and the vector lies between 1/2 and 1.
        above = float(((matrix @ vector) / vector).max()) + 2 * size * _LEAST
        shifted = above * (1 + 1e-14) * eye_array(size, format="csr") - matrix
        factors = SparseLU(shifted, reorder=reorder)
        vector = factors.solve(vector)
        if not (np.isfinite(vector) & (vector > 0)).all():
            return
        # Where the vector is still far from its limit it would spoil the lower bound.
        crest = factors.solve(np.where(vector > vector.max() / 8, vector, 0) * 1e100)
        crest[~(crest > 1)] = 0
        below = ((matrix @ crest)[crest > 0] / crest[crest > 0]).min(initial=np.inf)
        yield float(below) if np.isfinite(below) else 0.0, above
        if (work := work + factors.entries + 20 * size) > INVERSE_WORK:
            return
        del factors
        vector, raised = np.frexp(vector)
        exponents += raised
        matrix.data = np.ldexp(entries, exponents[matrix.indices] - exponents[rows])
        matrix.data[matrix.data < _LEAST] = 0


def _powers(matrix: "csr_array", labels: Array) -> Iterator[Bounds]:
    """The power method in each class, with a pause now and then that evens out any period."""
    labels = np.unique(labels, return_inverse=True)[1]
    vector = np.ones(matrix.shape[0])
    looks = range(min(_MOST_POWERS, POWER_WORK // matrix.nnz) // _LOOK_EVERY)
    for _ in with_progress(looks, "narrowing the leading eigenvalue"):
        for _ in range(_LOOK_EVERY):
            vector = matrix @ vector + vector / 8
        vector = np.maximum(vector / np.bincount(labels, vector)[labels], 1e-40)
        ratios, least = (matrix @ vector) / vector, np.full(labels.max() + 1, np.inf)
        np.minimum.at(least, labels, ratios)
        yield float(least.max()), float(ratios.max())
