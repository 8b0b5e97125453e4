"""What `chancework run` prints."""

import errno
import os
from pathlib import Path

import pytest
from support import make_project, run, run_here

from chancework.common.files import atomically, described

LINE = "kind: branching\noffspring: {0: 1/4, 2: 3/4}\n"


def test_warnings_failed_claims_and_documents_come_once(tmp_path):
    make_project(tmp_path, **{'one, "two"': LINE, "line": LINE})
    (tmp_path / "config/config.yaml").write_text("title: 双六\n", encoding="utf-8")
    claims = "study: ../studies/line.yaml\nclaims: {end: {extinction_chance: 1/2}}"
    (tmp_path / "config/claims/draft.yaml").write_text(claims)
    for first in ("Jobs run: ", "Nothing to be done."):
        done = run_here(tmp_path)
        jobs, warning, failed = done.stderr.splitlines()
        assert jobs.startswith(first)
        assert warning.startswith("warning: config.yaml: the fonts lack")
        assert failed == "claims fail in config/claims/draft.yaml: end"
        assert done.stdout.split() == ["results/report.pdf", "results/report.html"]
    assert "Building DAG" in run_here(tmp_path, "--verbose").stderr


def test_a_fault_has_no_exception_after_it_in_the_full_log(tmp_path):
    log = run_here(make_project(tmp_path, bad="kind: bored"), "--verbose", status=2).stderr
    assert log.count("unknown kind") == 1 and "Exception" not in log


@pytest.mark.parametrize(
    ("studies", "options", "message"),
    [
        ({}, [], "there are no studies here"),
        ({"line": LINE}, ["--nonsense"], "unrecognized arguments: --nonsense"),
        ({"line": LINE}, ["results/lime/model.json"], "config/studies/lime.yaml"),
    ],
)
def test_a_bad_call_is_refused_in_a_few_lines(tmp_path, studies, options, message):
    said = run_here(make_project(tmp_path, **studies), *options, status=2).output
    assert message in said and len(said.splitlines()) < 10 and "Traceback" not in said


def test_another_folder_is_built_and_summed_up(tmp_path):
    make_project(tmp_path / "far", line=LINE)
    claims = "study: ../studies/line.yaml\nclaims: {end: {extinction_chance: 1/2}}"
    (tmp_path / "far/config/claims/draft.yaml").write_text(claims)
    done = run_here(tmp_path, "--directory", "far")
    assert "claims fail in far/config/claims/draft.yaml: end" in done.stderr
    assert done.stdout.split() == ["far/results/report.pdf", "far/results/report.html"]


def test_init_copies_no_bytecode(tmp_path, monkeypatch):
    (tmp_path / "starter/__pycache__").mkdir(parents=True)
    for name in ("game.py", "__pycache__/game.pyc"):
        (tmp_path / "starter" / name).touch()
    monkeypatch.setattr("chancework.cli.init.PACKAGE", tmp_path)
    run("init", tmp_path / "new")
    assert [path.name for path in (tmp_path / "new").rglob("*.py*")] == ["game.py"]


def full_disk(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_full_disk_is_named_with_the_file_that_did_not_fit(tmp_path):
    with pytest.raises(OSError) as caught, atomically(tmp_path / "tables", folder=True):
        full_disk()
    assert described(caught.value) == f"{tmp_path / 'tables'}: No space left on device"


@pytest.mark.parametrize("command", [["init", "new"], ["run"]])
def test_a_command_on_a_full_disk_says_so(tmp_path, monkeypatch, command):
    monkeypatch.chdir(make_project(tmp_path, line=LINE))
    monkeypatch.setattr(Path, "write_text", full_disk)
    done = run(*command)
    assert done.exit_code == 2 and done.stderr.endswith(": No space left on device\n")
    assert done.stderr.count("\n") == 1
