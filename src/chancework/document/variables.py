"""The facts and rules of all studies as one file of metadata for Quarto and pandoc."""

import re
import warnings
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import yaml

from chancework.common.errors import listed
from chancework.common.files import atomically
from chancework.document.gather import LONGEST_VALUE
from chancework.document.quotable import Quotable, quotable
from chancework.exhibits import style
from chancework.studies.project import Project
from chancework.studies.results import Results
from chancework.studies.rule_values import in_words

_FORMS = ("fact", "percent", "decimal", "fraction", "rule")
# Both tools read metadata as Markdown. Inside a number no mark has a meaning there.
_MARK = re.compile(r"(?!(?<=\d)([.,/]\d|%))[!-/:-@\[-`{-~]")


def store_variables(target: Path) -> None:
    project = Project()
    found = (quotable(Results(project.results / name)) for name in project.studies)
    studies = {one.name: one for family in found for one in family}
    variables: dict[str, dict[str, dict[str, str]]] = {form: {} for form in _FORMS}
    for study, study_key in _keys(studies, "the studies").items():
        one = studies[study]
        keys = _keys(one.facts, f"the facts of {study}"), _keys(one.rules, f"the rules of {study}")
        for form, key, text in _texts(one, *keys):
            variables[form].setdefault(study_key, {})[key] = _markdown(text)
    with atomically(target) as draft, draft.open("w", encoding="utf-8") as file:
        # In quotes, or else a reader may take 1e3 or 0.50 for a number and write it anew.
        options = {"default_style": "'", "allow_unicode": True, "sort_keys": False, "width": 10**9}
        yaml.dump(variables, file, getattr(yaml, "CSafeDumper", yaml.SafeDumper), **options)  # type: ignore[call-overload]


def _texts(
    study: Quotable, fact_keys: dict[str, str], rule_keys: dict[str, str]
) -> Iterator[tuple[str, str, str]]:
    for name, key in fact_keys.items():
        fact = study.facts[name]
        if fact.decimal is None:
            yield "fact", key, "undefined" if fact.reason else in_words(fact.value)
            continue
        yield "fact", key, style.in_prose(fact, 4)
        yield "decimal", key, style.in_prose(fact, style.MOST_DIGITS)
        if not fact.decimal.endswith("j") and 0 <= float(fact) <= 1:
            yield "percent", key, style.percent(fact, 3)
        if isinstance(fact.value, Fraction) and len(exact := str(fact)) <= LONGEST_VALUE:
            yield "fraction", key, style.fraction(exact)
    yield from (("rule", key, in_words(study.rules[name])) for name, key in rule_keys.items())


def _keys(names: Iterable[str], what: str) -> dict[str, str]:
    """Each name as pandoc can write it. Two that would share a key must not pass for each other."""
    by_key: dict[str, list[str]] = {}
    for name in names:
        key = re.sub(r"[^\w-]|_$", "-", name)
        by_key.setdefault(key if key[:1].isalpha() else f"x{key}", []).append(name)
    for shared in [alike for alike in by_key.values() if len(alike) > 1][:1]:
        cause = f"among {what}, {listed(shared)} would be one variable, so none of them is"
        warnings.warn(cause, stacklevel=1)
    return {alike[0]: key for key, alike in by_key.items() if len(alike) == 1}


def _markdown(text: str) -> str:
    # Quarto acts on either end of a shortcode, even where that is escaped.
    text = re.sub(r"(?<=\{)(?=\{)|(?<=\})(?=\})", "\N{WORD JOINER}", " ".join(text.split()))
    pieces = re.split(f"([{style.RAISED_DIGITS}]+)", _MARK.sub(r"\\\g<0>", text))
    pieces[1::2] = [f"^{style.typeset(power)[1]}^" for power in pieces[1::2]]
    return "".join(pieces)
