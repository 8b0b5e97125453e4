"""Perfect shuffles. Positions count from 0 at the top; a move lists where each position goes."""

import math

from chancework.common.errors import Disagreement

SCHREIER_SIMS_CARDS = 24


def faro(cards: int, inward: bool) -> list[int]:
    """The upper half goes to the even positions, or to the odd ones in an in-shuffle."""
    return [*range(inward, cards, 2), *range(not inward, cards, 2)]


def orders_with_cuts(move: list[int]) -> int:
    """The order of the group that the move and the cuts generate (Golomb, 1961)."""
    cards = len(move)
    if cards <= SCHREIER_SIMS_CARDS:
        from sympy.combinatorics import Permutation, PermutationGroup

        group = PermutationGroup(Permutation(move), Permutation([*range(1, cards), 0]))
        return math.prod(map(len, group.basic_orbits))
    # Undo the move, cut one card, make the move, and cut two back. If that exchanges just two
    # neighbours, the cuts carry the exchange to all neighbours, and these generate every order.
    displaced = [move[x] for x in range(cards) if (move[(x + 1) % cards] - 2) % cards != move[x]]
    if len(displaced) != 2 or (displaced[0] - displaced[1]) % cards not in (1, cards - 1):
        raise Disagreement("these cuts and shuffles do not exchange two neighbouring cards")
    return math.factorial(cards)
