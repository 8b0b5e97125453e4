"""The facts and tables that a paper calls and no study has stored, solved before it is typeset."""

import json
from pathlib import Path

import typst

from chancework.common.errors import InputError, Place
from chancework.common.files import write_json
from chancework.document.build import Paper, Stage, staging
from chancework.document.diagnostics import errors_in
from chancework.document.gather import stage_json
from chancework.document.lookups import LOOKUPS, STAND_INS, Lookups

_STOPPED_FOR = "look up "  # as report/chancework.typ says it


def store_paper_facts(target: Path) -> None:
    """One error names all the calls that cannot be answered."""
    with staging(own_paper=True) as stage:
        solver = _Solver(stage)
        for suffix in ("pdf", "html"):
            paper = Paper(stage, suffix)
            while solver.learns_from(paper):
                stage_json(stage.folder / "lookups.json", solver.found)
        solver.raise_faults()
    write_json(target, solver.found)


class _Solver:
    """A pass lists the calls. It stops at a `number`, as the paper may compute with that.

    The list has no lines, so after a fault the passes stop at every call, which gives its line.
    """

    def __init__(self, stage: Stage) -> None:
        self._lookups = Lookups(stage.project, stage.data.studies)
        self._mode = "listing"
        self._faults: list[InputError] = []
        self.found: dict[str, object] = {}

    def learns_from(self, paper: Paper) -> bool:
        """Whether the pass asked for anything new."""
        asked: dict[str, Place | None]
        try:
            asked = {one: None for one in paper.requests(self._mode) if _form(one) in STAND_INS}
        except typst.TypstError as error:
            errors = errors_in(error, paper.stage.folder)
            stops = (one for one in errors if one.message.startswith(_STOPPED_FOR))
            asked = {one.message.removeprefix(_STOPPED_FOR): paper.place(one) for one in stops}
            if not asked.keys() - self.found.keys():
                if self._mode == "listing":  # the paper may compute with a fact that is still due
                    self._mode = "stopping"
                    return True
                self.raise_faults()  # a stand-in may be the cause of this error
                raise paper.fault(errors[0]) from None
        for request, place in asked.items():
            self._solve(request, place)
        return bool(asked)

    def _solve(self, request: str, place: Place | None) -> None:
        form, *arguments = json.loads(request)
        try:
            LOOKUPS.check(len(self.found) + 1, place)
            self.found[request] = getattr(self._lookups, form)(*arguments)
        except InputError as error:
            if place is None:
                self._mode = "stopping"
            elif len(self.found) >= LOOKUPS.most:
                raise
            else:
                self._faults.append(InputError(error.cause, place))
                self.found[request] = STAND_INS[form]

    def raise_faults(self) -> None:
        if len(self._faults) > 1:
            in_order = sorted(self._faults, key=lambda fault: fault.place or ())
            lines = "".join(f"\n  {fault}" for fault in in_order)
            raise InputError(f"{len(self._faults)} calls of the paper fail:{lines}") from None
        for fault in self._faults:
            raise fault from None


def _form(request: str) -> str:
    return json.loads(request)[0]
