"""The search for the smallest explanation of a group that fails. It names no kind of game."""

import time
import warnings
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from chancework.audit.accident import accident, evidence, sharp, widened
from chancework.audit.candidates import Candidates
from chancework.audit.established import approximation
from chancework.audit.findings import Explanation, Finding, Search
from chancework.audit.known import Known, known_patches
from chancework.audit.misprints import misprint
from chancework.audit.trial import OUT_OF_TIME, Trial
from chancework.audit.variants import Variants, key_of
from chancework.common.precision import precision
from chancework.common.progress import announce
from chancework.kinds.variations import Family, OutOfWork, Screened, Variant
from chancework.studies.study import Study

CONCLUSIVE_BELOW = 0.01
LISTED, LISTED_BEYOND, MOST_REJECTED = 8, 2, 60  # the second, of each family of the next size
_QUIET_SECONDS = 1.0


@precision()
def explain_all(findings: Sequence[Finding], claims: Path) -> None:
    """Give each group that fails its search."""
    studies: dict[Study, tuple[Variants, Known]] = {}
    searches = []
    with warnings.catch_warnings(action="ignore"):  # a warning about a variant is not the user's
        for finding in (finding for finding in findings if finding.verdict == "fails"):
            if (study := finding.group.study) not in studies:
                variants = Variants(study)
                studies[study] = variants, known_patches(variants, claims)
            variants, known = studies[study]
            siblings = [other for other in findings if other.group.study is study]
            searches.append(_GroupSearch(Trial(finding, variants), known, siblings))
            finding.search = searches[-1].run()
        for search in searches:
            search.borrow()


