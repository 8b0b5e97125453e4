"""One group of figures held against variants of its study, which are solved in full."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress

import numpy as np

from chancework.audit.findings import Finding, Judged, verdict_under
from chancework.audit.slips import slip_clause
from chancework.audit.variants import Variants, key_of
from chancework.audit.verdicts import fitting_range
from chancework.common.errors import InputError
from chancework.common.time_limits import Overrun, time_limit
from chancework.facts.grades import Fact
from chancework.kinds.amounts import reaches
from chancework.kinds.variations import OutOfWork, Screened, Variant, Window

SECONDS = 30.0  # of processor time, for all that one group solves in full
OUT_OF_TIME = "the time for solving variants in full was spent"
_SHARE_OF_ONE = 1 / 3  # of that time, the most that goes into screening one variant


class Trial:
    """`figures` are the claims that are real numbers, and `windows` the values that meet them.

    A slip is made only in the `concerned` facts: those of which some figure fails.
    """

    def __init__(self, finding: Finding, variants: Variants) -> None:
        self.finding, self.variants, self.explainer = finding, variants, variants.explainer
        self.game = variants.study.game
        spans = ((one, fitting_range(one.claim.printed, one.margin)) for one in finding.claims)
        real = [(one, span) for one, span in spans if span and one.is_numeric]
        self.figures = [one for one, _ in real]
        self.windows = [Window(one.claim.fact, *span) for one, span in real]
        failing = (self.game.parse_name(one.claim.fact)[0] for one in finding.failing)
        self.concerned = list({fact.name: fact for fact in failing}.values())
        self._slipping = {fact.name for fact in self.concerned}
        self._values: dict[tuple[str, str], float] = {}
        self._seconds = SECONDS

    def facts(self, variant: Variant, claims: Iterable[Judged]) -> Iterator[Fact]:
        return (self.variants.fact(variant, one.claim.fact, self._slipping) for one in claims)

    def edits(self, variant: Variant) -> list[str]:
        slips = [slip_clause(variant.slip, self.concerned)] if variant.slip else []
        return self.explainer.edits(variant) + slips

    def fits(self, variant: Variant) -> bool:
        """By the exact facts of the variant, and the same verdicts as the study got."""
        claims = sorted(self.finding.claims, key=lambda one: one.verdict != "fails")
        with self._timed(variant, SECONDS), suppress(InputError):
            return all(
                verdict_under(self.variants, variant, self._slipping, one.claim, one.margin)
                != "fails"
                for one in claims
            )
        return False

    def check_time(self) -> None:
        if self._seconds < 0:
            raise OutOfWork

    @contextmanager
    def _timed(self, variant: Variant, seconds: float) -> Iterator[None]:
        """The study's own game is never interrupted, as others go on to use it."""
        began = time.thread_time()
        try:
            with time_limit(seconds) if variant.patch else nullcontext():
                yield
        except Overrun:
            self.variants.forget()
            raise OutOfWork from None
        finally:
            self._seconds -= time.thread_time() - began

    def value(self, variant: Variant, name: str) -> float:
        """NaN where the variant is no game, or has no such number."""
        if (key := (key_of(variant), name)) not in self._values:
            self.check_time()
            value = math.nan
            with self._timed(variant, SECONDS * _SHARE_OF_ONE), suppress(InputError):
                value = complex(self.variants.fact(variant, name, self._slipping)).real
            self._values[key] = value
        return self._values[key]

    def worst_first(self, windows: Sequence[Window]) -> list[Window]:
        """In the order in which they are likeliest to rule a variant out."""
        return sorted(windows, key=lambda one: -one.miss(complex(self.game.fact(one.fact)).real))

    def solve(self, variants: Iterable[Variant], windows: Sequence[Window]) -> Screened:
        """The variants whose facts lie in all the windows."""
        found, ordered = Screened(), self.worst_first(windows)
        try:
            for variant in variants:
                if all(_meets(self.value(variant, one.fact), one) for one in ordered):
                    values = [self.value(variant, one.fact) for one in windows]
                    found.passed.append(Variant(variant.patch, variant.slip, values))
                found.tried += 1
        except OutOfWork:
            found.cut_short = OUT_OF_TIME
        return found


def _meets(value: float, window: Window) -> bool:
    exact = np.array(value)
    return not math.isnan(value) and bool(reaches(exact, exact, window.low, window.high))
