"""The report and the user's own paper, compiled by Typst from a folder staged for it.

Typst cannot call Python, so it works in passes. One that lacks the text of some numbers ends with
a list of requests (see report/entry.typ), and the next finds their answers in answers.json. One
that lacks a value of the paper stops there with a lookup, which the next finds in lookups.json.
"""

import json
import re
import shutil
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import typst

from chancework.common.errors import InputError, Place
from chancework.common.files import atomically, files_under, is_scratch
from chancework.common.resources import PROSE
from chancework.document.diagnostics import Diagnostic, errors_in, missing_glyphs, warnings_in
from chancework.document.gather import Staged, gather, stage_json
from chancework.document.inputs import named_files
from chancework.document.lookups import LOOKUPS, STAND_INS, Lookups
from chancework.exhibits import fonts, style
from chancework.facts.grades import Fact
from chancework.studies.project import Project

_REQUEST = re.compile(r"^request (\[.*\])$", re.MULTILINE)
_LOOKUP = "look up "
_OWN = "own"  # the staged copy of the project's report/
_HELPERS = ("numbers.typ", "exhibits.typ", "lib.typ")  # a fault found there lies with the caller
_MOST_PASSES = 8


def _warn(message: str) -> str:
    warnings.warn(message, stacklevel=1)
    return ""


_ANSWERS: dict[str, Callable[..., str]] = {
    "number": lambda fact, digits: style.in_prose(Fact.from_json(fact), int(digits)),
    "percent": lambda fact, digits: style.percent(Fact.from_json(fact), int(digits)),
    "places": lambda fact, places: style.to_places(Fact.from_json(fact), int(places)),
    "size": lambda decimal, *rounding: style.rounded(decimal.lstrip("-"), *rounding),
    "rounded": style.rounded,
    "grouped": style.grouped,
    "fraction": style.fraction,
    "plain": style.plain,
    "warning": _warn,
}


def store_report(target: Path) -> None:
    """A chapter whose precondition is false is left out with a warning. Any error is raised."""
    with tempfile.TemporaryDirectory() as folder:
        _Report(Path(folder).resolve(), target).store()


def store_paper(target: Path) -> None:
    """One error names all the calls that cannot be answered."""
    with tempfile.TemporaryDirectory() as folder:
        _Paper(Path(folder).resolve(), target).store()


class _Document:
    def __init__(self, stage: Path, source: str, target: Path) -> None:
        self.project, self.stage, self.source, self.target = Project(), stage, source, target
        self.format: Literal["pdf", "html"] = "pdf" if target.suffix == ".pdf" else "html"
        self.staged = _stage(self.project, stage)
        self.compiler = typst.Compiler(
            stage / "entry.typ",
            sys_inputs={"source": source, "format": self.format},
            root=stage,
            font_paths=[stage / "fonts", stage / _OWN],
            ignore_system_fonts=True,
        )

    def place(self, diagnostic: Diagnostic) -> Place:
        raise NotImplementedError

    def warn_of_boxes(self) -> None:
        raise NotImplementedError

    def resolve(self, errors: list[Diagnostic]) -> None:
        """Raise, unless another pass will get past these errors."""
        raise NotImplementedError

    def store(self) -> None:
        content, remarks = self.compiled()
        for remark in warnings_in(remarks, self.stage):
            _warn(f"{self.place(remark)}: {remark.message}")
        if self.format == "pdf":
            self.warn_of_boxes()
        with atomically(self.target) as draft:
            draft.write_bytes(content)

    def compiled(self) -> tuple[Any, list[typst.TypstWarning]]:
        answers: dict[str, list[str]] = {}
        passes = 0
        while passes < _MOST_PASSES:
            stage_json(self.stage / "answers.json", answers)
            try:
                return self.compiler.compile_with_warnings(format=self.format)
            except typst.TypstError as error:
                if not (requests := _REQUEST.findall(error.message)):
                    self.resolve(errors_in(error, self.stage))
            passes += bool(requests)
            for request in dict.fromkeys(requests):
                form, *arguments = json.loads(request)
                answers[request] = style.typeset(_ANSWERS[form](*arguments))
        raise InputError(f"{self.target}: the numbers to print keep changing with the layout")


