import yaml
from support import run_here


def test_once_asked_for_the_variables_are_kept_current(small):
    file, studies = small / "results" / "variables.yml", small / "config" / "studies"

    def chances():
        found = yaml.safe_load(file.read_bytes())["fraction"]
        return {study: facts["extinction_chance"] for study, facts in found.items()}

    assert not file.exists()
    (studies / "other.yaml").write_text("kind: branching\noffspring: {0: 1/5, 2: 4/5}\n")
    run_here(small, "variables")
    assert chances() == {"line": "1/3", "other": "1/4"}
    (studies / "line.yaml").write_text("kind: branching\noffspring: {0: 1/3, 2: 2/3}\n")
    run_here(small)
    assert chances() == {"line": "1/2", "other": "1/4"}
    (studies / "other.yaml").unlink()
    run_here(small)
    assert chances() == {"line": "1/2"}
