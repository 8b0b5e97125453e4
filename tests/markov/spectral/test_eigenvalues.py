import numpy as np
import pytest
from flint import acb, arb, fmpq
from hypothesis import given
from markov_examples import (
    all_but_last,
    chain_of,
    dense,
    encloses,
    ruin,
    shuffled,
    small_chains,
    tangle,
)

from chancework.common.errors import InputError, Limit, TooLarge
from chancework.markov.linear import ordering
from chancework.markov.spectral import eigenvalues, perron
from chancework.markov.spectral.eigenvalues import Spectrum

pytestmark = pytest.mark.usefixtures("fine_balls")


def ranked(spectrum):
    return [spectrum.eigenvalue(rank + 1) for rank in range(spectrum.size)]


@given(small_chains())
def test_the_eigenvalues_are_all_the_roots_by_falling_modulus(chain):
    found = Spectrum(chain, np.ones(len(chain), bool))
    roots = np.array([complex(acb(root)) for root in ranked(found)])
    assert np.poly(roots) == pytest.approx(list(map(float, dense(chain).charpoly().coeffs()[::-1])))
    assert (np.diff(abs(roots)) < 1e-12).all()


def test_equal_moduli_put_the_positive_imaginary_part_first():
    cycle = Spectrum(chain_of([{1: 1}, {2: 1}, {0: 1}]), np.ones(3, bool))
    assert cycle.eigenvalue(1) == 1
    assert cycle.eigenvalue(2).imag > 0 > cycle.eigenvalue(3).imag
    with pytest.raises(InputError, match="from 1 to 3"):
        cycle.eigenvalue(4)


def test_eigenvalues_that_agree_to_130_digits_are_in_order():
    rare = 10**130
    chain = chain_of([{0: rare - 2, 2: 2}, {1: rare - 1, 2: 1}, {}])
    found = ranked(Spectrum(chain, all_but_last(chain)))
    assert found == [1 - fmpq(1, rare), 1 - fmpq(2, rare)]


@pytest.fixture(params=["inverses", "powers"])
def leading_only(request, monkeypatch):
    def alone(chain, inside):
        with monkeypatch.context() as patch:
            patch.setattr(eigenvalues, "SPECTRUM_STATES", Limit(0, "states"))
            if request.param == "powers":
                patch.setattr(perron, "FACTORED_STATES", 0)
                patch.setattr(ordering, "BAND_FILL", 0)
            return acb(Spectrum(chain, inside).eigenvalue(1)).real

    return alone


@pytest.mark.parametrize(
    "chain",
    [
        tangle(30),
        ruin(9),
        chain_of([{1: 1}, {2: 1}, {0: 1, 3: 1}, {}]),
        chain_of([{1: 1}, {0: 1, 2: 1}, {3: 1}, {2: 1, 4: 1}, {}]),
        chain_of([{1: 1}, {0: 1, 2: 1}, {2: 9, 3: 1}, {4: 1}, {3: 1, 5: 3}, {}]),
    ],
    ids=["tangled", "closed", "periodic", "defective", "reducible"],
)
def test_the_leading_eigenvalue_alone_is_that_of_the_full_spectrum(leading_only, chain):
    truth = acb(Spectrum(chain, all_but_last(chain)).eigenvalue(1)).real
    assert encloses(leading_only(chain, all_but_last(chain)), truth)


def test_a_drifting_walk_has_its_leading_eigenvalue_and_no_other():
    found = Spectrum(chain := ruin(400, up=100), ~chain.mask([0, 400]))
    assert encloses(found.eigenvalue(1).real, 20 * (arb.pi() / 400).cos() / 101)
    with pytest.raises(TooLarge, match="only eigenvalue/1"):
        found.eigenvalue(2)


def test_the_perron_root_needs_no_particular_numbering(monkeypatch):
    monkeypatch.setattr(perron, "FACTORED_STATES", 0)
    chain = shuffled(ruin(2000))
    found = Spectrum(chain, ~chain.mask([chain.index["0"], 2000]))
    assert encloses(found.eigenvalue(1).real, (arb.pi() / 2000).cos())


def test_bounds_that_stay_apart_are_told_and_not_passed_off(monkeypatch):
    monkeypatch.setattr(perron, "INVERSE_WORK", 0)
    with pytest.raises(TooLarge, match="only proved to lie between"):
        Spectrum(chain := ruin(400, up=2), ~chain.mask([0, 400])).eigenvalue(1)


def test_a_long_chain_of_small_classes_has_its_whole_spectrum():
    chain = chain_of([*({s: s % 3, s + 1: 1} for s in range(3000)), {}])
    found = Spectrum(chain, all_but_last(chain))
    ranks = (1, 1000, 1001, 3000)
    assert list(map(found.eigenvalue, ranks)) == [fmpq(2, 3), fmpq(2, 3), fmpq(1, 2), 0]
