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
_FORMS = 60


def misprint(finding: Finding) -> Explanation | None:
    """Any one figure can be called a misprint, so the evidence is in the digits that are right."""
    one, *others = finding.failing
    column = [other.claim.printed for other in finding.claims if _stem(other) == _stem(one)]
    if others or len(column) < 2 or not one.has_digits:
        return None
    # The slip may have changed the form too, so that of its column is tried beside its own.
    printed = one.claim.printed
    forms = [as_printed(form, one.computed) for form in (printed, *column[:_FORMS])]
    slips = (form for form in forms if _typo(printed, form))
    correct = next(slips, forms[0])
    in_a_small_table = len(finding.claims) > TABLE_ROWS + 1 and _typo(printed, correct)
    if len(column) <= TABLE_ROWS and not in_a_small_table:
        return None
    quantity = in_a_sentence(finding.group.study.game.label(one.claim.fact))
    cell = Misprint(quantity, fitted(printed, 80), fitted(correct, 80), _typo(printed, correct))
    clause = f"the {quantity} is {cell.correct}, misprinted as {cell.printed}"
    accident = min(1.0, CAUTION * max(10.0 ** -_right_last_digits(one), 1 / REACH))
    cause = Cause({}, {"misprint": str(one.claim.fact)})
    return Explanation(cause, [clause], accident=accident, misprint=cell)


def _stem(one: Judged) -> str:
    return one.claim.fact.partition("/")[0].strip().lower()


def _typo(printed: str, correct: str) -> str | None:
    """The slip of the pen that leads from one to the other, if a single one does."""
    ours, theirs = (re.sub(r"[^\d./]", "", text) for text in (printed, correct))
    if ours == theirs:
        return "the percent sign is missing" if correct.count("%") > printed.count("%") else None
    if len(ours) != len(theirs):
        short, long = sorted((ours, theirs), key=len)
        places = (n for n in range(len(long)) if long[n].isdigit())
        if any(long[:n] + long[n + 1 :] == short for n in places):
            return "a digit is missing" if short == ours else "a digit too many has crept in"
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
