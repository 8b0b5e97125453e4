"""Orders of the states in which a sparse matrix is cheap to factor."""

import numpy as np

from chancework.markov.chain import Array, Sparse

BAND_FILL = 120_000_000  # entries of the envelope, within which an LU in the given order stays


def block_triangular(matrix: Sparse) -> tuple[Array, Array]:
    """The states by strongly connected components, and the bounds of those in that order.

    A component comes after all that it leads to (Tarjan, 1972; scipy has Pearce's variant).
    """
    from scipy.sparse.csgraph import connected_components

    labels = connected_components(matrix, connection="strong")[1]
    # The algorithm numbers them in that order, but scipy does not promise so.
    labels *= (labels[rows_of(matrix)] >= labels[matrix.indices]).all()
    return np.argsort(labels, kind="stable"), np.append(0, np.cumsum(np.bincount(labels)))


def is_banded(matrix: Sparse) -> bool:
    """Whether an LU in the given order is sure to stay small. No row may be empty."""
    size = matrix.shape[0]
    states = np.arange(size, dtype=matrix.indices.dtype)
    above = states.copy()
    np.minimum.at(above, matrix.indices, rows_of(matrix))
    below = np.minimum(states, np.minimum.reduceat(matrix.indices, matrix.indptr[:-1]))
    return int((2 * states - above - below).sum()) <= min(BAND_FILL, 300 * size)


def by_bandwidth(matrix: Sparse) -> tuple[Array, Sparse]:
    """The states in reverse Cuthill-McKee order (1969), and the matrix in that order."""
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    order = reverse_cuthill_mckee(abs(matrix))
    return order, matrix[order][:, order]


def rows_of(matrix: Sparse) -> Array:
    """The row of each entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=matrix.indices.dtype), np.diff(matrix.indptr))


def has_small_separators(ordered: Sparse) -> bool:
    """Whether the band is as narrow as that of a plane grid, so that a sparse LU stays small."""
    width, size = int(abs(rows_of(ordered) - ordered.indices).max()), ordered.shape[0]
    return width**2 <= 16 * size and width * size <= 8 * BAND_FILL
