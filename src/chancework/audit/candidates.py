"""The families of variants that an audit searches: the general ones, and those of the kind."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from chancework.audit.key_edits import Dial, KeyEdits
from chancework.audit.known import Known
from chancework.audit.slips import partial_means, slips
from chancework.audit.trial import OUT_OF_TIME, Trial
from chancework.common.errors import InputError
from chancework.facts.declarations import SUMMED_BY_TURN
from chancework.kinds.amounts import ROUND, bisect
from chancework.kinds.variations import (
    NO_SCREEN,
    Family,
    OutOfWork,
    Patch,
    Screened,
    Variant,
    Window,
)
from chancework.markov.chain import Array

_LIVE_PIECES = 8
_IN_WORDS = "a statement in words fits too many games"
_SLIPS, _UNDER_KEYWORD = "a slip of method", ", under another keyword"


class Candidates:
    """Each family keeps the variants that may lie in the windows."""

    def __init__(self, trial: Trial, windows: Sequence[Window], known: Known) -> None:
        self.trial, self.windows, self.known, self.explainer = (
            trial,
            windows,
            known,
            trial.explainer,
        )
        self.edits = KeyEdits(self.explainer, self.explainer.own_keys(windows))

    def families(self) -> list[Family]:
        """The smallest first, and of one size the likeliest."""
        if self.trial.finding.group.in_words:
            return [Family(1, "other games and slips", partial(Screened, cut_short=_IN_WORDS))]
        families = [*self._known(), *self._of_method()]
        if any(one.has_digits for one in self.trial.finding.failing):
            families += self._of_rules()
        else:
            families.append(Family(1, "edits to the rules", partial(Screened, cut_short=_IN_WORDS)))
        return sorted(families, key=lambda family: (family.size, family.vast))

    def _known(self) -> Iterator[Family]:
        for patch, _ in self.known.values():
            size = max(len(self.explainer.edits(Variant(patch))), 1)
            yield Family(
                size, "the user's other studies", partial(self._screen, [patch]), known=True
            )

    def _of_method(self) -> Iterator[Family]:
        yield Family(1, _SLIPS, partial(self._slips, [{}]))
        if keywords := list(self.edits.keywords()):
            yield Family(1, "another keyword", partial(self._screen, keywords))
            yield Family(2, _SLIPS + _UNDER_KEYWORD, partial(self._slips, keywords))

    def _of_rules(self) -> Iterator[Family]:
        yield from self.explainer.families(self.windows, self._solve)
        if dials := list(self.edits.dials()):
            yield Family(1, "another value of a number", partial(self._turned, dials))
        for what, patches in [
            ("an entry left out", self.edits.omissions),
            ("a nearby whole number", self.edits.whole_numbers),
        ]:
            if next(patches(), None):
                yield Family(1, what, partial(self._screen, patches()))
        for key in self.edits.too_long:
            yield Family(
                1, f"edits to {key}", partial(Screened, cut_short="the study is too large")
            )

    def _solve(self, patches: Iterable[Patch]) -> Screened:
        return self.trial.solve(map(Variant, patches), self.windows)

    def _screen(self, patches: Iterable[Patch]) -> Screened:
        return self.explainer.screen(patches, self.windows, self._solve)

    def _slips(self, under: Sequence[Patch]) -> Screened:
        trial = self.trial
        variants = [Variant(p, slip) for p in under for slip in slips(trial.game, trial.concerned)]
        found = trial.solve(variants, self.windows)
        # Facts that agree, as two ways to one mean do, are one explanation.
        alike = {(str(one.patch), *one.slip, *one.values): one for one in reversed(found.passed)}
        found.passed = [*alike.values()][::-1] if self.windows else found.passed
        # A simulation plays each game to its end, and has no sum to cut.
        for patch in under if not trial.finding.group.samples else ():
            with suppress(InputError):
                self._cut_sums(patch, found)
        return found

    def _cut_sums(self, patch: Patch, found: Screened) -> None:
        summed = {fact.name for fact in self.trial.concerned if SUMMED_BY_TURN in fact.traits}
        means = [w for w in self.windows if self.trial.game.parse_name(w.fact)[0].name in summed]
        for turn, total in partial_means(self.trial.variants.game(patch)) if means else ():
            found.tried += 1
            if all(w.low - 1e-11 * total <= total <= w.high + 1e-11 * total for w in means):
                values = [total if window in means else math.nan for window in self.windows]
                found.passed.append(Variant(patch, {"sum_cut_at": turn}, values))

    def _turned(self, dials: Sequence[Dial]) -> Screened:
        """The worst figure gives the amounts, and the others then test them."""
        if not self.windows:
            return Screened(cut_short=NO_SCREEN)
        pivot, patches, tried = self.trial.worst_first(self.windows)[0], [], 0

        def fact(dial: Dial, _curves: Array, numbers: Array) -> Array:
            variants = (Variant(dial.at(ROUND.exact(number))) for number in numbers)
            return np.array([[self.trial.value(one, pivot.fact)] for one in variants])

        try:
            for dial in dials:
                last = np.searchsorted(ROUND.values, [float(dial.last) * (1 + 1e-12)]) - 1
                bounds = np.array([pivot[1:]])
                _, numbers, _ = bisect(partial(fact, dial), last, ROUND, bounds, _LIVE_PIECES)
                patches += [(ROUND.denominators[n], dial.at(ROUND.exact(n))) for n in numbers]
                tried += int(last[0])
        except OutOfWork:
            return Screened(tried, cut_short=OUT_OF_TIME)
        found = self._solve(patch for _, patch in sorted(patches, key=lambda pair: pair[0]))
        return Screened(tried, found.passed, found.cut_short)
