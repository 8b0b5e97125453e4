import numpy as np
import pytest
from flint import arb, fmpq, fmpz
from hypothesis import given
from hypothesis import strategies as st
from markov_examples import (
    ONE,
    all_but_last,
    chain_of,
    dense_solution,
    encloses,
    ladder,
    ladder_steps,
    ruin,
    shuffled,
    stages,
    tangle,
)

from chancework.common.errors import Limit, TooLarge
from chancework.markov.linear import (
    bicgstab,
    enclosure,
    equations,
    ordering,
    sparse_lu,
    substitution,
)
from chancework.markov.linear.equations import Equations
from chancework.markov.linear.floating import solve_in_floats
from chancework.markov.linear.reconstruction import checked, multiplier
from chancework.markov.linear.system import Stalled, System
from chancework.markov.reals import square_root

pytestmark = pytest.mark.usefixtures("fine_balls")
both_ways = pytest.mark.parametrize("transposed", [False, True])
RIGHT_SIDES = [None, {0: ONE}, {1: fmpq(2, 7), 5: fmpq(3**900, 11**800)}]


def solve(chain, inside, rhs=None, transposed=False):
    return Equations(chain, inside).solve(rhs, transposed=transposed)


def solve_floats(chain, inside, rhs=None):
    return solve_in_floats(Equations(chain, inside), rhs)


def stall(*_):
    raise Stalled


@pytest.fixture
def only(monkeypatch):
    """Leaves one method, so that no other can cover for it."""

    def choose(method):
        changes = {
            "DENSE_STATES": ("dense", 0),
            "FRACTION_WORK": ("fractions", 0),
            "lift": ("numeric", stall),
            "dixon_lift": ("modular", stall),
            "substitute": ("substitution", stall),
            "ELIMINATION": ("rounded", Limit(0, "operations")),
        }
        for name, (owner, value) in changes.items():
            if owner != method:
                monkeypatch.setattr(equations, name, value)
        if method not in ("factored", "iterated"):
            monkeypatch.setattr(enclosure.Encloser, "enclose", stall)
        if method == "iterated":
            monkeypatch.setattr(sparse_lu, "FACTORED_STATES", 0)
            monkeypatch.setattr(sparse_lu, "BLOCK_STATES", 5)
            monkeypatch.setattr(ordering, "BAND_FILL", 0)
            monkeypatch.setattr(bicgstab, "NEAR", 2)
            monkeypatch.setattr(bicgstab, "AGGREGATES", 5)

    return choose


@both_ways
@pytest.mark.parametrize(
    ("method", "size", "heaviest"),
    [
        ("dense", 30, 6),
        ("dense", 15, 10**40),
        ("fractions", 15, 10**40),
        ("numeric", 120, 6),
        ("numeric", 40, 10**14),
        ("numeric", 15, 10**40),
        ("modular", 130, 6),
        ("modular", 30, 10**14),
        ("modular", 15, 10**40),
        ("substitution", 30, 6),
        ("substitution", 15, 10**40),
    ],
)
def test_each_exact_method_gives_the_textbook_answer(only, method, size, heaviest, transposed):
    only(method)
    chain = tangle(size, heaviest)
    for rhs in RIGHT_SIDES:
        found = solve(chain, all_but_last(chain), rhs, transposed=transposed)
        truth = dense_solution(chain, all_but_last(chain), rhs, transposed)
        assert {state: found[state] for state in truth} == truth
        assert (found[size], found.total()) == (0, sum(truth.values()))


@both_ways
@pytest.mark.parametrize("heaviest", [6, 10**14, 10**20])
@pytest.mark.parametrize("method", ["factored", "iterated", "rounded"])
def test_each_certified_method_encloses_the_answer(only, method, heaviest, transposed):
    only(method)
    chain = tangle(40, heaviest)
    for rhs in RIGHT_SIDES:
        found = solve(chain, all_but_last(chain), rhs, transposed=transposed)
        truth = dense_solution(chain, all_but_last(chain), rhs, transposed)
        assert all(encloses(found[state], value, 80) for state, value in truth.items())
        assert encloses(found.total(), sum(truth.values()), 80)
        assert encloses(found.dot(found), sum(value**2 for value in truth.values()), 80)
        assert found.floats()[:-1] == pytest.approx(list(map(float, truth.values())), rel=1e-14)


@both_ways
@pytest.mark.parametrize("seed", range(4))
def test_the_bound_holds_for_a_solver_that_is_far_off(only, monkeypatch, seed, transposed):
    only("factored")
    honest = sparse_lu.SparseLU.solve
    monkeypatch.setattr(enclosure, "BITS", 4)
    monkeypatch.setattr(sparse_lu.SparseLU, "solve", lambda *given: honest(*given) * 0.99)
    chain = tangle(30, seed=seed)
    for rhs in RIGHT_SIDES[:2]:
        found = solve(chain, all_but_last(chain), rhs, transposed=transposed)
        truth = dense_solution(chain, all_but_last(chain), rhs, transposed)
        assert all(found[state].contains(arb(value)) for state, value in truth.items())
        assert found[0].rel_accuracy_bits() < 40


def test_an_exponentially_long_game_is_exact_and_has_a_cross_check():
    chain = ladder(500)
    assert solve(chain, all_but_last(chain))[0] == ladder_steps(500)
    assert solve_floats(chain, all_but_last(chain))[0] == pytest.approx(2.0**501, rel=1e-12)


