"""What `chancework run` prints."""

import errno
import os
from pathlib import Path

import pytest
import yaml
from support import ROOT, make_project, run, run_here

from chancework.common.files import atomically, described
from chancework.pipeline.launch import ALWAYS

LINE = "kind: branching\noffspring: {0: 1/4, 2: 3/4}\n"


def test_warnings_failed_claims_and_documents_come_once(tmp_path):
    make_project(tmp_path, **{'one, "two"': LINE, "line": LINE})
    (tmp_path / "config/config.yaml").write_text("title: 双六\n", encoding="utf-8")
    claims = "study: ../studies/line.yaml\nclaims: {end: {extinction_chance: 1/2}}"
    (tmp_path / "config/claims/draft.yaml").write_text(claims)
    for _ in range(2):
        done = run_here(tmp_path)
        warning, failed = done.stderr.splitlines()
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


def test_the_default_profile_and_the_command_give_the_same_options():
    profile = yaml.safe_load((ROOT / "profiles/default/config.yaml").read_text())
    flags = {f"--{key}" if value is True else f"--{key}={value}" for key, value in profile.items()}
    assert flags == set(ALWAYS)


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
    assert (done.exit_code, done.stderr) == (2, "error: No space left on device\n")
