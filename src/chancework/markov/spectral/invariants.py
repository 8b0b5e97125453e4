"""Numbers and properties of a closed class as a whole."""

from collections.abc import Sequence

import numpy as np
from flint import arb, arb_mat, fmpq, fmpq_mat

from chancework.common.errors import Limit, TooLarge, WorkLimit
from chancework.common.precision import precision
from chancework.markov.chain import Array, Chain
from chancework.markov.reals import Real

KEMENY_STATES = Limit(500, "states for `kemeny_constant`")
BALANCE_BITS = WorkLimit(2_000_000_000, "`reversible`")  # in the shares of all states together
_EXACT_WORK = 3e9  # states to the fourth power, times the bits of a row's denominator


def is_reversible(chain: Chain, recurrent: Array) -> bool:
    """Whether detailed balance holds among the states of this mask, which are closed classes.

    The balance along a spanning tree fixes the shares, and all other moves must then agree.
    """
    entries = recurrent[chain.sources]
    tails, heads = (ends[entries].astype(np.int64) for ends in (chain.sources, chain.indices))
    if not np.array_equal(np.sort(tails * len(chain) + heads), np.sort(heads * len(chain) + tails)):
        return False
    moves = zip(tails.tolist(), heads.tolist(), strict=True)
    chance = dict(zip(moves, chain.fractions(np.flatnonzero(entries)), strict=True))
    first, neighbours, bits = chain.indptr.tolist(), chain.indices.tolist(), 0
    shares: dict[int, fmpq] = {}
    for root in np.flatnonzero(recurrent).tolist():
        queue = [] if root in shares else [root]
        shares.setdefault(root, fmpq(1))
        for state in queue:  # grows while it is read
            for to in neighbours[first[state] : first[state + 1]]:
                balanced = shares[state] * chance[state, to] / chance[to, state]
                if to not in shares:
                    bits = BALANCE_BITS.check(bits + balanced.height_bits())
                    queue.append(to)
                if shares.setdefault(to, balanced) != balanced:
                    return False
    return True


@precision()
def kemeny_constant(chain: Chain, members: Sequence[int]) -> Real:
    """The trace of (I - P + 1u)⁻¹ less 1, for any distribution u (Kemeny and Snell, 1960).

    The eigenvalues of that matrix are 1 and 1 / (1 - λ) for each other eigenvalue λ of P.
    """
    size = KEMENY_STATES.check(len(members))
    system = -chain.submatrix(members)
    for state in range(size):
        system[state, state] += 1
        system[state, 0] += 1
    bits = max(total.bit_length() for total in chain.totals[list(members)].tolist())
    is_cheap = size**4 * bits <= (_EXACT_WORK if chain.exact else 0)
    try:
        inverse: fmpq_mat | arb_mat = (system if is_cheap else arb_mat(system)).inv()
    except ZeroDivisionError:
        raise TooLarge("the chain mixes too slowly for this number to be bounded") from None
    return sum(inverse[state, state] for state in range(size)) - 1


@precision()
def row_entropy(chain: Chain, state: int) -> Real:
    """The Shannon entropy of the next state, in bits. It is exact for powers of 1/2."""
    chances = chain.row(state).values()
    if all(p.p == 1 and not p.q & (p.q - 1) for p in chances):
        return sum(p * (p.q.bit_length() - 1) for p in chances)
    return -sum(p * arb(p).log() for p in chances) / arb.const_log2()