def test_chances_below_the_least_float_are_exact_and_have_a_cross_check():
    rare = 10**400
    chain = chain_of([{1: rare, 2: 1, 3: 2}, {0: 1}, {}, {}])
    inside = chain.mask([0, 1])
    assert solve(chain, inside, {0: fmpq(1, rare + 3)})[1] == fmpq(1, 3)
    assert solve_floats(chain, inside)[0] == np.inf
    assert solve_floats(chain, inside, np.array([1e-300, 0, 0, 0]))[0] == pytest.approx(1e100 / 3)


def test_past_the_exact_size_an_ill_conditioned_system_is_eliminated(monkeypatch):
    monkeypatch.setattr(equations, "EXACT_STATES", 0)
    chain = ladder(1200)
    assert encloses(solve(chain, all_but_last(chain))[0], ladder_steps(1200), 100)
    monkeypatch.setattr(equations, "ELIMINATION", Limit(100, "operations"))
    with pytest.raises(TooLarge, match="ill-conditioned"):
        solve(chain, all_but_last(chain))


def test_a_tiny_entry_of_a_certified_vector_keeps_its_digits(monkeypatch):
    monkeypatch.setattr(equations, "EXACT_STATES", 0)
    chain = ruin(1500, up=1, down=2)
    found = solve(chain, ~chain.mask([0, 1500]), {1499: fmpq(1, 3)})
    assert encloses(found[1], 1 / (fmpq(2) ** 1500 - 1), 100)


def test_a_large_system_with_short_fractions_stays_exact(monkeypatch):
    monkeypatch.setattr(equations, "EXACT_STATES", 0)
    chain = ruin(997)
    inside = ~chain.mask([0, 997])
    assert solve(chain, inside)[400] == 400 * 597
    assert isinstance(chance := solve(chain, inside, {996: fmpq(1, 2)})[400], fmpq)
    assert chance == fmpq(400, 997)


def test_the_cross_check_of_a_large_tangle_does_not_fill_in():
    chain = tangle(900)
    exact = solve(chain, all_but_last(chain)).floats()
    assert solve_floats(chain, all_but_last(chain)) == pytest.approx(exact, rel=1e-12)


@both_ways
@pytest.mark.parametrize("method", ["numeric", "substitution", "factored", "iterated"])
def test_a_chain_of_many_components_is_solved_in_any_numbering(
    only, monkeypatch, method, transposed
):
    only(method)
    monkeypatch.setattr(sparse_lu, "BLOCK_STATES", 7)
    monkeypatch.setattr(ordering, "BAND_FILL", 0)
    chain = shuffled(stages([1, 1, 12, 3, 1, 1, 1, 25, 2, 2, 1, 9]))
    for rhs in RIGHT_SIDES[:2]:
        found = solve(chain, all_but_last(chain), rhs, transposed=transposed)
        for state, value in dense_solution(chain, all_but_last(chain), rhs, transposed).items():
            assert found[state] == value or abs(found[state] - value) < 1e-30


def test_components_come_after_those_that_they_lead_to():
    matrix = shuffled(stages([3, 1, 5, 2])).matrix()
    order, bounds = ordering.block_triangular(matrix)
    assert np.diff(bounds).tolist() == [1, 2, 5, 1, 3]
    assert not any(matrix[order[:bound]][:, order[bound:]].nnz for bound in bounds)


def test_small_components_are_exact_past_the_size_for_lifting(monkeypatch):
    monkeypatch.setattr(equations, "EXACT_STATES", 0)
    chain = stages([2] * 200)
    monkeypatch.setattr(enclosure.Encloser, "enclose", stall)
    assert isinstance(solve(chain, all_but_last(chain))[0], fmpq)
    monkeypatch.setattr(substitution, "WORK", 1_500)
    with pytest.raises(Stalled):
        substitution.substitute(system := System.of(chain, all_but_last(chain)), system.diagonal)


def test_a_long_walk_is_solved_whatever_the_numbers_of_its_states():
    size = 20_000
    chain = shuffled(ruin(size))
    ends = [chain.index["0"], chain.index[str(size)]]
    assert solve(chain, ~chain.mask(ends))[chain.index["700"]] == 700 * (size - 700)


def test_nothing_to_solve_gives_zeros():
    chain = tangle(3)
    assert solve(chain, chain.mask([])).total() == solve(chain, all_but_last(chain), {})[0] == 0


def test_the_check_refuses_a_numerator_that_is_off_by_one():
    system = System.of(ruin(4), np.array([False, True, True, True, False]))
    assert checked(system, system.diagonal, (np.array([3, 4, 3], object), fmpz(1)))
    assert not checked(system, system.diagonal, (np.array([3, 4, 4], object), fmpz(1)))


@given(st.lists(st.integers(-(2**61), 2**61), min_size=6, max_size=6), st.integers(0, 70))
def test_a_residual_never_overflows(numbers, shift):
    system = System.of(chain := tangle(3, 10**15), all_but_last(chain))
    rhs, vector = np.array(numbers[:3]), np.array(numbers[3:])
    truth = [
        r * 2**shift - d * v
        for r, d, v in zip(numbers, system.diagonal.tolist(), numbers[3:], strict=False)
    ]
    for row, column, weight in zip(system.rows, system.columns, system.weights, strict=True):
        truth[row] += int(weight) * numbers[3 + column]
    assert system.residual(rhs, vector, shift).tolist() == truth


@given(st.integers(1, 10**30), st.integers(1, 10**30))
def test_a_denominator_is_recognised_from_binary_digits(top, bottom):
    digits = fmpz((top << 300) // bottom)
    assert multiplier(digits, fmpz(2**300), fmpz(2**150)) == fmpq(top, bottom).q


def test_a_square_root_is_exact_where_it_is_rational():
    assert square_root(fmpq(9, 4)) == fmpq(3, 2)
    assert encloses(square_root(fmpq(2)) ** 2, 2)
