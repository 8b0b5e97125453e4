"""The most even equilibrium strategy of a symmetric zero-sum game, in exact arithmetic.

With M the matrix of margins, the equilibrium strategies are the points of the cone x ≥ 0, Mx ≤ 0
that sum to 1. The one nearest to uniform is unique, so it has every symmetry of the game, and it is
the projection of the all-ones vector onto the cone, rescaled. The active-set method of Lawson and
Hanson (Solving Least Squares Problems, 1974) finds that projection in finitely many rational steps.
"""

from collections.abc import Sequence

import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat, nmod_mat

from chancework.common.errors import WorkLimit

STRATEGY_WORK = WorkLimit(6_000_000_000, "an equilibrium strategy")  # steps, weighted by their bits
_GUESSED_FROM = 17  # entrants; with fewer, importing scipy would double the time of `solve`
_PRIME = 2**61 - 1  # constraints that are independent modulo a prime are independent


def equilibrium_strategy(margins: Sequence[Sequence[fmpq]]) -> list[fmpq]:
    """Each entrant's weight. `margins[a][b]` is a's probability to win against b, less b's."""
    cone = _Cone(margins)
    multipliers, point = cone.project(cone.guess() if len(margins) >= _GUESSED_FROM else [])
    while any(m <= 0 for m in multipliers.values()):
        multipliers, point = cone.project([c for c, m in multipliers.items() if m > 0])
    while (violated := cone.most_violated(point)) is not None:
        multipliers[violated] = fmpq(0)
        wanted, point = cone.project(list(multipliers))
        while leaving := [c for c, m in wanted.items() if m <= 0]:
            step = min(multipliers[c] / (multipliers[c] - wanted[c]) for c in leaving)
            moved = {c: m + step * (wanted[c] - m) for c, m in multipliers.items()}
            multipliers = {c: m for c, m in moved.items() if m > 0}
            wanted, point = cone.project(list(multipliers))
        multipliers = wanted
    total = sum(point)
    return [weight / total for weight in point]


class _Cone:
    """Constraint a says that entrant a gains nothing, and `size + a` that its weight is ≥ 0."""

    def __init__(self, margins: Sequence[Sequence[fmpq]]) -> None:
        self.margins, self.size, self.work = margins, len(margins), 0

    def guess(self) -> list[int]:
        """The active constraints of the projection, in floating point. Any guess is safe."""
        from scipy.optimize import nnls

        normals = np.vstack([np.array(self.margins, object).astype(float), -np.eye(self.size)])
        # The multipliers of opposed constraints have no bound, so each is given a small cost.
        system = np.vstack([normals.T, np.full(len(normals), 1e-7)])
        try:
            multipliers, _ = nnls(system, np.append(np.ones(self.size), 0), maxiter=50 * self.size)
        except RuntimeError:
            return []
        return np.flatnonzero(multipliers > 1e-9).tolist()

    def most_violated(self, point: list[fmpq]) -> int | None:
        used = [entrant for entrant, weight in enumerate(point) if weight]
        self._spend(self.size * len(used), max(weight.height_bits() for weight in point))
        gains = [sum((row[b] * point[b] for b in used), fmpq(0)) for row in self.margins]
        excess = gains + [-weight for weight in point]
        worst = max(range(len(excess)), key=excess.__getitem__)
        return worst if excess[worst] > 0 else None

    def project(self, active: list[int]) -> tuple[dict[int, fmpq], list[fmpq]]:
        """The Lagrange multipliers, and the all-ones vector projected onto these constraints."""
        rows = [c for c in active if c < self.size]
        unused = [c - self.size for c in active if c >= self.size]
        used = sorted(set(range(self.size)) - set(unused))
        point = [fmpq(1)] * self.size
        multipliers: dict[int, fmpq] = {}
        if rows:
            # A constraint may be scaled, so each is cleared of its own denominators.
            cleared = [fmpq_mat([[self.margins[a][b] for b in used]]).numer_denom() for a in rows]
            block = fmpz_mat([row.entries() for row, _ in cleared])
            bits = sum(int(max([0, *map(abs, row.entries())])).bit_length() for row, _ in cleared)
            self._spend(len(rows) ** 2 * (len(used) + bits // len(rows)) // 8, bits)
            echelon, rank = nmod_mat(block.transpose(), _PRIME).rref()
            if rank < len(rows):  # only a guess can name dependent constraints
                pivots = (next(k for k in range(len(rows)) if echelon[i, k]) for i in range(rank))
                return self.project([rows[k] for k in pivots] + [self.size + a for a in unused])
            sums = block * fmpz_mat(len(used), 1, [1] * len(used))
            scaled = zip((block * block.transpose()).solve(sums).entries(), cleared, strict=True)
            values = [m * scale for m, (_, scale) in scaled]
            multipliers = dict(zip(rows, values, strict=True))
            shifts = fmpq_mat([values]) * fmpq_mat([self.margins[a] for a in rows])
            point = [1 - shift for shift in shifts.entries()]
        for entrant in unused:
            multipliers[self.size + entrant], point[entrant] = -point[entrant], fmpq(0)
        return multipliers, point

    def _spend(self, steps: int, bits: int) -> None:
        self.work = STRATEGY_WORK.check(self.work + steps * (200 + bits))
