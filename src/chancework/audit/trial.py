"""One group of figures held against the causes that may lie behind it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from chancework.audit.findings import Finding, Judged, verdict_under
from chancework.audit.method_errors import (
    Cause,
    MethodError,
    error_clause,
    errors_in,
    mistaken,
    partial_means,
)
from chancework.audit.verdicts import fitting_range
from chancework.common.errors import InputError
from chancework.facts.declarations import SUMMED_BY_TURN
from chancework.facts.grades import Fact
from chancework.kinds.edits import Patch
from chancework.search.driver import Search
from chancework.search.variants import Solver, Variants
from chancework.search.windows import Sifted, Window


class Trial:
    """`figures` are the claims that are real numbers, and `windows` the values that meet them.

    An error of method is made only in the `concerned` facts: those of which some figure fails.
    """

    def __init__(self, finding: Finding, variants: Variants) -> None:
        self.finding, self.variants, self.solver = finding, variants, Solver(variants)
        self.game = variants.study.game
        spans = ((one, fitting_range(one.claim.printed, one.margin)) for one in finding.claims)
        real = [(one, span) for one, span in spans if span and one.is_numeric]
        self.figures = [one for one, _ in real]
        self.windows = [Window(one.claim.fact, *span) for one, span in real]
        failing = (self.game.parse_name(one.claim.fact)[0] for one in finding.failing)
        self.concerned = list({fact.name: fact for fact in failing}.values())

    def fact(self, error: MethodError, patch: Patch, name: str) -> Fact:
        made = error if self.game.parse_name(name)[0] in self.concerned else {}
        return mistaken(self.variants.game(patch), made, name, partial(self.variants.fact, patch))

    def facts(self, cause: Cause, claims: Iterable[Judged]) -> Iterator[Fact]:
        return (self.fact(cause.error, cause.patch, one.claim.fact) for one in claims)

    def edits(self, cause: Cause) -> list[str]:
        errors = [error_clause(cause.error, self.concerned)] if cause.error else []
        return self.variants.editor.clauses(cause.patch) + errors

    def fits(self, cause: Cause) -> bool:
        """By exact facts, and the same verdicts as the study got."""
        claims = sorted(self.finding.claims, key=lambda one: one.verdict != "fails")
        judged = partial(verdict_under, self.variants, cause.patch, partial(self.fact, cause.error))
        with self.solver.timed(cause.patch), suppress(InputError):
            fits = all(judged(one.claim, one.margin) != "fails" for one in claims)
            if fits and cause.patch:
                self.variants.editor.confirm(self.variants.game(cause.patch))
            return fits
        return False

    def errors(self, search: Search, under: Iterable[Patch], found: Sifted) -> list[Cause]:
        """The errors of method that may fit, under each of the patches."""
        passed: dict[object, Cause] = {}
        cut_sums: list[Cause] = []
        with found.until_cut_short():
            for patch in under:
                # A simulation plays each game to its end, and has no sum to cut.
                if not self.finding.group.samples:
                    with suppress(InputError):
                        cut_sums += self._cut_sums(search.windows, patch, found)
                for error in errors_in(self.game, self.concerned):
                    values = search.solved(patch, partial(self.fact, error))
                    found.tried += 1
                    if values is not None:
                        # Facts that agree, as two ways to one mean do, are one explanation.
                        alike = str(patch), *error, *(values or error.values())
                        passed.setdefault(alike, Cause(patch, error, values))
        return [*passed.values(), *cut_sums]

    def _cut_sums(self, windows: Sequence[Window], patch: Patch, found: Sifted) -> Iterator[Cause]:
        summed = [fact for fact in self.concerned if SUMMED_BY_TURN in fact.traits]
        means = [window for window in windows if self.game.parse_name(window.fact)[0] in summed]
        for turn, total in partial_means(self.variants.game(patch)) if means else ():
            found.tried += 1
            if all(w.low - 1e-11 * total <= total <= w.high + 1e-11 * total for w in means):
                values = [total if window in means else math.nan for window in windows]
                yield Cause(patch, {"sum_cut_at": turn}, values)
