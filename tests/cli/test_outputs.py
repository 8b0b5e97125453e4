"""No command replaces one of its inputs, or another file unasked."""

from pathlib import Path

import pytest
from support import run

JUMPS = "from,to\n2,9\n"
BOARD = "kind: board\nsquares: 12\ndie: 3\nfinish: exact\n"
RULES = """
def start(play):
    return 0

def turn(state, play):
    return play.end(play.roll(len(open("j" + ".csv").read())))
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "j.csv": JUMPS,
        "plain.yaml": BOARD,
        "j.yaml": BOARD + "jumps: j.csv",
        "heir.yaml": "extends: j.yaml\njumps: null",
        "swept.yaml": BOARD + "sweep: {jumps: [j.csv]}",
        "game.py": RULES,
    }
    for name, text in files.items():
        Path(name).write_text(text)


@pytest.mark.parametrize(
    "study", ["j.yaml", "heir.yaml", "swept.yaml", "game.py", "plain.yaml --set jumps=j.csv"]
)
@pytest.mark.parametrize("name", ["j.csv", "soft.csv", "hard.csv", "here/j.csv"])
def test_export_spares_an_input_under_any_name_even_by_force(study, name):
    Path("soft.csv").symlink_to("j.csv")
    Path("hard.csv").hardlink_to("j.csv")
    Path("here").symlink_to(".")
    done = run("export", *study.split(), name, "--force")
    assert done.exit_code == 2 and f"{name} is an input" in done.stderr
    assert Path(name).read_text() == JUMPS and not list(Path().glob(".draft*"))


def test_export_replaces_other_content_only_by_force():
    assert run("export", "plain.yaml", "out.csv").exit_code == 0
    first = Path("out.csv").read_text()
    assert run("export", "plain.yaml", "out.csv").exit_code == 0
    done = run("export", "j.yaml", "out.csv")
    assert done.exit_code == 2 and "--force" in done.stderr
    assert Path("out.csv").read_text() == first
    assert run("export", "j.yaml", "out.csv", "--force").exit_code == 0
    assert Path("out.csv").read_text() != first


@pytest.mark.parametrize(
    "command",
    ["print j.yaml out.pdf", "draw --names names.txt --prizes a,b -o out.pdf"],
    ids=["print", "draw"],
)
def test_a_pdf_replaces_neither_a_dangling_link_nor_an_input(command):
    Path("names.txt").write_text("Ada\nBo\n")
    Path("out.pdf").symlink_to("absent")
    assert "--force" in run(*command.split()).stderr
    Path("out.pdf").unlink()
    Path("out.pdf").symlink_to("j.csv" if "print" in command else "names.txt")
    assert "is an input" in run(*command.split(), "--force").stderr
    assert Path("out.pdf").is_symlink()
