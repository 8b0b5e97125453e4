"""The variants that an audit has shown to lie behind a source, and what else they tell."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from chancework.audit.beside import as_printed
from chancework.audit.findings import Explanation, Finding
from chancework.audit.method_errors import Cause
from chancework.audit.trial import Trial
from chancework.audit.verdicts import fitting_range
from chancework.common.errors import InputError
from chancework.facts.grades import Fact, facts_json
from chancework.search.variants import Variants

_APPROXIMATION = 1e-2  # the largest relative error of a figure that is called an approximation


@dataclass
class Established:
    """It explains the `settled` groups conclusively. Nothing fits the `unexplained` ones."""

    explanation: Explanation
    settled: list[Finding]
    unexplained: list[Finding]

    @cached_property
    def variants(self) -> Variants:
        return Variants(self.settled[0].group.study)

    def to_json(self) -> dict[str, Any]:
        variants, patch = self.variants, self.explanation.cause.patch
        written: dict[str, Any] = self.explanation.to_json() | {
            "groups": [finding.group.name for finding in self.settled],
            "headings": variants.editor.telling_facts if patch else {},
            "approximated": list(self._approximated()),
            "figures": {finding.group.name: self._figures(finding) for finding in self.settled},
        }
        for side, game in (("study_facts", variants.game({})), ("facts", variants.game(patch))):
            written[side] = facts_json("", _available(game, written["headings"]))["facts"]
        return written

    def _figures(self, finding: Finding) -> list[str]:
        """What the explanation gives for each claim, written as the source would have it."""
        facts = Trial(finding, self.variants).facts(self.explanation.cause, finding.claims)
        pairs = zip(finding.claims, facts, strict=True)
        return [as_printed(one.claim.printed, fact) for one, fact in pairs]

    def _approximated(self) -> Iterator[dict[str, str]]:
        for finding in self.unexplained:
            error = approximation(Trial(finding, self.variants), self.explanation.cause)
            if error is not None:
                yield {"group": finding.group.name, "error": f"{error:.1e}"}


def approximation(trial: Trial, cause: Cause) -> float | None:
    """The relative error of figures that are near the variant's facts, and ten times nearer to
    them than to the study's."""
    finding = trial.finding
    try:
        error = _largest_error(finding, list(trial.facts(cause, finding.claims)))
    except InputError:
        return None
    own_error = _largest_error(finding, [one.computed for one in finding.claims])
    return error if error < min(_APPROXIMATION, own_error / 10) else None


def _available(game: Any, names: dict[str, str]) -> dict[str, Fact]:
    facts = {}
    for name in names:
        with suppress(InputError):
            facts[name] = game.fact(name)
    return facts


def _largest_error(finding: Finding, facts: list[Fact]) -> float:
    errors = []
    for one, fact in zip(finding.claims, facts, strict=True):
        span, value = fitting_range(one.claim.printed), complex(fact).real
        if span is None or not math.isfinite(value):
            return math.inf
        errors.append(max(span[0] - value, value - span[1], 0) / (abs(value) or 1e-300))
    return max(errors)


def established_variants(findings: list[Finding]) -> list[Established]:
    """Those that explain the most figures come first."""
    found: list[Established] = []
    for finding in findings:
        if (explanation := finding.settled_by) is None:
            continue
        study = finding.group.study
        for one in found:
            if one.variants.study is study and one.explanation.edits == explanation.edits:
                one.settled.append(finding)
                break
        else:
            about_it = [other for other in findings if other.group.study is study]
            unexplained = [other for other in about_it if other.search and not other.explanations]
            found.append(Established(explanation, [finding], unexplained))
    return sorted(found, key=lambda one: -sum(len(finding.claims) for finding in one.settled))
