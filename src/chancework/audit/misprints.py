"""One misprinted figure in a table that otherwise holds."""

import re
from os.path import commonprefix

from chancework.audit.accident import CAUTION, REACH
from chancework.audit.findings import Explanation, Finding, Judged
from chancework.audit.method_errors import Cause
from chancework.audit.printed import Real, figure_in
from chancework.audit.verdicts import middle_of

TABLE_ROWS = 3  # the other figures of its fact that must hold


def misprint(finding: Finding) -> Explanation | None:
    """Any one figure can be called a misprint, so the evidence is in the digits that are right."""
    one, *others = finding.failing
    named = [claim.claim.fact.partition("/")[0].strip().lower() for claim in (one, *finding.claims)]
    if others or named[1:].count(named[0]) <= TABLE_ROWS or not one.has_digits:
        return None
    clause = f"{one.claim.fact} is misprinted as {one.claim.printed}"
    accident = min(1.0, CAUTION * max(10.0 ** -_right_last_digits(one), 1 / REACH))
    return Explanation(Cause({}, {"misprint": str(one.claim.fact)}), [clause], accident=accident)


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
