"""A project as the first release stored it, and a program of its public calls.

Nothing under format-1/ is ever regenerated. Its documents alone are left out, for their size.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from support import finished_files, run_pipeline

import chancework
from chancework.studies.results import Results

STORED = Path(__file__).parent / "format-1"


def differences(old, new, path=""):
    """Where the new JSON lacks or changes what the old had. It may hold more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, old[key], new.get(key)) for key in old]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = zip(range(len(old)), old, new, strict=True)
    else:
        return [] if old == new else [f"{path}: {old} became {new}"]
    return [found for key, a, b in pairs for found in differences(a, b, f"{path}/{key}")]


@pytest.mark.whole
def test_its_program_gets_the_same_answers():
    done = subprocess.run([sys.executable, "calls.py"], cwd=STORED, capture_output=True, check=True)
    wanted = json.loads((STORED / "calls.json").read_bytes())
    for group in wanted["audit"]["printed"]["groups"].values():
        group.pop("search", None)  # what is searched may grow
    assert differences(wanted, json.loads(done.stdout)) == []


@pytest.mark.parametrize("name", ["garden", "ruin"])
def test_its_results_open_and_every_stored_fact_is_still_given(name):
    results = Results(STORED / "results" / name)
    study = chancework.load(STORED / "config" / "studies" / f"{name}.yaml")
    assert {name: study.fact(name) for name in results.facts} == results.facts
    assert results.rules.model_dump(mode="json") == study.game.rules.model_dump(mode="json")
    assert results.chain().row(1) == study.game.chain.row(1)
    with np.load(STORED / "results" / name / "matrix.npz") as arrays:
        for key, array in study.game.chain.to_arrays().items():
            assert array.tolist() == arrays[key].tolist()


@pytest.mark.whole
def test_it_builds_again_and_loses_no_file_no_key_and_no_number(tmp_path):
    project = shutil.copytree(STORED, tmp_path / "project")
    run_pipeline(project)
    before, after = finished_files(STORED), finished_files(project)
    assert before.keys() <= after.keys()
    for name in before:
        if name.endswith("facts.json"):
            assert differences(json.loads(before[name]), json.loads(after[name])) == []
        elif name.endswith(".csv") and not name.startswith("audits"):
            assert after[name] == before[name], name
    paper = after["paper.html"].decode()
    assert "doubled 4" in paper and "6.984" in paper
