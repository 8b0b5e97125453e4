"""The files that ship beside the code: the Snakefile, its scripts, the prose and the examples."""

from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# An editable install holds a frozen copy of the Snakefile, so the checkout comes first.
_CHECKOUT = PACKAGE.parents[1]
WORKFLOW = _CHECKOUT if PACKAGE.parent.name == "src" else PACKAGE / "workflow"
PROSE = WORKFLOW / "report"
SNAKEFILE = str(WORKFLOW / "Snakefile")
LIBRARIES = (
    "python-flint",
    "numpy",
    "scipy",
    "sympy",
    "pandas",
    "matplotlib",
    "typst",
    "pydantic",
    "pyyaml",
    "snakemake",
)


@cache
def versions() -> dict[str, str]:
    from importlib.metadata import version

    return {name: version(name) for name in ("chancework", *LIBRARIES)}
