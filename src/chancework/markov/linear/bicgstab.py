"""BiCGSTAB (van der Vorst, 1992), for an irreducible block whose LU would fill in."""

import numpy as np

from chancework.common.progress import with_progress
from chancework.markov.chain import Array, Mask, Sparse
from chancework.markov.linear.ordering import by_bandwidth, has_small_separators, rows_of
from chancework.markov.linear.sparse_lu import FloatSolver, SparseLU
from chancework.markov.linear.system import Stalled

NEAR = 64  # places in the order, within which a transition counts as short
AGGREGATES = 1_000  # runs of neighbouring states in the coarse correction
TRIAL = 5  # iterations in which a system that seems too ill-conditioned must improve
WORK, ITERATIONS, TOLERANCE = 1_500_000_000, 3_000, 1e-8  # WORK is iterations times entries


def large_block_solver(matrix: Sparse) -> FloatSolver:
    """The given order is used if it keeps most transitions short, and else one from the graph."""
    size, short = matrix.shape[0], abs(rows_of(matrix) - matrix.indices) <= NEAR
    if matrix.data[~short].sum() > 0.3 * (total := matrix.data.sum() - size):  # both are negative
        return Krylov(matrix, short, slice(None))
    order, ordered = by_bandwidth(matrix)
    if has_small_separators(ordered):
        return SparseLU(matrix, reorder=True)
    side = np.sign(rows_of(ordered) - ordered.indices)
    lighter = 1 if ordered.data[side > 0].sum() > total / 2 else -1
    return Krylov(ordered, side != lighter, order)


class Krylov:
    """The preconditioner solves among aggregates, for what is slow, and then a cheap part alone.

    `kept` marks that part: a band, or a triangle (Gauss-Seidel). `matrix` stands in `order`.
    """

    def __init__(self, matrix: Sparse, kept: Mask, order: Array | slice) -> None:
        from scipy.linalg import lu_factor, lu_solve

        size, self._order = matrix.shape[0], order
        cheap = matrix.copy()
        cheap.data *= kept
        cheap.eliminate_zeros()
        self._matrix, self._cheap = matrix, SparseLU(cheap, reorder=False)
        count = min(AGGREGATES, size)
        self._aggregate = aggregate = np.arange(size) * count // size
        cells = aggregate[rows_of(matrix)] * count + aggregate[matrix.indices]
        coarse = np.bincount(cells, matrix.data, count**2).reshape(count, count)
        self._coarse = lu_factor(coarse + np.diag(np.bincount(aggregate) * 1e-14))
        # The steps among the aggregates, in units of the most that floats can follow.
        self._seems_ill_conditioned = (
            lu_solve(self._coarse, np.bincount(aggregate) * 1e-14).max() > 0.5
        )

    def solve(self, rhs: Array, transposed: bool = False) -> Array:
        from scipy.linalg import lu_solve
        from scipy.sparse.linalg import LinearOperator, bicgstab

        matrix = self._matrix.T if transposed else self._matrix
        if not (size := abs(rhs).max()):
            return rhs

        def precondition(vector: Array) -> Array:
            sums = np.bincount(self._aggregate, vector)
            slow = lu_solve(self._coarse, sums, int(transposed), check_finite=False)
            smooth = slow[self._aggregate]
            return smooth + self._cheap.solve(vector - matrix @ smooth, transposed)

        rhs, most = rhs[self._order] / size, min(ITERATIONS, WORK // matrix.nnz)
        clock = with_progress(range(most), "iterations, of the most that are allowed")
        helper, answer = LinearOperator(matrix.shape, precondition, dtype=float), np.empty(len(rhs))
        with np.errstate(all="ignore"):
            if self._seems_ill_conditioned:
                trial = bicgstab(matrix, rhs, precondition(rhs), maxiter=TRIAL, M=helper)[0]
                if not np.linalg.norm(rhs - matrix @ trial) < np.linalg.norm(rhs):
                    raise Stalled
            # The start keeps a right side of one entry from breaking the recurrence down.
            answer[self._order], status = bicgstab(
                matrix, rhs, precondition(rhs),
                rtol=TOLERANCE, maxiter=most, M=helper, callback=lambda _: next(clock),
            )  # fmt: skip
        if status > 0:
            raise Stalled
        return answer * size

    def determinant_bits(self) -> float:
        raise Stalled
