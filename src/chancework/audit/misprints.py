"""One misprinted figure in a table that otherwise holds."""

import re
from os.path import commonprefix

from chancework.audit.accident import CAUTION, REACH
from chancework.audit.beside import as_printed, fitted
from chancework.audit.findings import Explanation, Finding, Judged, Misprint
from chancework.audit.method_errors import Cause
from chancework.audit.printed import Real, figure_in
from chancework.audit.verdicts import middle_of
from chancework.exhibits.style import in_a_sentence

TABLE_ROWS = 3  # the other figures of its fact that must hold


def misprint(finding: Finding) -> Explanation | None:
    """Any one figure can be called a misprint, so the evidence is in the digits that are right."""
    one, *others = finding.failing
    named = [claim.claim.fact.partition("/")[0].strip().lower() for claim in (one, *finding.claims)]
    if others or named[1:].count(named[0]) <= TABLE_ROWS or not one.has_digits:
        return None
    quantity = in_a_sentence(finding.group.study.game.label(one.claim.fact))
    printed, correct = one.claim.printed, as_printed(one.claim.printed, one.computed)
    cell = Misprint(quantity, fitted(printed, 80), fitted(correct, 80), _typo(printed, correct))
    clause = f"the {quantity} is {cell.correct}, misprinted as {cell.printed}"
    accident = min(1.0, CAUTION * max(10.0 ** -_right_last_digits(one), 1 / REACH))
    cause = Cause({}, {"misprint": str(one.claim.fact)})
    return Explanation(cause, [clause], accident=accident, misprint=cell)


def _typo(printed: str, correct: str) -> str | None:
    """The slip of the pen that leads from one to the other, if a single one does."""
    ours, theirs = (re.sub(r"[^\d./]", "", text) for text in (printed, correct))
    if len(ours) != len(theirs):
        return None
    wrong = [n for n in range(len(ours)) if ours[n] != theirs[n]]
    if len(wrong) == 1:
        return "a single digit is wrong"
    if len(wrong) == 2 and ours[wrong[0] : wrong[1] + 1] == theirs[wrong[1]] + theirs[wrong[0]]:
        return (
            "two digits have changed places"
            if (ours[wrong[0]] + ours[wrong[1]]).isdigit()
            else None
        )
    return None


def _right_last_digits(one: Judged) -> int:
    """A wrong computation gets the first digits right, and a slip of the pen the last."""
    figure = figure_in(one.claim.printed)
    if not isinstance(figure, Real) or not abs(value := complex(one.computed).real) < 1e100:
        return 0
    if figure.unit:
        exact = middle_of(one.computed) / figure.unit
        printed, right = figure.value / figure.unit, [exact.round(), exact.trunc()]
    else:
        printed, right = figure.value, [middle_of(one.computed)] if value else []
    digits = [re.sub(r"\D", "", str(number))[::-1] for number in (printed, *right)]
    return max(
        (len(commonprefix([digits[0], other]).lstrip("0")) for other in digits[1:]), default=0
    )