class _GroupSearch:
    """`siblings` are the groups about the same study."""

    def __init__(self, trial: Trial, known: Known, siblings: Sequence[Finding]) -> None:
        self.trial, self.known, self.siblings, self.search = trial, known, siblings, Search()
        self.passed: dict[str, Variant] = {}
        self.rejected, self.last_said = 0, time.monotonic()
        self.smallest: int | None = None  # the size of the first explanation
        self.gaps: set[int] = set()  # the sizes at which some candidates went untried

    def run(self) -> Search:
        windows = self.trial.windows
        families = Candidates(self.trial, widened(windows, sharp(windows)), self.known).families()
        for size, alike in groupby(families, key=lambda family: family.size):
            for family in alike:
                if why := None if family.known else self._reason_to_skip(family):
                    self._left_out(family, why)
                else:
                    self._search(family)
            if size == self.smallest:
                self._weigh(self.search.explanations[0])
            if size == 1:
                self._offer_misprint()
        return self.search

    def _reason_to_skip(self, family: Family) -> str | None:
        search = self.search
        if self.smallest is None:
            near = family.vast and family.size > 1 and self._approximates_a_sibling()
            return "the figures approximate another group's explanation" if near else None
        if family.size == self.smallest:
            return "several explanations fit already" if family.vast and search.fits > 1 else None
        # Where the evidence is weak, a plausible cause of the next size may well be the true one.
        weak = not search.explanations[0].conclusive
        is_next = weak and not family.vast and family.size == self.smallest + 1
        return None if is_next else "a smaller explanation fits"

    def _approximates_a_sibling(self) -> bool:
        shown = (other.settled_by.variant for other in self.siblings if other.settled_by)
        near = [variant for variant in shown if approximation(self.trial, variant) is not None]
        return bool(near) and not any(map(self.trial.fits, near))

    def _screen(self, family: Family, doing: str) -> Screened:
        if time.monotonic() - self.last_said > _QUIET_SECONDS and not family.known:
            announce(f"{self.trial.finding.group.name}: {doing}: {family.what}")
            self.last_said = time.monotonic()
        return family.screen()

    def _search(self, family: Family) -> None:
        search, screened = self.search, self._screen(family, "trying")
        if screened.tried:
            search.searched[family.what] = search.searched.get(family.what, 0) + screened.tried
        fresh = {key_of(variant): variant for variant in screened.passed}
        fresh = {key: variant for key, variant in fresh.items() if key not in self.passed}
        self.passed |= fresh
        try:
            why = self._confirm(family, list(fresh.values())) or screened.cut_short
        except OutOfWork:
            why = OUT_OF_TIME
        if why:
            self._left_out(family, why)

    def _confirm(self, family: Family, passed: list[Variant]) -> str | None:
        """List those that fit exactly. If some go untried, say why."""
        search, counted = self.search, self.smallest in (None, family.size)
        room = LISTED - search.fits if counted else LISTED_BEYOND
        for number, variant in enumerate(passed):
            if not family.known:
                if room <= 0:
                    search.unconfirmed += counted * (len(passed) - number)
                    break
                if self.rejected >= MOST_REJECTED:
                    return "more passed the screen than could be solved in full"
                if not counted and self._holds_an_explanation(variant):
                    continue
                if not len(variant.values):
                    self.trial.check_time()
            if self.trial.fits(variant):
                search.explanations.append(self._explanation(variant))
                search.fits, room = search.fits + counted, room - 1
                self.smallest = self.smallest or family.size
            else:
                self.rejected += not family.known
        return None

    def _holds_an_explanation(self, variant: Variant) -> bool:
        edits = set(self.trial.edits(variant))
        return any(edits >= set(one.edits) for one in self.search.explanations)

    def _left_out(self, family: Family, why: str) -> None:
        self.search.not_searched.setdefault(family.what, why)
        self.gaps.add(family.size)

    def _explanation(self, variant: Variant) -> Explanation:
        _, name = self.known.get(key_of(variant), (None, None))
        return Explanation(variant, self.trial.edits(variant), name)

    def _offer_misprint(self) -> None:
        """It would fit whatever the figure, so it is no rival to an edit that fits."""
        search = self.search
        if (found := misprint(self.trial.finding)) is None or found.accident is None:
            return
        search.searched["one figure misprinted"] = 1
        if not any(one.conclusive for one in search.explanations):
            alone = not search.explanations and 1 not in self.gaps
            found.conclusive = alone and found.accident < CONCLUSIVE_BELOW
            search.explanations.append(found)
            search.fits, self.smallest = search.fits + 1, 1

    def _weigh(self, first: Explanation) -> None:
        size = self.smallest or 1
        if self.search.fits == 1 and min(self.gaps, default=np.inf) > size:
            first.accident = self._accident(first.variant, size)
            first.conclusive = first.accident < CONCLUSIVE_BELOW

    def _accident(self, winner: Variant, size: int) -> float:
        trial, windows = self.trial, self.trial.windows
        facts = list(trial.facts(winner, trial.figures))
        if not (halves := evidence(windows, facts, [one.computed for one in trial.figures])):
            return 1.0
        rivals = self.passed
        if not halves.items() <= sharp(windows).items():
            rivals = {}
            for family in Candidates(trial, widened(windows, halves), self.known).families():
                if family.size <= size:
                    screened = self._screen(family, "seeking near misses")
                    if screened.cut_short:
                        return 1.0
                    rivals |= {key_of(variant): variant for variant in screened.passed}
        values = [one.values for key, one in rivals.items() if key != key_of(winner)]
        table = np.array([row for row in values if len(row)]).reshape(-1, len(windows))
        if len(winner.values):
            # One with the winner's very values, refuted by another figure, is no further chance.
            table = table[~np.isclose(table, winner.values, 1e-10, 0, equal_nan=True).all(axis=1)]
        return accident(windows, halves, table)

    def borrow(self) -> None:
        """Try what was shown conclusively for another group about the same study."""
        own = self.search.explanations
        for other in self.siblings if not (own and own[0].conclusive) else ():
            if other.settled_by and not other.settled_by.is_misprint:
                variant = other.settled_by.variant
                listed = [one for one in own if key_of(one.variant) == key_of(variant)]
                if not listed and self.trial.fits(variant):
                    own.append(self._explanation(variant))
                    listed = own[-1:]
                for one in listed:
                    one.shown_by = one.shown_by or other.group.name
        own.sort(key=lambda one: len(one.edits))
