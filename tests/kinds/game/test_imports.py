"""The modules and the data of a game are found by running it, and each is recorded."""

import os
import py_compile
import sys
from fractions import Fraction as F

import pytest

import chancework

RULES = """
import importlib, importlib.util, os, sys
from pathlib import Path
HERE, name = Path(__file__).parent, "od" + "ds"
{lines}
def start(play):
    return 0
def turn(n, play):
    return play.end("win" if play.chance(heads()) else "lose")
"""
READERS = {
    "data/odds.txt": [
        "heads = (HERE / 'data' / f'{name}.txt').read_text",
        "heads = lambda: open(os.path.join(HERE.resolve(), 'data', name + '.txt')).read()",
        "import numpy\nheads = lambda: str(numpy.loadtxt(HERE / 'data' / f'{name}.txt', str))",
        "heads = next((HERE / 'data').glob('*.txt')).read_text",
    ],
    "odds.py": ["from odds import heads", "heads = lambda: importlib.import_module(name).heads()"],
    "../../odds.py": ["from odds import heads"],
    "../../tools/odds.py": ["from tools.odds import heads"],
    "far/away/odds.py": [
        "sys.path.append(str(HERE / 'far' / 'away'))\nheads = lambda: __import__(name).heads()",
        "spec = importlib.util.spec_from_file_location(name, HERE / 'far/away' / f'{name}.py')\n"
        "spec.loader.exec_module(odds := importlib.util.module_from_spec(spec))\n"
        "heads = odds.heads",
    ],
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "config" / "studies").mkdir(parents=True)
    return tmp_path / "config" / "studies"


def solved(folder, lines):
    (folder / "rules.py").write_text(RULES.format(lines=lines))
    study = chancework.load(folder / "rules.py")
    return study.fact("outcome_chance/win").value, study.game.files_read()


@pytest.mark.parametrize(("name", "lines"), [(k, one) for k in READERS for one in READERS[k]])
def test_what_is_read_is_recorded_and_never_stale(folder, tmp_path, name, lines):
    (file := (folder / name).resolve()).parent.mkdir(parents=True, exist_ok=True)
    for chance in ("1/2", "1/3"):
        file.write_text(f"heads = lambda: '{chance}'" if file.suffix == ".py" else chance)
        os.utime(file, (1e9, 1e9))
        if file.suffix == ".py" and chance == "1/2":
            py_compile.compile(file)
        value, read = solved(folder, lines)
        assert value == F(chance)
        assert {one for one in read if one.is_file()} == {folder / "rules.py", file}
        assert all(one.is_relative_to(tmp_path) for one in read)
    assert "odds" not in sys.modules


def test_what_is_missed_or_listed_is_recorded_and_what_is_written_is_not(folder):
    lines = """
try:
    import house
except ImportError:
    (HERE / "log.txt").write_text(str((HERE / "house.csv").exists()))
os.listdir(HERE.parent)
heads = lambda: 1
"""
    read = set(solved(folder, lines)[1])
    assert {folder / "house.py", folder / "house.csv", folder.parent} <= read
    assert not {folder, folder / "log.txt"} & read


def test_a_file_that_fails_to_load_still_tells_what_it_sought(folder):
    (folder / "rules.py").write_text("import house")
    study = chancework.load(folder / "rules.py")
    with pytest.raises(chancework.InputError, match="house"):
        study.fact("states")
    assert folder / "house.py" in study.game.files_read()


def test_a_file_beside_the_rules_hides_a_package_but_not_the_standard_library(folder):
    (folder / "yaml.py").write_text("heads = lambda: '1/5'")
    (folder / "colorsys.py").write_text("raise SystemExit")
    assert solved(folder, "import colorsys\nfrom yaml import heads")[0] == F(1, 5)
    assert hasattr(sys.modules["yaml"], "CSafeLoader")
