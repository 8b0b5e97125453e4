import os
import shutil
import subprocess
import sys
from functools import partial

import pytest
from support import COMMAND, ROOT, run

pytestmark = pytest.mark.whole


def call_apart(folder, *command):
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    subprocess.run(list(map(str, command)), cwd=folder, env=inherited, check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_builds_a_report(tmp_path, source):
    call = partial(call_apart, tmp_path)
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        call("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    call("uv", "venv", "--python", sys.executable, "environment")
    call("uv", "pip", "install", "--python", "environment", package)
    chancework = tmp_path / "environment" / "bin" / "chancework"
    call(chancework, "init", "demo")
    call_apart(tmp_path / "demo", chancework, "run")
    for document in ("report.pdf", "paper.pdf"):
        assert (tmp_path / "demo" / "results" / document).read_bytes().startswith(b"%PDF")


def test_a_referee_installs_from_an_archive_and_packs_the_same_again(tmp_path):
    run("init", author := tmp_path / "author")
    subprocess.run([*COMMAND, "archive", "a.zip"], cwd=author, check=True)
    shutil.unpack_archive(author / "a.zip", referee := tmp_path / "referee")
    call = partial(call_apart, referee)
    call("uv", "venv", "--python", sys.executable, ".venv")
    call("uv", "pip", "install", "--python", ".venv", "-r", "packed/requirements.txt")
    call(referee / ".venv/bin/chancework", "archive", "b.zip")
    call(referee / ".venv/bin/python", "packed/compare.py")
    assert (referee / "b.zip").read_bytes() == (author / "a.zip").read_bytes()
