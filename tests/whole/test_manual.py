"""Every example of the README and the manual, run as it is printed.

A page is read from top to bottom, in a new project, and a fenced block is run by its language.
A file that a block names is the nearest block above in that file's language, or else the file of
that name in config/ or in manual/ beside this test.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typst
import yaml
from support import ROOT, run, run_pipeline

pytestmark = pytest.mark.whole

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
FILE_NAME = re.compile(r"[\w./-]+\.(?:yaml|py|csv|txt|tex)\b")
SUFFIXES = {"yaml": ".yaml", "python": ".py", "csv": ".csv"}
# Commands that install, or need the checkout, are those of .ci/run and of the benchmarks.
INSTALLS = re.compile(r"^(uv (?!run chancework)|pip )", re.M)
STOCK = {
    path.name: path
    for folder in (ROOT / "config", Path(__file__).parent / "manual")
    for path in sorted(folder.rglob("*.*"))
}
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if BLOCK.search(page.read_text("utf-8"))
]


def squeezed(text):
    return " ".join(text.split())


class Reader:
    """Someone who follows a page. Each `try_LANGUAGE` takes one block."""

    def __init__(self, folder):
        assert run("init", folder).exit_code == 0
        self.folder = folder
        self.above = {}  # the last block for each suffix
        self.printed = None  # by the block just above, if it was a shell script

    def follow(self, language, block):
        attempt = getattr(self, f"try_{language}", None)
        assert attempt, f"no rule runs a block in the language {language!r}:\n{block}"
        self.printed = attempt(block)
        if language in SUFFIXES:
            self.above[SUFFIXES[language]] = block

    def provide(self, text, folder, above):
        for name in FILE_NAME.findall(text):
            path = folder / name
            if path.exists() or not path.parent.is_dir():
                continue
            if path.suffix in above and "/" not in name:
                path.write_text(above[path.suffix], "utf-8")
            elif path.name in STOCK:
                shutil.copy(STOCK[path.name], path)
                self.provide(path.read_text("utf-8"), path.parent, {})

    def shell(self, script):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        command = ["bash", "-ec", script.replace("uv run ", "") + "\npwd"]
        environment = os.environ | {"PATH": path}
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
        *printed, folder = done.stdout.splitlines()
        self.folder = Path(folder)
        return squeezed("\n".join(printed) + "\n" + done.stderr)

    def try_sh(self, script):
        if INSTALLS.search(script):
            return None
        if "<<" not in script:  # a script with a here-document writes its own files
            self.provide(script, self.folder, self.above)
        return self.shell(script)

    def try_console(self, session):
        """Commands after `$`, each with some of what it prints. Gaps are marked by `...`."""
        for step in re.split(r"^\$ ", session, flags=re.M)[1:] or session.splitlines():
            command, _, shown = step.replace("\\\n", " ").partition("\n")
            printed = self.try_sh(command)
            for part in shown.split("..."):
                assert squeezed(part) in printed

    def try_text(self, excerpt):
        """After a shell script it is some of the output. Elsewhere it is an illustration."""
        assert self.printed is None or squeezed(excerpt) in self.printed

    def try_yaml(self, text):
        keys = yaml.safe_load(text)
        if "claims" in keys:
            study = "" if "study" in keys else "study: ../studies/chutes-and-ladders.yaml\n"
            source = "" if "source" in keys else "source: The manual\n"
            self.command("audit", "claims", study + source + text, statuses=(0, 1))
        elif {"kind", "extends", "sweep"} & set(keys):
            self.command("solve", "studies", text, statuses=(0,))
        else:
            (self.folder / "config" / "config.yaml").write_text(text, "utf-8")
            run_pipeline(self.folder, "--dry-run")

    def command(self, name, folder, text, statuses):
        path = self.folder / "config" / folder / "example.yaml"
        path.parent.mkdir(exist_ok=True)
        self.provide(text, path.parent, {k: v for k, v in self.above.items() if k != ".yaml"})
        path.write_text(text, "utf-8")
        done = run(name, path)
        path.unlink()
        assert done.exit_code in statuses, f"{text}\n{done.output}"

    def try_python(self, program):
        self.provide(program, self.folder, self.above)
        (self.folder / "example.py").write_text(program, "utf-8")
        self.shell("python example.py")

    def try_json(self, text):
        json.loads(text)

    def try_csv(self, text):
        """A table is tried by the study or the command that names it."""

    def try_typst(self, source):
        """A paper is built. A chapter's definitions, which need its studies, are only compiled."""
        if not source.startswith("#import"):
            typst.compile(source.encode())
            return
        (self.folder / "report" / "paper.typ").write_text(source, "utf-8")
        run_pipeline(self.folder, "results/paper.pdf")

    def try_snakemake(self, source):
        (self.folder / "Snakefile").write_text(source, "utf-8")
        run_pipeline(self.folder)

    def try_latex(self, source):
        (self.folder / "example.tex").write_text(source, "utf-8")
        self.shell("chancework run latex && pdflatex -halt-on-error example.tex </dev/null")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_reader_can_follow_the_page(page, tmp_path):
    reader = Reader(tmp_path / "project")
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        reader.follow(language, block)
