"""Solvers in floating point, by sparse LU where the factors stay small.

A large system is put into block triangular form, and its blocks are solved one after another
(Duff and Reid, ACM TOMS 4, 1978). Nothing trusts the answers: every caller checks a residual.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import Protocol

import numpy as np

from chancework.markov.chain import Array, Sparse
from chancework.markov.linear.ordering import block_triangular, is_banded, rows_of
from chancework.markov.linear.system import Stalled

FACTORED_STATES = 15_000  # up to here a sparse LU is affordable however it fills in
BLOCK_STATES = 2_000  # smaller components are solved together, up to about this size
_TINY_COMPONENT = 32  # states; a block of such components is as good as triangular


class FloatSolver(Protocol):
    def solve(self, rhs: Array, transposed: bool = False) -> Array:
        """About the solution for the matrix, or for its transpose."""

    def determinant_bits(self) -> float:
        """The binary logarithm of the determinant. Raises Stalled if it is not known."""


class SparseLU:
    """SuperLU's factors of an M-matrix, in the given order or by minimum degree."""

    def __init__(self, matrix: Sparse, *, reorder: bool) -> None:
        from scipy.sparse.linalg import splu

        order = "MMD_AT_PLUS_A" if reorder else "NATURAL"
        options = {"SymmetricMode": True, "Equil": False}
        try:
            # SuperLU's transposed solution is the quicker, so the commoner question gets it.
            self._lu = splu(matrix.T, order, 0.0, relax=1, panel_size=4, options=options)
        except (RuntimeError, MemoryError) as error:
            raise Stalled from error
        self.entries: int = self._lu.nnz

    def solve(self, rhs: Array, transposed: bool = False) -> Array:
        return self._lu.solve(rhs, "N" if transposed else "T")

    def determinant_bits(self) -> float:
        return float(np.log2(abs(self._lu.U.diagonal())).sum())


class BlockTriangular:
    """Substitution through the blocks. `large` solves a component that is too large to factor."""

    def __init__(
        self, matrix: Sparse, large: Callable[[Sparse], FloatSolver], factored_states: int
    ) -> None:
        from scipy.sparse import csr_array

        self._order, bounds = block_triangular(matrix)
        marks = np.append(np.arange(0, bounds[-1], BLOCK_STATES), bounds[-1])
        cuts = np.union1d(
            np.searchsorted(bounds, marks), np.searchsorted(bounds, marks, "right") - 1
        )
        matrix = matrix[self._order][:, self._order]
        self._blocks: list[tuple[slice, FloatSolver]] = []
        for first, last in pairwise(cuts):
            span, largest = slice(*bounds[[first, last]]), np.diff(bounds[first : last + 1]).max()
            block = matrix[span, span]
            factored = largest <= factored_states
            solver = (
                SparseLU(block, reorder=largest > _TINY_COMPONENT) if factored else large(block)
            )
            self._blocks.append((span, solver))
        block_of = np.repeat(np.arange(len(cuts) - 1, dtype=np.int32), np.diff(bounds[cuts]))
        matrix.data[block_of[rows_of(matrix)] == block_of[matrix.indices]] = 0
        matrix.eliminate_zeros()
        sides = matrix, csr_array(matrix.T)
        self._couplings = [[side[span] for span, _ in self._blocks] for side in sides]

    def solve(self, rhs: Array, transposed: bool = False) -> Array:
        rhs, found, answer = rhs[self._order], np.zeros(len(rhs)), np.empty(len(rhs))
        steps = list(zip(self._blocks, self._couplings[transposed], strict=True))
        for (span, solver), coupling in reversed(steps) if transposed else steps:
            found[span] = solver.solve(rhs[span] - coupling @ found, transposed)
        answer[self._order] = found
        return answer

    def determinant_bits(self) -> float:
        return sum(solver.determinant_bits() for _, solver in self._blocks)


def float_solver(
    matrix: Sparse, large: Callable[[Sparse], FloatSolver], iterate: bool = False
) -> FloatSolver:
    """One LU if the matrix is small or banded as it stands, and else a solver by blocks.

    With `iterate`, all but small components go to `large`.
    """
    if matrix.shape[0] <= BLOCK_STATES or is_banded(matrix):
        return SparseLU(matrix, reorder=matrix.shape[0] <= FACTORED_STATES)
    return BlockTriangular(matrix, large, BLOCK_STATES if iterate else FACTORED_STATES)
