import pytest
from support import finished_files, make_project, run_pipeline

pytestmark = pytest.mark.whole
LINE = "kind: branching\noffspring: {0: 1/4, 2: 3/4}\n"
SUBMIT = """#!/bin/sh
echo "$1 $2" >> submitted
sh "$3" >> jobs.log 2>&1 &
echo $!
"""


def project(root):
    make_project(root, **{"it's one": LINE, "plain": LINE, 'two, "three"': LINE})
    claims = "study: ../studies/it's one.yaml\nclaims: {end: {extinction_chance: 1/3}}"
    for name in ("Smith, 1990", "Jones"):
        (root / "config" / "claims" / f"{name}.yaml").write_text(claims)
    return root


def test_a_cluster_and_cold_processes_build_the_same_bytes(tmp_path):
    run_pipeline(local := project(tmp_path / "local"))
    root = project(tmp_path / "cluster")
    (root / "submit").write_text(SUBMIT)
    (root / "submit").chmod(0o755)
    command = "./submit {threads} {resources.mem_mb}"
    options = ["--profile", "cluster", "--cluster-generic-submit-cmd", command]
    options += ["--seconds-between-status-checks", "1"]
    run_pipeline(root, *options)
    assert finished_files(root) == finished_files(local)
    # The eight jobs of two studies go as one group, beside an audit, the changes and two documents.
    # Those of a name with a comma stay here.
    asked = sorted((root / "submitted").read_text().splitlines())
    assert asked == ["1 1000", "1 2000", "1 2000", "1 2000", "2 4000"]

    (root / "config/studies/it's one.yaml").write_text(LINE + "show: {facts: [nothing]}")
    (said,) = run_pipeline(root, "results/it's one/facts.json", *options, status=2).splitlines()
    assert "it's one.yaml, line 3: unknown fact" in said
    assert finished_files(root) == finished_files(local)
