"""A project that `init` made, under plain `snakemake`."""

import re
import shutil

import pytest
from support import finished_files, run, run_pipeline, snakemake

pytestmark = pytest.mark.whole
DOCUMENTS = [f"results/{name}.{to}" for name in ("report", "paper") for to in ("pdf", "html")]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """With the commented rule put to use."""
    run("init", root := tmp_path_factory.mktemp("starter"))
    text = (root / "Snakefile").read_text()
    (root / "Snakefile").write_text(re.sub(r'# (?=rule |    |"results)', "", text))
    with (root / "report/paper.typ").open("a") as paper:
        paper.write(re.search("#table.*", text)[0])
    return root, snakemake(root)


@pytest.fixture
def project(built, tmp_path):
    return shutil.copytree(built[0], tmp_path / "copy")


def test_it_prints_a_few_lines_and_gives_the_bytes_of_our_own_command(built, project):
    root, lines = built[0], built[1].splitlines()
    assert len(lines) < 10 and lines[-4:] == DOCUMENTS
    assert len((root / "results/first-turns.csv").read_text().splitlines()) == 9
    shutil.rmtree(project / "results")
    run_pipeline(project)
    assert finished_files(project) == finished_files(root)
    assert "good condition" in snakemake(project, "--lint")


def test_deleting_all_output_spares_the_users_files_alone(project):
    own = {"my-board/figures/photo.svg", "my-board/notes.txt", "audits/my-draft/tables/own.csv"}
    for name in own:
        (project / "results" / name).write_text("mine")
    with (project / "Snakefile").open("a") as snakefile:
        snakefile.write(
            "rule both:\n    input: rules.all.input, 'results/my-board/figures/photo.svg'"
        )
    snakemake(project, "both", "--delete-all-output")
    assert finished_files(project).keys() == own


def test_snakemakes_report_has_each_table_and_figure_with_its_caption(project):
    snakemake(project, "--report", "all.html")
    page = (project / "all.html").read_text()
    for words in ("board.svg", "finish.csv", "Audit of my-draft", "<p>The board"):
        assert words in page


def test_without_our_profile_a_fault_keeps_the_last_good_files(project):
    shutil.rmtree(project / "profiles")
    before, study = finished_files(project), project / "config/studies/my-board.yaml"
    study.write_text(study.read_text().replace("exact", "exakt"))
    for _ in range(2):
        assert "line 5: finish" in snakemake(project, "results/my-board/facts.json", status=1)
        assert finished_files(project) == before
