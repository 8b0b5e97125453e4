"""Exact solutions in fractions, one strongly connected component after another.

This serves chains of any size whose components are small, such as those with no cycle, for as long
as the fractions stay short.
"""

from itertools import pairwise

import numpy as np
from flint import fmpq_mat

from chancework.common.progress import with_progress
from chancework.markov.chain import Array
from chancework.markov.linear.ordering import block_triangular
from chancework.markov.linear.system import Stalled, System, fraction_price

WORK = 6e6  # operations on short fractions
COMPONENT_STATES = 100


def substitute(system: System, rhs: Array) -> Array:
    """The solution as fractions. Raises Stalled once the work is forecast to pass WORK."""
    if len(system.weights) > WORK / 2:
        raise Stalled
    order, bounds = block_triangular(system.sparse(np.ones(len(system)), np.ones(len(system.rows))))
    sizes = np.diff(bounds)
    if sizes.max() > COMPONENT_STATES:
        raise Stalled
    costs = np.add.reduceat(np.diff(system.starts)[order] + 3, bounds[:-1]) + sizes**3 / 50
    left, work, values = costs.sum(), 0.0, np.zeros(len(system), object)
    spans = list(pairwise(bounds.tolist()))
    for (first, last), cost in zip(with_progress(spans, "substituting"), costs, strict=True):
        place = {state: i for i, state in enumerate(order[first:last].tolist())}
        block, known = fmpq_mat(len(place), len(place)), fmpq_mat(len(place), 1)
        for state, row in place.items():
            span = slice(system.starts[state], system.starts[state + 1])
            block[row, row], total = int(system.diagonal[state]), int(rhs[state])
            for to, weight in zip(
                system.columns[span].tolist(), system.weights[span].tolist(), strict=True
            ):
                if to in place:
                    block[row, place[to]] = -weight
                else:
                    total += weight * values[to]
            known[row, 0] = total
        values[order[first:last]] = found = block.solve(known).entries()
        price = fraction_price(found[0])
        left, work = left - cost, work + cost * price
        if work + left * price > WORK:
            raise Stalled
    return values
