"""One wrong cell in a table, and a source that says only "about"."""

import json
from fractions import Fraction

import pytest
from support import build, make_project, plain_text, run

from chancework.audit.beside import as_printed
from chancework.facts.grades import graded

# A game that ends on each turn with probability 1/6.
WAIT = "{kind: board, title: A wait, squares: 1, die: 6, finish: exact}"
TABLE = {f"finish_on_turn/{n}": f"{(5 / 6) ** (n - 1) / 6:.5f}" for n in range(1, 9)}


def claims(cell):
    group = TABLE | {"finish_on_turn/3": cell}
    return json.dumps({"study": "../studies/wait.yaml", "claims": {"table": group}}, indent=1)


@pytest.mark.parametrize(
    ("cell", "verb", "remark"),
    [
        ("0.11579", "is", "a single digit is wrong"),
        ("0.11674", "is", "a single digit is wrong"),
        ("0.11547", "is", "two digits have changed places"),
        ("0.1574", "is", "a digit is missing"),
        ("0.111574", "is", "a digit too many"),
        ("0.13333", "looks like", "The other 7 figures hold."),
    ],
)
def test_a_lone_wrong_cell_is_named_in_words_with_its_right_value(tmp_path, cell, verb, remark):
    root = make_project(tmp_path, wait=WAIT)
    (path := root / "config/claims/book.yaml").write_text(claims(cell))
    said = (
        f"One figure under “table” {verb} a misprint: the probability of finishing on turn 3 "
        f"is printed as {cell}, and should be 0.11574."
    )
    done = run("audit", path)
    assert done.exit_code == 1 and said in done.stdout and remark in done.stdout
    assert "book.yaml, line 7" in done.stdout and "accident" not in done.stdout
    assert '"accident": "1"' not in run("audit", path, "--json").stdout
    if cell == "0.11579":
        page = plain_text((build(root, ("html",)) / "report.html").read_text("utf-8"))
        assert said in page and "finish_on_turn" not in page and "as corrected" not in page


def test_a_small_table_of_percentages_may_lose_a_sign(folder, audited):
    (folder / "board.yaml").write_text(WAIT)
    by_turn = {
        "finish_by_turn/1": "16.67%",
        "finish_by_turn/2": "30.56",
        "finish_by_turn/3": "42.13%",
    }
    first = audited(by_turn | dict(list(TABLE.items())[:3]))["explanations"][0]
    assert first["misprint"]["correct"] == "30.56%"


@pytest.mark.parametrize(
    ("printed", "right"),
    [
        ("0.119", "0.116"),
        (".119", ".116"),
        ("11.9%", "11.6%"),
        ("1.19e-1", "1.16e-1"),
        ("1.19 × 10^-1", "1.16 × 10^-1"),
        ("25/217", "25/216"),
        ("0,119", "0.115741"),
        ("0", "0.115741"),
    ],
)
def test_the_right_value_takes_the_printed_form(printed, right):
    assert as_printed(printed, graded(Fraction(25, 216))) == right


def test_a_figure_that_is_about_right_holds_within_the_stated_share(folder, audited):
    (folder / "board.yaml").write_text(WAIT)
    assert audited({"expected_turns": "6.0500"})["verdict"] == "fails"
    assert audited({"expected_turns": "6.0700", "within": "1%"})["verdict"] == "fails"
    assert audited({"expected_turns": "6.0500", "within": "1%"})["verdict"] == "holds"
    assert "holds within 1%" in run("audit", "claims.yaml").stdout
