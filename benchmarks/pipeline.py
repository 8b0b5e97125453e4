"""Builds that are clean, follow an edit or have nothing to do.

Given another checkout, it times that one too, on its own studies and with the same libraries.
Install any that only the other needs.
"""

import argparse
import compileall
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from measure import CHANCEWORK, ROOT, Measured, measure

CLASSIC = "chutes-and-ladders"
Row = tuple[str, Measured]


class Project:
    """A folder, built by the code of one checkout."""

    def __init__(self, checkout: Path, root: Path) -> None:
        self.checkout, self.root = checkout, root
        self.variables = {"PYTHONPATH": str(checkout / "src")}

    def chancework(self, *arguments: object) -> Measured:
        return measure([*CHANCEWORK, *arguments], self.root, variables=self.variables)

    def build(self) -> Measured:
        return self.chancework("run", "--cores", 4)

    def snakemake(self) -> Measured:
        command = [sys.executable, "-m", "snakemake", "-s", self.checkout / "Snakefile", "-c", 4]
        return measure(command, self.root, variables=self.variables)

    def edit(self, study: str, old: str, new: str) -> None:
        path = self.root / "config" / "studies" / f"{study}.yaml"
        text = path.read_text()
        assert old in text
        path.write_text(text.replace(old, new))


def starter(project: Project) -> Iterator[Row]:
    project.chancework("init", ".")
    yield "Starter project, clean", project.build()
    yield "Starter project, nothing to do", project.build()
    project.edit("my-board", "17: 4", "17: 6")
    yield "Starter project, its board edited", project.build()
    yield "Starter project, its board edited under `--watch`", watched(project)


def watched(project: Project) -> Measured:
    """The median of five edits, from the save to the line that says the build is over."""
    command = [*CHANCEWORK, "run", "--cores", "4", "--watch"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    variables, seconds = os.environ | project.variables, []
    with subprocess.Popen(command, cwd=project.root, env=variables, **pipes) as watch:
        builds = (line for line in watch.stderr if line.startswith("Watching"))
        next(builds)
        for old, new in zip((6, 4, 6, 4, 6), (4, 6, 4, 6, 4), strict=True):
            time.sleep(1)
            began = time.perf_counter()
            project.edit("my-board", f"17: {old}", f"17: {new}")
            next(builds)
            seconds.append(time.perf_counter() - began)
        watch.send_signal(signal.SIGINT)
    return Measured(sorted(seconds)[2], 0, 0, "")


def shipped(project: Project) -> Iterator[Row]:
    """By the README's command."""
    shutil.copytree(project.checkout / "config", project.root / "config")
    yield "Shipped project, clean", project.snakemake()
    yield "Shipped project, nothing to do", project.snakemake()
    builds = []
    for old, new in pairwise((19, 18, 17, 15, 13, 12)):
        project.edit(CLASSIC, f"62: {old}", f"62: {new}")
        builds.append(project.snakemake())
    yield (
        "Shipped project, one chute of the classic board edited, median of five",
        sorted(builds)[2],
    )


def sweep(project: Project) -> Iterator[Row]:
    boards = project.root / "config" / "studies" / "boards"
    boards.mkdir(parents=True)
    shutil.copy(project.checkout / "config" / "studies" / f"{CLASSIC}.yaml", boards.parents[1])
    (boards.parent / "sweep.yaml").write_text("sweep: {extends: boards}\n")
    chooser = random.Random(1)
    for number in range(200):
        change = f"die: {chooser.randint(4, 12)}\nchutes: {{87: {chooser.randint(22, 27)}}}\n"
        (boards / f"{number:03}.yaml").write_text(f"extends: ../../{CLASSIC}.yaml\n{change}")
    yield "A sweep of 200 boards, clean", project.build()


def solve(project: Project) -> Iterator[Row]:
    study = project.checkout / "config" / "studies" / f"{CLASSIC}.yaml"
    runs = [project.chancework("solve", study, "expected_turns") for _ in range(5)]
    yield "`solve`, the classic expected length, best of five", min(runs)


TASKS = {task.__name__: task for task in (solve, starter, shipped, sweep)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("beside", nargs="?", type=Path, help="another checkout")
    parser.add_argument("--only", nargs="+", choices=TASKS, default=list(TASKS))
    options = parser.parse_args()
    checkouts = [ROOT, options.beside.resolve()] if options.beside else [ROOT]
    columns = ["Seconds", "CPU seconds", "Peak MB"]
    columns += ["Seconds beside", "Share of that"] if options.beside else []
    print(f"| Task | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for checkout in checkouts:
        compileall.compile_dir(checkout / "src", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            projects = [Project(one, Path(tempfile.mkdtemp(dir=folder))) for one in checkouts]
            for (task, now), *others in zip(*map(TASKS[name], projects), strict=True):
                cells = [f"{now.seconds:.1f}"]
                cells += (
                    [f"{now.cpu_seconds:.1f}", f"{now.megabytes:.0f}"]
                    if now.megabytes
                    else ["", ""]
                )
                for _, other in others:
                    cells += [f"{other.seconds:.1f}", f"{now.seconds / other.seconds:.0%}"]
                print(f"| {task} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
