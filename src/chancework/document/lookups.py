"""What a paper calls beyond the staged results: any fact or rule, of a member too, a table."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from chancework.common.errors import InputError, Limit, nearest, quoted
from chancework.common.precision import precision
from chancework.document.gather import for_prose
from chancework.exhibits.exhibit import Table
from chancework.facts.grades import graded
from chancework.kinds.kind import Game
from chancework.reading.text import keyword
from chancework.studies.exhibit_files import printed, study_tables, variants_table
from chancework.studies.project import Project
from chancework.studies.results import Results
from chancework.studies.rule_values import as_json, in_words

LOOKUPS = Limit(1_000, "facts that a paper calls and no study lists under `show`")

STAND_INS = {
    "fact": for_prose(graded(1).to_json()),
    "rule": {"text": "", "value": 1},
    "table": printed(Table("", "", [""], [])),
    "figure": None,
}
"""In place of what cannot be found, so that the build goes on to the next unknown name."""


class Lookups:
    """Each form of `STAND_INS` is a method. `studies` are as `gather` staged them."""

    def __init__(self, project: Project, studies: dict[str, dict[str, Any]]) -> None:
        self._studies = studies
        self._results = cache(lambda study: Results(project.results / study))
        self._game = cache(self._new_game)

    @precision()
    def fact(self, study: str, name: str) -> dict[str, Any]:
        """A member of a sweep is written STUDY/MEMBER."""
        game = self._game(study)
        try:
            return for_prose(game.fact(name).to_json())
        except InputError as error:
            raise InputError(f"{study}: {error.cause}") from None

    def rule(self, study: str, name: str) -> dict[str, Any]:
        results, member = self._member(study)
        head, *rest = re.split(r"[/.]", name, maxsplit=1)  # a sweep writes `parameters.p`
        spelt = "/".join([keyword(head), *rest])
        rules = results.rule_values(member, spelt)
        name = next((one for one in (name, f"parameters/{name}", spelt) if one in rules), name)
        _check_known(name, rules, f"{study} has no rule")
        return {"text": in_words(rules[name]), "value": as_json(rules[name])}

    def table(self, study: str, name: str, digits: int) -> dict[str, Any]:
        staged = self._staged(study, "table", name)
        if name == "variants":
            family = [study, *staged["variants"]]
            table = variants_table([self._results(one) for one in family])
        else:
            table = next(one for one in study_tables(self._results(study)) if one.name == name)
        return printed(replace(table, digits=digits, fractions=False))

    def figure(self, study: str, name: str) -> None:
        """Every figure is staged, so this only finds the words for an unknown one."""
        self._staged(study, "figure", name)

    def _new_game(self, written: str) -> Game[Any]:
        results, member = self._member(written)
        return results.member(member) if member else results.game()

    def _member(self, written: str) -> tuple[Results, str]:
        study, slash, member = written.partition("/")
        _check_known(study, self._studies, "there is no study")
        results = self._results(study)
        if slash:
            _check_known(member, results.model["sweep"], f"the sweep of {study} has no member")
        return results, member

    def _staged(self, study: str, sort: str, name: str) -> dict[str, Any]:
        if study.partition("/")[0] in self._studies and "/" in study:
            advice = "make it a study of its own with `extends`"
            raise InputError(f"a member of a sweep has facts, but no {sort}s; {advice}")
        _check_known(study, self._studies, "there is no study")
        _check_known(name, self._studies[study][f"{sort}s"], f"{study} has no {sort}")
        return self._studies[study]


def _check_known(name: str, known: dict[str, Any], lack: str) -> None:
    if name not in known:
        hint = nearest(name, known) if known else "it has none"
        raise InputError(f"{lack} {quoted(name)}; {hint}")
