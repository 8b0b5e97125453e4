"""What is redone after each kind of edit, on a project of three studies."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT, run_here

DOCUMENTS = {"report.pdf", "report.html"}
REPORT = {"changes.json", *DOCUMENTS}
BOARDS = {"base", "it's a variant", "other", "audits"}


def edit(project, name, old, new):
    """The edit leaves the file with an old date, as a restored backup has."""
    path = project / "config" / "studies" / name
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, (1e9, 1e9))


def planned(log):
    return set(re.findall(r"output: results/([^/,\n]+?)(?:/| \(|$)", log, re.MULTILINE))


def to_redo(project, *options):
    return planned(run_here(project, "--dry-run", *options).output)


def test_a_comment_redoes_nothing(project):
    with (project / "config" / "studies" / "base.yaml").open("a") as study:
        study.write("# a remark\n")
    assert to_redo(project) == set()


def test_an_edit_redoes_that_board_alone(project):
    edit(project, "it's a variant.yaml", "bounce", "overshoot")
    assert to_redo(project) == {"it's a variant", *REPORT}
    assert to_redo(project, "results/report.pdf") == {"it's a variant", *REPORT} - {"report.html"}


def test_a_changed_csv_redoes_its_board_and_those_that_extend_it(project):
    edit(project, "jumps.csv", "2,9", "2,8")
    assert to_redo(project) == {"base", "it's a variant", *REPORT}


def test_an_audit_is_redone_for_a_new_board_that_it_might_name(project):
    (project / "config/studies/new.yaml").write_text("extends: other.yaml\ndie: 3\n")
    assert to_redo(project) == {"new", "audits", *REPORT}


def test_neither_dates_nor_lost_records_hide_an_edit(project):
    shutil.rmtree(project / ".snakemake")
    assert to_redo(project) == set()
    for path in (project / "results/other").rglob("*"):
        os.utime(path, (4e9, 4e9))
    edit(project, "other.yaml", "die: 2", "die: 3")
    assert "matrix 1, solve 1." in run_here(project, "results/other/facts.json").stderr


@pytest.mark.parametrize("harm", [os.remove, lambda path: path.write_text("0")])
def test_a_result_that_was_changed_or_lost_is_redone(project, harm):
    harm(project / "results/base/tables/headline.csv")
    assert to_redo(project) == {"base", *DOCUMENTS}


@pytest.mark.whole
def test_changed_code_redoes_what_it_can_change(project, tmp_path):
    source = tmp_path / "source"
    for folder in ("src", "rules", "scripts", "report", "profiles"):
        shutil.copytree(ROOT / folder, source / folder)
    shutil.copy(ROOT / "Snakefile", source)

    def after_adding_to(*files):
        for file in files:
            with (source / file).open("a") as code:
                code.write("\n")
        command = [sys.executable, "-m", "chancework", "run", "--dry-run"]
        path = os.environ | {"PYTHONPATH": str(source / "src")}
        done = subprocess.run(command, cwd=project, env=path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return planned(done.stdout + done.stderr)

    other_kind = "src/chancework/kinds/contests/dice/facts.py"
    assert after_adding_to(other_kind, "src/chancework/cli/run.py", "report/main.typ") == DOCUMENTS
    assert after_adding_to("src/chancework/kinds/races/board/new.typ") == BOARDS | REPORT


def test_a_forced_rule_reaches_the_later_jobs(project):
    assert to_redo(project, "--forcerun", "solve") == (BOARDS - {"audits"}) | REPORT


def test_an_edit_that_was_only_looked_at_and_undone_redoes_nothing(project):
    edit(project, "other.yaml", "die: 2", "die: 3")
    assert "other" in to_redo(project)
    edit(project, "other.yaml", "die: 3", "die: 2")
    assert to_redo(project) == set()


def test_an_edit_that_was_looked_at_outlasts_a_copy_that_loses_the_dates(project):
    edit(project, "other.yaml", "die: 2", "die: 3")
    to_redo(project)
    shutil.rmtree(project / ".snakemake")
    for path in (project / "results/.digests").rglob("*"):
        os.utime(path, (1e9, 1e9))
    assert "other" in to_redo(project)


def test_the_summary_and_the_graph_show_what_is_due(project):
    edit(project, "it's a variant.yaml", "bounce", "overshoot")
    rows = [line.split("\t") for line in run_here(project, "--summary").stdout.splitlines()]
    due = {row[0].split("/")[1] for row in rows if row[-1] == "update pending"}
    assert due == {"it's a variant", *REPORT}
    jobs = re.findall(r'label = "(\w+).*style="rounded"', run_here(project, "--dag").stdout)
    assert " ".join(sorted(jobs)) == "changes documents figures matrix report report solve tables"
