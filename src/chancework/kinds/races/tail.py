"""The eigenvalues of a race, and the geometric tail that its Perron root gives to the length."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from flint import acb

from chancework.common.errors import TooLarge
from chancework.facts.declarations import fact
from chancework.facts.grades import Undefined
from chancework.kinds.kind import Analysis, Show
from chancework.markov.spectral.eigenvalues import Root, Spectrum

if TYPE_CHECKING:
    from chancework.kinds.races.race import Race  # noqa: F401

STORED_EIGENVALUES, DRAWN_EIGENVALUES = 10, 1_000
_NO_TAIL = Undefined("the chances do not settle to a multiple of the leading eigenvalue's powers")


class Tail(Analysis["Race"]):
    @cached_property
    def spectrum(self) -> Spectrum:
        return Spectrum(self.game.chain, self.game.absorption.transient)

    @fact("eigenvalue/K", "Eigenvalue {K}, in order of modulus")
    def eigenvalue(self, rank: int) -> Root:
        """Of the reachable, unfinished states, by falling modulus."""
        return self.spectrum.eigenvalue(rank)

    @fact("tail_coefficient", "Coefficient of the geometric tail")
    def tail_coefficient(self) -> Root | Undefined:
        """The a for which `finish_on_turn/N` tends to a·`eigenvalue/1`^N."""
        if self.game.absorption.trapped.any():
            return _NO_TAIL
        self.spectrum.check_size()  # the poles are eigenvalues
        found = self.game.generating_function.tail_coefficient(self.spectrum.digits)
        return _NO_TAIL if found is None else found

    def stored(self, show: Show) -> Iterator[str]:
        yield "tail_coefficient"
        ranks = min(max(STORED_EIGENVALUES, show.eigenvalues), self.spectrum.size)
        yield from (f"eigenvalue/{rank}" for rank in range(1, ranks + 1))

    def plot_data(self) -> dict[str, Any]:
        with suppress(TooLarge):
            roots = map(complex, map(acb, self.spectrum.eigenvalues[:DRAWN_EIGENVALUES]))
            return {"eigenvalues": [[root.real, root.imag] for root in roots]}
        return {}