class _Report(_Document):
    def __init__(self, stage: Path, target: Path) -> None:
        super().__init__(stage, "main.typ", target)

    def place(self, diagnostic: Diagnostic) -> Place:
        places = (Place(PROSE / f, line) for f, line in diagnostic.trail if f not in _HELPERS)
        return next(places, Place(PROSE / "main.typ"))

    def warn_of_boxes(self) -> None:
        """Users' text reaches the report as data, so the warning names its study."""
        settings, studies, audits = self.staged
        fonts.warn_of_missing_glyphs({"config.yaml": settings} | studies | audits)

    def resolve(self, errors: list[Diagnostic]) -> None:
        cause, place = errors[0].message, self.place(errors[0])
        chapters = [(file, line) for file, line in errors[0].trail if file.startswith("chapters/")]
        for file, line in chapters[:1]:
            if Place(PROSE / file, line) != place:
                cause += f" (called from {file}, line {line})"
        raise InputError(cause, place) from None


class _Paper(_Document):
    def __init__(self, stage: Path, target: Path) -> None:
        paper = Project().paper
        copies = {f: stage / _OWN / f.relative_to(paper.parent) for f in files_under(paper.parent)}
        # Only the results that are inputs of the rule, so that none can be stale.
        copies |= {f: stage / f for f in named_files(paper) if f.parts[0] == "results"}
        for file in filter(Path.is_file, copies):
            copies[file].parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copies[file])
        super().__init__(stage, f"{_OWN}/{paper.name}", target)
        self._lookups = Lookups(self.project, self.staged.studies)
        self._found: dict[str, object] = {}
        self._faults: list[InputError] = []
        stage_json(stage / "lookups.json", self._found)

    def place(self, diagnostic: Diagnostic) -> Place:
        places = (
            Place(self.project.paper.parent / file.removeprefix(f"{_OWN}/"), line)
            for file, line in diagnostic.trail
            if file.startswith(f"{_OWN}/")
        )
        return next(places, Place(self.project.paper, 0))

    def warn_of_boxes(self) -> None:
        lacking: dict[Place, str] = {}
        for glyph in missing_glyphs(self.compiler, self.source, self.stage):
            lacking[self.place(glyph)] = lacking.get(self.place(glyph), "") + glyph.message
        advice = f"the PDF shows a box until {self.project.paper.parent}/ holds a font that has it"
        for place, text in lacking.items():
            _warn(f"{place}: {fonts.lack_of(text)}; {advice}")

    def resolve(self, errors: list[Diagnostic]) -> None:
        asked = {one.message.removeprefix(_LOOKUP): one for one in errors if _is_lookup(one)}
        if not asked.keys() - self._found.keys():
            self._raise_faults()  # a stand-in may be the cause of this error
            raise InputError(errors[0].message, self.place(errors[0])) from None
        for request, diagnostic in asked.items():
            LOOKUPS.check(len(self._found) + 1, self.place(diagnostic))
            form, *arguments = json.loads(request)
            try:
                self._found[request] = getattr(self._lookups, form)(*arguments)
            except InputError as error:
                self._faults.append(InputError(error.cause, self.place(diagnostic)))
                self._found[request] = STAND_INS[form]
        stage_json(self.stage / "lookups.json", self._found)

    def compiled(self) -> tuple[Any, list[typst.TypstWarning]]:
        made = super().compiled()
        self._raise_faults()
        return made

    def _raise_faults(self) -> None:
        if len(self._faults) > 1:
            in_order = sorted(self._faults, key=lambda fault: fault.place or ())
            lines = "".join(f"\n  {fault}" for fault in in_order)
            raise InputError(f"{len(self._faults)} calls of the paper fail:{lines}") from None
        for fault in self._faults:
            raise fault from None


def _is_lookup(error: Diagnostic) -> bool:
    return error.message.startswith(_LOOKUP) and error.trail[0][0] == "chancework.typ"


def _stage(project: Project, stage: Path) -> Staged:
    shutil.copytree(
        PROSE, stage, dirs_exist_ok=True, ignore=lambda _, names: [*filter(is_scratch, names)]
    )
    (stage / "fonts").mkdir()
    for font in fonts.fallback_fonts():
        (stage / "fonts" / font.name).symlink_to(font)
    # Typst cannot list a folder.
    contents = {
        part: sorted(path.name for path in (stage / part).glob("[!.]*"))
        for part in ("chapters", "kinds", "references")
    }
    stage_json(stage / "contents.json", contents)
    return gather(project, stage)
