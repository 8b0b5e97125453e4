"""A project with a Snakefile of its own."""

import shutil

import pytest
from support import run_here

HEAD = "import chancework\ninclude: chancework.SNAKEFILE\n"
MODULE = """import chancework
module ours:
    snakefile: chancework.SNAKEFILE
use rule * from ours
"""
COPY = """
rule {name}:
    input: {source!r}
    output: {target!r}
    run: Path(output[0]).write_bytes(Path(input[0]).read_bytes())
"""
CHANCES = {"1/3": "{0: 1/4, 2: 3/4}", "1/4": "{0: 1/5, 2: 4/5}", "1/2": "{0: 1/3, 2: 2/3}"}


def save(project, chance):
    text = f"kind: branching\noffspring: {CHANCES[chance]}\n"
    (project / "config/studies/line.yaml").write_text(text)


def copying(project, source, target="copy", head=HEAD):
    rule = COPY.format(name="copy", source=f"results/{source}", target=target)
    (project / "Snakefile").write_text(head + rule)


@pytest.mark.parametrize(
    ("source", "head"),
    [
        ("line/facts.json", HEAD),
        ("line/tables/headline.csv", HEAD),
        ("line/tables/headline.csv", MODULE),
        ("line/latex/tables/headline.tex", HEAD),
    ],
)
def test_a_rule_on_one_result_is_always_current(small, source, head):
    shutil.rmtree(small / "results")
    copying(small, source, head=head)
    copies = set()
    for chance in CHANCES:
        save(small, chance)
        if chance == "1/2":  # the result is made in a build that leaves the rule out
            run_here(small, "results/line/tables/manifest.json", "latex")
        run_here(small, "copy")
        assert (small / "copy").read_bytes() == (small / "results" / source).read_bytes()
        copies.add((small / "copy").read_bytes())
    assert len(copies) == len(CHANCES)
    assert "Nothing to be done" in run_here(small, "copy").stderr


def test_a_rule_may_take_a_figure_and_write_beside_ours(project):
    copying(project, "{study}/figures/board.svg", "results/{study}/figures/mine.svg")
    mine, study = project / "results/other/figures/mine.svg", project / "config/studies/other.yaml"
    for squares in ("squares: 6", "squares: 7"):
        study.write_text(f"kind: board\n{squares}\ndie: 2\nfinish: overshoot\n")
        run_here(project, "results/other/figures/mine.svg")
        assert mine.read_bytes() == mine.with_name("board.svg").read_bytes()


def test_a_rule_whose_pattern_fits_our_files_does_not_hide_them(small):
    copying(small, "line/tables/headline.csv")
    with (small / "Snakefile").open("a") as snakefile:
        snakefile.write(COPY.format(name="any", source="{name}.tsv", target="{name}.csv"))
    save(small, "1/4")
    run_here(small, "copy")
    assert ",1/4," in (small / "copy").read_text()


def test_a_rule_never_reads_the_last_good_file_of_a_faulty_study(small):
    copying(small, "line/tables/headline.csv")
    (small / "config/studies/line.yaml").write_text("kind: bored")
    for _ in range(2):
        assert "unknown kind" in run_here(small, status=2).stderr
        assert not (small / "copy").exists()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("line/tables/headlin.csv", "gives no results/line/tables/headlin.csv; did you mean head"),
        ("line/tables", "results/line/tables is a folder"),
        ("lime/tables/headline.csv", "a study that gives results/lime/tables/headline.csv"),
    ],
)
def test_an_input_that_no_job_keeps_current_is_refused(small, source, message):
    copying(small, source)
    assert message in run_here(small, status=2).stderr


def test_a_snakefile_with_no_rule_of_its_own_is_told_what_it_lacks(small):
    (small / "Snakefile").write_text(HEAD)
    assert "rules.documents.input" in run_here(small).stderr


def test_a_rule_that_fails_is_shown_and_not_taken_as_finished(small):
    rule = "rule half:\n    output: 'half'\n    run: Path('half').touch(); 1 / 0\n"
    (small / "Snakefile").write_text(HEAD + rule)
    for _ in range(2):
        assert "Error in rule half" in run_here(small, status=2).stderr
        assert not (small / "half").exists()


@pytest.mark.parametrize(
    ("target", "name"), [("results/own.csv", "/results/own.csv"), ("report/own.csv", "own.csv")]
)
def test_the_paper_can_use_what_a_rule_makes(small, target, name):
    copying(small, "line/tables/headline.csv", target)
    (small / "report").mkdir()
    (small / "report/paper.typ").write_text(f'#read("{name}") // not "/results/other.csv"')
    for chance in ("1/4", "1/2"):
        save(small, chance)
        run_here(small, "results/paper.html")
        assert f",{chance}," in (small / "results/paper.html").read_text()
    assert "Nothing to be done" in run_here(small, "results/paper.html").stderr
