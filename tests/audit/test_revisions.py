"""`diff STUDY REVISION` reads each file of the old side as it was, or refuses."""

import subprocess
from pathlib import Path

import pytest
from support import run

from chancework import load
from chancework.audit.changes import changes_to

RULES = """\
import os
import sys
from pathlib import Path
{}

def start(play):
    return 0

def turn(state, play):
    return play.end(play.roll(int({})))
"""
READ = "open({}).read()"
SPELLINGS = {
    "beside the file": ("", "(Path(__file__).parent / '..' / 'data' / 'die.txt').read_text()"),
    "resolved": ("", "(Path(__file__).resolve().parents[1] / 'data/die.txt').read_text()"),
    "current folder": ("name = 'die'", READ.format("f'data/{name}.txt'")),
    "while loading": ("SIDES = open(os.path.join('data', 'die.txt')).read()", "SIDES"),
    "in full": ("", READ.format("'PROJECT/data/die.txt'")),
    "in full, by a link": ("DATA = Path('SHORTCUT/data')", "(DATA / 'die.txt').read_text()"),
    "linked file": ("", READ.format("'linked.txt'")),
    "linked folder": ("", READ.format("'linked/die.txt'")),
    "listed": ("", "sorted(Path('data').glob('*.txt'))[0].read_text()"),
    "module": ("sys.path.append('PROJECT/lib')\nimport die", "die.SIDES"),
    "late module": ("sys.path.append('lib')", "__import__('die').SIDES"),
}


def git(*arguments):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *who, *arguments], check=True, capture_output=True)


def commit():
    git("add", "--all")
    git("commit", "--message", "A step")


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    shortcut = Path.cwd().parents[1] / "shortcut"
    Path(name).write_text(
        text.replace("PROJECT", str(Path.cwd())).replace("SHORTCUT", str(shortcut))
    )


def set_die(sides):
    write("data/die.txt", str(sides))
    write("lib/die.py", f"SIDES = {sides}\n")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """In a subfolder of its repository, and also reached by a link from outside."""
    (folder := tmp_path / "a repository" / "project").mkdir(parents=True)
    (tmp_path / "shortcut").symlink_to(folder)
    monkeypatch.chdir(folder)
    git("init", "..")
    set_die(3)
    Path("linked.txt").symlink_to(folder / "data" / "die.txt")
    Path("linked").symlink_to("data")
    return folder


def compared(study, fact):
    changes = changes_to(load(study), "HEAD", stored=False)
    return changes.edits, list(map(str, changes.facts[fact]))


def refusal(study):
    done = run("diff", study, "HEAD")
    assert done.exit_code == 2
    return done.stderr


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_what_the_rules_read(spelling):
    write("studies/game.py", RULES.format(*SPELLINGS[spelling]))
    commit()
    assert "The rules are the same" in run("diff", "studies/game.py", "HEAD").stdout
    set_die(5)
    edits, values = compared("studies/game.py", "expected_outcome")
    assert values == ["2", "3"]
    assert edits and all("die" in edit or "linked" in edit for edit in edits)


@pytest.mark.parametrize("base", ["PROJECT/base", "SHORTCUT/base", "../by-link", "../base"])
@pytest.mark.parametrize("study", ["studies/own.yaml", "studies/alias.yaml"])
def test_what_a_study_names(base, study):
    write("base/board.yaml", "kind: board\nsquares: 9\ndie: 2\nfinish: exact\njumps: jumps.csv")
    write("base/jumps.csv", "from,to\n2,8\n")
    Path("by-link").symlink_to("base")
    write("studies/own.yaml", f"extends: {base}/board.yaml")
    Path("studies/alias.yaml").symlink_to("own.yaml")
    commit()
    write("base/jumps.csv", "from,to\n2,6\n")
    assert compared(study, "fewest_turns")[1] == ["2", "3"]


def test_a_link_is_followed_as_it_was():
    write("game.py", RULES.format(*SPELLINGS["linked folder"]))
    write("other/die.txt", "7")
    commit()
    Path("linked").unlink()
    Path("linked").symlink_to("other")
    assert compared("game.py", "expected_outcome")[1] == ["2", "4"]


@pytest.mark.parametrize(
    "sides", [READ.format("'new.txt'"), "open('new.txt').read() if Path('new.txt').exists() else 2"]
)
def test_a_file_that_the_revision_lacks_is_named(sides):
    write("game.py", RULES.format("", sides))
    write(".gitignore", "new.txt")
    write("new.txt", "4")
    commit()
    assert "HEAD lacks project/new.txt" in refusal("game.py")


def test_a_study_or_table_that_the_revision_lacks_is_named():
    write("board.yaml", "kind: board\nsquares: 9\ndie: 2\nfinish: exact\njumps: jumps.csv")
    commit()
    write("jumps.csv", "from,to\n2,8\n")
    write("new.yaml", "extends: board.yaml")
    assert "HEAD:project/jumps.csv" in refusal("board.yaml")
    assert "new.yaml is not in the revision HEAD" in refusal("new.yaml")


def test_a_computed_full_path_is_refused_once_its_file_has_changed(project, monkeypatch):
    monkeypatch.setenv("DIE", str(project / "data" / "die.txt"))
    write("game.py", RULES.format("", READ.format("os.environ['DIE']")))
    commit()
    assert "The rules are the same" in run("diff", "game.py", "HEAD").stdout
    set_die(5)
    assert "project/data/die.txt has changed" in refusal("game.py")


def test_a_file_outside_the_repository_is_pointed_out(tmp_path):
    (tmp_path / "die.txt").write_text("4")
    write("game.py", RULES.format("", READ.format(repr(str(tmp_path / "die.txt")))))
    commit()
    assert "outside the repository" in run("diff", "game.py", "HEAD").stderr
