"""A project that version 1.0.0 stored in format 1. Nothing under format-1/ is ever regenerated.

Its JSON files are kept without white space. Its tables, figures and documents are left out.
"""

import json
import shutil
from pathlib import Path

import pytest
from support import run, run_pipeline

import chancework
from chancework.pipeline.exhibits import store_figures, store_tables
from chancework.studies.results import Results

STORED = Path(__file__).parent / "format-1"
STUDIES = ["garden", "ruin", "pig"]


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(STORED, tmp_path / "project")


def stored_facts(root, name):
    return json.loads((root / "results" / name / "facts.json").read_bytes())["facts"]


def promised(fact):
    """The grade and the value. An estimate may move with the random streams, within its margin."""
    if fact["grade"] == "simulated":
        low, high = map(float, fact["ci95"])
        return "simulated", pytest.approx(float(fact["decimal"]), abs=2 * (high - low))
    return fact["grade"], fact.get("value", fact.get("decimal"))


def given(fact):
    if fact["grade"] == "simulated":
        return "simulated", float(fact["decimal"])
    return fact["grade"], fact.get("value", fact.get("decimal"))


def verdicts(audit):
    return {name: group["verdict"] for name, group in audit["groups"].items()}


@pytest.mark.parametrize("name", STUDIES)
def test_its_studies_give_the_stored_facts(project, name):
    study = chancework.load(project / "config" / "studies" / f"{name}.yaml")
    stored = stored_facts(STORED, name)
    assert {key: given(study.fact(key).to_json()) for key in stored} == {
        key: promised(fact) for key, fact in stored.items()
    }


def test_its_claims_get_the_stored_verdicts(project):
    stored = json.loads((STORED / "results" / "audits" / "draft" / "audit.json").read_bytes())
    done = run("audit", project / "config" / "claims" / "draft.yaml", "--json")
    assert verdicts(json.loads(done.stdout)) == verdicts(stored)
    assert done.exit_code == 1


@pytest.mark.parametrize("name", STUDIES)
def test_its_results_open_and_make_tables_and_figures(project, name):
    folder = project / "results" / name
    results = Results(folder)
    opened = {key: fact.to_json() for key, fact in results.facts.items()}
    assert opened == stored_facts(STORED, name)
    chain = results.chain()
    assert len(chain) > 2
    assert all(sum(chain.row(i).values()) == 1 for i in range(len(chain)))
    store_tables(folder)
    store_figures(folder)
    assert (folder / "tables" / "headline.csv").read_text("utf-8").count("\n") > 1
    assert list((folder / "figures").glob("*.svg"))


@pytest.mark.whole
def test_a_build_over_it_keeps_every_fact_and_sets_its_paper(project):
    run_pipeline(project)
    for name in STUDIES:
        before, after = stored_facts(STORED, name), stored_facts(project, name)
        assert {key: given(after[key]) for key in before} == {
            key: promised(fact) for key, fact in before.items()
        }
    paper = (project / "results" / "paper.html").read_text("utf-8")
    assert "doubled 4" in paper and "37.50%" in paper and "2.222" in paper
