"""Numbers in running text, and what the prose may say of cross-checks."""

import contextlib
import json
import math
import re
from fractions import Fraction

import pytest
from flint import arb
from support import build, make_project, typeset_paper

from chancework.common.errors import InputError
from chancework.document.build import store_report
from chancework.exhibits import style
from chancework.facts.grades import Estimate, graded

STUDIES = {
    "tiny": "{kind: board, squares: 4, die: 2, finish: overshoot}",
    "words": "{kind: patterns, letters: [a, b], patterns: [aa, ba]}",
    "three": "{kind: truel, hit: {A: 1/3, B: 1/2, C: 1}}",
}
CHECKS = ("in floating point agrees", "a check on the other", "A closed form checks")


@pytest.mark.parametrize(
    ("answer", "digits", "text"),
    [
        (Fraction(1, 8), 2, "0.13"),
        (Fraction(-1, 2), 4, "\N{MINUS SIGN}0.5000"),
        (1234567, 2, "1,234,567"),
        (Fraction(99996, 10), 4, "10,000"),
        (10**20, 3, "1.00 \N{MULTIPLICATION SIGN} 10²⁰"),
        (Fraction(1, 3), 40, "0.333333333333333"),
        (0.25, 3, "≈0.250"),
        (arb("1.2345678 +/- 0.001"), 8, "1.224 to 1.236"),
        (arb("0.9985 +/- 0.0015"), 3, "≥ 0.996"),
        (math.inf, 4, "∞"),
        (Estimate(2.5, 2.4, 2.6, 100, 1), 9, "2.50 ± 0.10"),
    ],
)
def test_a_number_in_prose(answer, digits, text):
    assert style.in_prose(graded(answer), digits) == text


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(1, 3), "33.3%"),
        (Fraction(999998, 10**6), "99.9998%"),
        (Estimate(0.5, 0.48, 0.52, 100, 1), "50.0% ± 2%"),
    ],
)
def test_a_percentage(answer, text):
    assert style.percent(graded(answer), 3) == text


def test_an_exponent_is_set_apart():
    pieces = style.typeset(style.rounded("1/30000000", 2))
    assert pieces == ["3.3\xa0\N{MULTIPLICATION SIGN}\xa010", "\N{MINUS SIGN}8", ""]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return build(make_project(tmp_path_factory.mktemp("project"), **STUDIES), ()).parent


def paper(root, text, suffix="html"):
    (root / "report").mkdir(exist_ok=True)
    (root / "report" / "paper.typ").write_text(f'#import "/chancework.typ": *\n{text}\n')
    with contextlib.chdir(root):
        typeset_paper(root / f"paper.{suffix}")
    return (root / f"paper.{suffix}").read_text("utf-8", "replace")


def test_a_paper_may_compute_its_digits(root):
    calls = '#for n in range(1, 4) [#fact("tiny", "expected_turns", digits: 2 * n); ]\n'
    calls += '#context percent("tiny", "finish_on_turn/3", digits: counter(page).get().first() + 3)'
    calls += '\n#(int(fact("tiny", "fewest_turns")) + number("tiny", "expected_turns"))'
    assert "2.9 2.875 2.87500 62.50% 4.875" in " ".join(paper(root, calls).split())
    assert paper(root, calls, "pdf").startswith("%PDF")


@pytest.mark.parametrize(
    "call",
    [
        'fact("tiny", "expected_turns", digits: "4")',
        'fact("tiny", "expected_turns", digits: -1)',
        'percent("tiny", "shortest_game")',
    ],
)
def test_a_bad_call_is_refused_with_its_line(root, call):
    with pytest.raises(InputError, match="paper.typ, line 2: "):
        paper(root, f"#{call}")


def test_the_prose_claims_only_the_checks_that_were_made(root):
    def claimed(change):
        for name in STUDIES:
            path = root / "results" / name / "details.json"
            details = json.loads(path.read_bytes())
            change(details)
            path.write_text(json.dumps(details))
        with contextlib.chdir(root):
            store_report(root / "report.html")
        page = re.sub(r"\s+", " ", (root / "report.html").read_text("utf-8"))
        return [words in page for words in CHECKS]

    assert all(claimed(lambda details: None))
    assert not any(claimed(lambda details: details.update(differences={}, skipped_checks=["big"])))
