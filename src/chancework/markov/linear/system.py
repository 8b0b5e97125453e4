"""x = b + Qx with its denominators cleared: a sparse matrix of integers."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import mul

import numpy as np
from flint import fmpq

from chancework.markov.chain import Array, Chain, Mask, Sparse

WORD = 2**62  # integers below this are held as int64


class Stalled(ArithmeticError):
    """This method cannot solve this system, and the next must try."""


@dataclass(frozen=True, eq=False)
class System:
    """The matrix D - W. W holds the weights of moves between different states, in sparse rows.

    D holds each state's weight of moving at all. The inverse has no negative entry.
    """

    diagonal: Array
    rows: Array
    columns: Array
    weights: Array

    @classmethod
    def of(cls, chain: Chain, inside: Mask) -> "System":
        """The system among the states `inside`, in their order."""
        position = np.cumsum(inside, dtype=np.int32) - 1
        used, loops = inside[chain.sources] & inside[chain.indices], chain.sources == chain.indices
        diagonal = chain.totals[inside]
        np.subtract.at(diagonal, position[chain.sources[used & loops]], chain.weights[used & loops])
        used &= ~loops
        rows, columns = position[chain.sources[used]], position[chain.indices[used]]
        return cls(diagonal, rows, columns, chain.weights[used].astype(diagonal.dtype, copy=False))

    def __len__(self) -> int:
        return len(self.diagonal)

    @cached_property
    def transposed(self) -> "System":
        order = np.argsort(self.columns, kind="stable")
        return System(self.diagonal, self.columns[order], self.rows[order], self.weights[order])

    @cached_property
    def starts(self) -> Array:
        """Where each row's entries begin."""
        counts = np.bincount(self.rows, minlength=len(self))
        return np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)

    @property
    def is_long(self) -> bool:
        """Whether the weights are too long for machine words."""
        return self.diagonal.dtype == object

    @cached_property
    def bits(self) -> int:
        """No minor has more bits than this, as none exceeds the product of the diagonal."""
        if self.is_long:
            return math.ceil(sum(map(math.log2, self.diagonal))) + 1
        return math.ceil(np.log2(self.diagonal).sum()) + 1

    def sparse(self, diagonal: Array, weights: Array) -> Sparse:
        """The same pattern with other numbers in the places of D and W."""
        from scipy.sparse import csr_array, diags_array

        moves = csr_array((weights, self.columns, self.starts), shape=(len(self), len(self)))
        return diags_array(diagonal, format="csr", dtype=diagonal.dtype) - moves

    @cached_property
    def _words(self) -> Sparse:
        return self.sparse(self.diagonal, self.weights)

    @cached_property
    def _norm(self) -> float:
        return float((self.diagonal + np.bincount(self.rows, self.weights, len(self))).max())

    @cached_property
    def _lists(self) -> list[tuple[int, list[int], list[int]]]:
        weights, columns = self.weights.tolist(), self.columns.tolist()
        spans = zip(self.diagonal.tolist(), pairwise(self.starts.tolist()), strict=True)
        return [(own, weights[a:b], columns[a:b]) for own, (a, b) in spans]

    def times(self, vector: Array) -> Array:
        """The exact product with integers of any length."""
        entries = vector.tolist()
        products = (
            own * entry - sum(map(mul, weights, map(entries.__getitem__, columns)))
            for entry, (own, weights, columns) in zip(entries, self._lists, strict=True)
        )
        return np.fromiter(products, object, len(self))

    def residual(self, rhs: Array, vector: Array, shift: int = 0) -> Array:
        """Exactly 2^shift rhs - (D - W) vector, in machine words wherever they hold it."""
        if not self.is_long and rhs.dtype != object and vector.dtype != object and shift < 62:
            size = float(abs(rhs).max()) * 2.0**shift + float(abs(vector).max()) * self._norm
            if size < WORD or self._cancels(rhs, vector, shift, size):
                return (rhs << shift) - self._words @ vector
        return narrowed((rhs.astype(object) << shift) - self.times(vector))

    def _cancels(self, rhs: Array, vector: Array, shift: int, size: float) -> bool:
        # Words wrap around modulo 2^64, so terms may overflow as long as their sum does not.
        estimate = rhs * 2.0**shift - self._words @ vector.astype(float)
        return abs(estimate).max() + size * (len(self) + 4) * 2.0**-52 < WORD


def narrowed(integers: Array) -> Array:
    """As int64 if every entry fits."""
    fits = integers.dtype == object and abs(integers).max() < WORD
    return integers.astype(np.int64) if fits else integers


def fraction_price(fraction: fmpq) -> float:
    """What an operation costs, against one on a short fraction. The gcd takes most of it."""
    return 1 + (fraction.height_bits() / 500) ** 1.5
