"""The tables and figures of an audit."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from chancework.audit.beside import computed_text, printed_text, verdict_text
from chancework.audit.established import Established
from chancework.audit.findings import Finding, Judged
from chancework.audit.lineage import original_of
from chancework.audit.method_errors import Cause
from chancework.audit.printed import Real, figure_in
from chancework.audit.trial import Trial
from chancework.common.errors import InputError
from chancework.exhibits import drawing
from chancework.exhibits.exhibit import Cell, Picture, Table
from chancework.exhibits.style import shown
from chancework.facts.grades import Fact, graded
from chancework.search.variants import Variants

_SERIES_ROWS, _PRINTED_ROWS, _FAILING_ROWS = 5, 60, 3


def tables(findings: list[Finding]) -> Iterator[Table]:
    """The tables of an audit."""
    columns = ["Group", "Fact", "Printed", "Computed", "Verdict"]
    rows: list[list[Cell]] = [
        [finding.group.name, one.claim.fact, one.claim.printed, one.computed, one.verdict]
        for finding in findings
        for one in finding.claims
    ]
    yield Table("claims", "Each printed figure beside the computed one.", columns, rows, ())
    summary = [row for finding in findings for row in _summary(finding)]
    caption = "For each group, a figure that has its verdict."
    yield Table(
        "summary", caption, ["Group", "Quantity", *columns[2:]], summary, range(len(summary))
    )
    for number, finding in enumerate(findings):
        is_misprint = any(one.misprint for one in finding.explanations)  # words say all of that
        if finding.verdict == "fails" and not is_misprint and (series := _series(finding)):
            yield _corrected(finding, series, f"corrected-{number}")


def _corrected(finding: Finding, series: dict[int, Judged], name: str) -> Table:
    """From the printed figures to the study's, and on to its original's, one change at a time."""
    rows = list(series.values())
    columns: dict[str, Sequence[Cell]] = {"n": list(series), "Printed": list(map(_rounded, rows))}
    columns |= dict(_part_corrected(finding, rows))
    columns["Correct"] = [one.computed for one in rows]
    with suppress(InputError):
        if original := original_of(finding.group.study):
            facts = [original.game.fact(one.claim.fact) for one in rows]
            columns[f"In {original.title}"] = facts
    printed = range(0, len(rows), math.ceil(len(rows) / _PRINTED_ROWS))
    caption = _series_label(finding, rows)
    return Table(name, caption, list(columns), list(zip(*columns.values(), strict=True)), printed)


def _series_label(finding: Finding, rows: list[Judged]) -> str:
    return finding.group.study.game.label(rows[0].claim.fact.rpartition("/")[0] + "/n")


def _part_corrected(finding: Finding, rows: list[Judged]) -> Iterator[tuple[str, list[Fact]]]:
    """The explanation, then without its error of method, and without one key after another."""
    if (explanation := finding.settled_by) is None:
        return
    trial, cause = Trial(finding, Variants(finding.group.study)), explanation.cause
    changes = list(cause.patch.items())
    yield "As explained", list(trial.facts(cause, rows))
    for kept in range(len(changes) - (not cause.error), 0, -1):
        step = Cause(dict(changes[:kept]))
        with suppress(InputError):  # one key may need another
            yield "If " + ", and ".join(trial.edits(step)), list(trial.facts(step, rows))


def _summary(finding: Finding) -> Iterator[list[Cell]]:
    """One row, or a few for figures that fail and that nothing else in the report shows."""
    typical = [one for one in finding.claims if one.verdict == finding.verdict]
    typical.sort(key=lambda one: (not one.is_cut_off, len(one.claim.printed) > 24))
    in_words = finding.group.in_words
    in_detail = finding.verdict == "fails" and not _series(finding) and not in_words
    within = finding.group.within
    count = 1 if in_words else len(finding.claims)
    name = drawing.short(finding.group.name, 44) + (f" ({count})" if count > 1 else "")
    for row, one in enumerate(typical[: _FAILING_ROWS if in_detail else 1]):
        label = finding.group.study.game.label(one.claim.fact)
        fact = drawing.short(label, 80)
        printed = printed_text(one, 23)
        printed = f"[{printed}]" if in_words else printed
        verdict = "" if row else verdict_text(one, within)
        yield ["" if row else name, fact, printed, computed_text(one, 23), verdict]


def _series(finding: Finding) -> dict[int, Judged]:
    """A group that is one fact's table, by its last index; otherwise nothing."""
    rows: dict[int, Judged] = {}
    split = [one.claim.fact.lower().rpartition("/") for one in finding.claims]
    for one, (stem, _, index) in zip(finding.claims, split, strict=True):
        if stem != split[0][0] or not re.fullmatch(r"[0-9]{1,9}", index) or _value(one) is None:
            return {}
        rows.setdefault(int(index), one)
    return dict(sorted(rows.items())) if len(rows) >= _SERIES_ROWS else {}


def _value(one: Judged) -> Real | None:
    figure = figure_in(one.claim.printed)
    return figure if isinstance(figure, Real) else None


def _rounded(one: Judged) -> str:
    figure = _value(one)
    return (
        shown(graded(figure.value)) if figure and len(one.claim.printed) > 10 else one.claim.printed
    )


def figures(established: list[Established]) -> Iterator[Picture]:
    """A drawing of each established edit, where its kind has one."""
    for number, one in enumerate(established):
        if picture := one.variants.editor.drawn(one.explanation.cause.patch, f"edit-{number}"):
            yield picture
        tabled = [finding for finding in one.settled if _series(finding)]
        if tabled and not one.explanation.misprint:
            yield _fit(one, tabled[0], f"fit-{number}")


def _fit(established: Established, finding: Finding, name: str) -> Picture:
    series = _series(finding)
    rows, indices = list(series.values()), list(series)
    explained = Trial(finding, established.variants).facts(established.explanation.cause, rows)
    printed = [float(graded(figure.value)) for figure in map(_value, rows) if figure]
    figure, (axes, gaps) = drawing.canvas(
        3.0, rows=2, width=drawing.WIDTH / 2, sharex=True, height_ratios=(2, 1)
    )
    curves = {
        "stated game": ([one.computed for one in rows], {"color": drawing.RED, "ls": "--"}),
        "explanation": (explained, {"color": drawing.GREEN}),
    }
    for label, (facts, style) in curves.items():
        values = [complex(fact).real for fact in facts]
        axes.plot(indices, values, label=label, **style)
        gaps.plot(indices, [a - b for a, b in zip(printed, values, strict=True)], **style)
    axes.plot(indices, printed, ".", ms=3, color=drawing.INK, label="printed")
    axes.set(ylabel=drawing.folded(_series_label(finding, rows), 1.6))
    gaps.set(xlabel="n", ylabel="Printed less\ncomputed")
    gaps.locator_params(axis="x", integer=True)
    figure.legend(loc="outside upper center", ncols=3, handlelength=1.4, columnspacing=1)
    return Picture(name, "The printed figures beside the stated and the explained ones.", figure)
