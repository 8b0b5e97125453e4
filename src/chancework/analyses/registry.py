"""The analyses that every kind with a model gets, and the answer to a fact of any of them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from typing import Any

from chancework.analyses import ANALYSES
from chancework.analyses.analysis import Analysis
from chancework.analyses.best_play import BestPlay
from chancework.facts.declarations import ANY_PLAY, Declared, declared_in
from chancework.facts.grades import Undefined
from chancework.model.model import Model


@cache
def analyses() -> list[type[Analysis]]:
    homes = (home.rpartition(".") for home in ANALYSES)
    return [getattr(import_module(f"{__package__}.{module}"), name) for module, _, name in homes]


@cache
def model_facts() -> dict[str, Declared]:
    """By name. The `answer` of each takes a model and the indices."""
    return {
        one.name: replace(one, answer=partial(_answer, analysis, one))
        for analysis in analyses()
        for one in declared_in(analysis)
    }


def _answer(analysis: type[Analysis], declared: Declared, model: Model, *indices: Any) -> Any:
    if reason := model.meaningless.get(declared.canonical):
        return Undefined(reason)
    if model.choices and ANY_PLAY not in declared.traits:
        return BestPlay.of(model).answer(analysis, declared, indices)
    return declared.answer(analysis.of(model), *indices)


def played(model: Model) -> Model:
    """The model as a chain: under best play, if it has choices."""
    return BestPlay.of(model).played if model.choices else model


def reported(model: Model) -> Iterator[Analysis]:
    """The analyses that a build stores."""
    each = (one.of(model if one is BestPlay else played(model)) for one in analyses())
    return (one for one in each if one.is_reported)
