"""What an audit finds, and its JSON form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from chancework.audit.claims import Claim, Claims, Group
from chancework.audit.formulas import judge_formula, read_formula
from chancework.audit.margins import margins
from chancework.audit.method_errors import Cause
from chancework.audit.printed import Bound, figure_in
from chancework.audit.verdicts import Verdict, is_cut_off, judge, worst
from chancework.common.errors import InputError
from chancework.common.precision import precision
from chancework.facts.declarations import OneOfMany
from chancework.facts.grades import FORMAT, Fact
from chancework.kinds.edits import Patch
from chancework.search.variants import Reading, Variants
from chancework.studies.study import Study

_SAID_EDITS, _SAID_FAULTS = 4, 40


@dataclass(frozen=True)
class Judged:
    claim: Claim
    computed: Fact
    margin: float
    verdict: Verdict

    @property
    def is_numeric(self) -> bool:
        return not isinstance(self.computed.value, str | tuple | bool)

    @property
    def has_digits(self) -> bool:
        """Whether the figure gives a value, and not just a bound, a name or a truth."""
        return self.is_numeric and not isinstance(figure_in(self.claim.printed), Bound | float)

    @property
    def is_cut_off(self) -> bool:
        return self.verdict == "holds" and is_cut_off(
            self.claim.printed, self.computed, self.margin
        )

    def to_json(self) -> dict[str, Any]:
        written = {"fact": self.claim.fact, "printed": self.claim.printed}
        optional = {"margin": self.margin and f"{self.margin:.3g}", "cut_off": self.is_cut_off}
        notes = {key: value for key, value in optional.items() if value}
        return written | {"computed": self.computed.to_json(), **notes, "verdict": self.verdict}


class Misprint(NamedTuple):
    """The one wrong cell of a table. `typo` is the slip of the pen, where one would give it."""

    quantity: str
    printed: str
    correct: str
    typo: str | None


@dataclass
class Explanation:
    """`known` is the user's study that suggested it, `shown_by` a group that it settles."""

    cause: Cause
    edits: list[str]
    known: Study | None = None
    shown_by: str | None = None
    accident: float | None = None
    conclusive: bool = False
    misprint: Misprint | None = None

    @property
    def sentence(self) -> str:
        *first, last = self.edits
        if len(first) > _SAID_EDITS:
            first, last = (
                first[:_SAID_EDITS],
                f"{len(self.edits) - _SAID_EDITS:,} more edits are made",
            )
        return f"{', '.join(first)}, and {last}" if first else last

    def to_json(self) -> dict[str, Any]:
        optional = {
            "patch": self.cause.patch,
            "slip": self.cause.error,
            "misprint": self.misprint and self.misprint._asdict(),
            "study": self.known and self.known.name,
            "study_title": self.known and self.known.title,
            "shown_by": self.shown_by,
            "accident": self.accident and f"{self.accident:.2g}",
        }
        written = {key: value for key, value in optional.items() if value}
        return written | {"edits": self.edits, "conclusive": self.conclusive}


@dataclass
class Searched:
    """`fits` counts the smallest explanations. `unconfirmed` more fit in floating point."""

    explanations: list[Explanation] = field(default_factory=list)
    fits: int = 0
    unconfirmed: int = 0
    searched: dict[str, int] = field(default_factory=dict)
    not_searched: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "fits": self.fits,
            "unconfirmed": self.unconfirmed,
            "searched": [{"what": what, "tried": tried} for what, tried in self.searched.items()],
            "not_searched": [{"what": what, "why": why} for what, why in self.not_searched.items()],
        }


@dataclass
class Finding:
    """The outcome for one group."""

    group: Group
    claims: list[Judged]
    search: Searched | None = None

    @property
    def verdict(self) -> Verdict:
        return worst(claim.verdict for claim in self.claims)

    @property
    def failing(self) -> list[Judged]:
        return [claim for claim in self.claims if claim.verdict == "fails"]

    @property
    def explanations(self) -> list[Explanation]:
        return self.search.explanations if self.search else []

    @property
    def settled_by(self) -> Explanation | None:
        return next((one for one in self.explanations if one.conclusive), None)

    def to_json(self) -> dict[str, Any]:
        group = self.group
        optional = {
            "where": group.where,
            "samples": group.samples and str(group.samples),
            "within": group.within and f"{group.within:g}",
            "in_words": group.in_words,
        }
        return {
            "verdict": self.verdict,
            "study": group.study.name,
            "study_title": group.study.title,
            **{key: value for key, value in optional.items() if value},
            "claims": [claim.to_json() for claim in self.claims],
            "explanations": [explanation.to_json() for explanation in self.explanations],
            **({"search": self.search.to_json()} if self.search else {}),
        }


def verdict_under(
    variants: Variants, patch: Patch, reading: Reading, claim: Claim, margin: float
) -> Verdict:
    """On one claim, were the variant the study."""
    fact, game = reading(patch, claim.fact), variants.game(patch)
    if fact.decimal and figure_in(claim.printed) is None:
        parameters = variants.editor.keys.get("parameters", {})
        if formula := read_formula(claim.printed, parameters):
            values = parameters | patch.get("parameters", {})
            return judge_formula(
                formula, values, lambda at: reading(_joined(patch, at), claim.fact), margin
            )
    verdict = judge(claim.printed, fact, margin)
    declared, _ = game.parse_name(claim.fact)
    if verdict == "fails" and not fact.reason and (others := declared.trait(OneOfMany)):
        names = [name.strip() for name in re.split(r",|→|->|>", claim.printed)]
        return "holds" if others.accepts(game, names) else verdict
    return verdict


def _joined(patch: Patch, parameters: dict[str, str]) -> Patch:
    return patch | {"parameters": patch.get("parameters", {}) | parameters} if parameters else patch


def verdicts_on(group: Group) -> Finding:
    """The verdict on each claim of a group, with no search."""
    return verdicts_on_all([group])[0]


@precision()
def verdicts_on_all(groups: Sequence[Group]) -> list[Finding]:
    """Raises one InputError that tells of every figure that cannot be read."""
    findings, faults = [Finding(group, []) for group in groups], []
    for finding in findings:
        group, variants = finding.group, Variants(finding.group.study)
        for claim, margin in zip(group.claims, margins(group), strict=True):
            try:
                verdict = verdict_under(variants, {}, variants.fact, claim, margin)
                finding.claims.append(Judged(claim, group.computed(claim), margin, verdict))
            except InputError as error:
                faults.append(InputError(f"{claim.fact}: {error.cause}", claim.printed.place))
    if faults:
        raise _together(faults)
    return findings


def _together(faults: list[InputError]) -> InputError:
    """The first fault, with a line for each other. Advice is given once."""
    first, lines = faults[0], []
    for fault in faults[1:_SAID_FAULTS]:
        lines.append(str(fault).removesuffix("; " + first.cause.rpartition("; ")[2]))
    if more := len(faults[_SAID_FAULTS:]):
        lines.append(f"and {more:,} more")
    return InputError("\n".join([first.cause, *lines]), first.place)


def audit_json(claims: Claims, findings: list[Finding]) -> dict[str, Any]:
    """What `audit --json` prints."""
    groups = {finding.group.name: finding.to_json() for finding in findings}
    about = {"title": claims.title, "source": claims.source, "via": claims.via}
    return {
        "format": FORMAT,
        **{key: text for key, text in about.items() if text},
        "groups": groups,
    }
