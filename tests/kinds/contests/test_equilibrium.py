import random
from itertools import combinations

import numpy as np
import pytest
from flint import fmpq
from scipy.optimize import linprog

from chancework.kinds.contests import equilibrium
from chancework.kinds.contests.equilibrium import equilibrium_strategy


def random_game(chance, size, leads):
    margins = [[fmpq(0)] * size for _ in range(size)]
    for a, b in combinations(range(size), 2):
        margins[a][b] = chance.choice(leads)
        margins[b][a] = -margins[a][b]
    return margins


LEADS = {
    "tournaments": [fmpq(1), fmpq(-1)],
    "mostly ties": [fmpq(1), fmpq(-1), *[fmpq(0)] * 6],
    "fractions": [fmpq(top, bottom) for top in range(-3, 4) for bottom in (3, 5, 7)],
}


@pytest.mark.parametrize("leads", LEADS.values(), ids=LEADS)
def test_the_mix_is_unbeatable_and_no_other_is_more_even(leads):
    chance = random.Random(3)
    for size in [*range(1, 12), *range(2, 30, 2)]:
        margins = random_game(chance, size, leads)
        strategy = equilibrium_strategy(margins)
        assert sum(strategy) == 1 and min(strategy) >= 0
        assert all(sum(m * x for m, x in zip(row, strategy, strict=True)) <= 0 for row in margins)
        # A point of a convex set is nearest to 0 just if no other has a smaller product with it.
        x, table = np.array(strategy, float), np.array(margins, float)
        least = linprog(x, table, np.zeros(size), np.ones((1, size)), [1]).fun
        assert least == pytest.approx(x @ x)


def test_a_wrong_guess_changes_nothing(monkeypatch):
    margins = random_game(random.Random(4), 20, LEADS["mostly ties"])
    right = equilibrium_strategy(margins)
    for guess in ([], list(range(20)), list(range(0, 40, 3)), list(range(40))):
        monkeypatch.setattr(equilibrium._Cone, "guess", lambda _, guess=guess: guess)
        assert equilibrium_strategy(margins) == right
