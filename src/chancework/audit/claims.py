"""A claims file: printed figures in groups, each group about one study."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from chancework.audit import tables
from chancework.common.errors import InputError, Limit, Place, quoted
from chancework.facts.grades import Fact
from chancework.reading.fields import Chance, Keys, Name, Whole, checked, within
from chancework.reading.text import Text, keyword, place_of
from chancework.reading.yaml_tree import read_yaml, with_keywords
from chancework.studies.study import Study, load

CLAIMS = Limit(20_000, "printed figures in a claims file")


class ClaimsKeys(Keys):
    """The keys of a claims file."""

    study: Name | None = Field(None, description="The study, for groups that name none.")
    source: Name | None = Field(None, description="Where the figures were printed.")
    title: Name | None = Field(None, description="A short name for the source, in the report.")
    via: Name | None = Field(
        None, description="Where the figures were read, if that was not in the source itself."
    )
    claims: dict[str, Any] = Field(
        description="Named groups of `fact: printed`, each from one computation."
    )


class GroupKeys(Keys):
    """The keys of a group of claims, beside its facts."""

    study: Name | None = Field(None, description="The study that this group is about.")
    where: Name | None = Field(None, description="The page or table.")
    table: Name | None = Field(
        None,
        description="A file, or a block of text, with facts and printed values, or with a table "
        "as it was printed.",
    )
    columns: dict[Name, Name] | None = Field(
        None, description="The fact under each heading of the table, like `finish_by_turn/{Turn}`."
    )
    cells: Name | None = Field(
        None, description="The fact in each cell of a grid, with `{row}` and `{column}`."
    )
    in_words: bool = Field(
        False, description="The source states this in one sentence, which these facts test."
    )
    samples: Annotated[Whole, within(1)] | None = Field(
        None, description="The number of runs, if the figures were simulated."
    )
    within: Chance | None = Field(
        None,
        description="If the source says only “about”: your reading of that, as a share of the "
        "true value, such as `1%`.",
    )


@dataclass(frozen=True)
class Claim:
    fact: Text
    printed: Text


@dataclass(frozen=True)
class Group:
    name: str
    study: Study
    claims: tuple[Claim, ...]
    where: str | None
    samples: int | None
    in_words: bool = False
    within: float = 0

    def computed(self, claim: Claim) -> Fact:
        try:
            return self.study.game.fact(claim.fact)
        except InputError as error:
            raise error.at(claim.fact.place) from None


@dataclass(frozen=True)
class Claims:
    path: Path
    title: str
    source: str
    groups: tuple[Group, ...]
    via: str | None = None


def read_claims(path: Path) -> Claims:
    """The file with its studies loaded and its fact names checked. Nothing is computed."""
    typed = with_keywords(_tree(path))
    if "claims" not in typed and {"kind", "extends"} & typed.keys():
        raise InputError("this is a study; an audit takes a claims file", Place(path))
    keys = checked(ClaimsKeys, typed, Place(path))
    if not keys.claims:
        raise InputError("there are no groups under `claims`", place_of(typed, ["claims"]))
    studies: dict[str, Study] = {}
    groups = tuple(
        _group(name, entries, typed.get("study"), studies)
        for name, entries in typed["claims"].items()
    )
    CLAIMS.check(sum(len(group.claims) for group in groups), Place(path))
    return Claims(path, keys.title or path.stem, keys.source or path.stem, groups, keys.via)


def _tree(path: Path) -> dict[str, Any]:
    try:
        return read_yaml(path)
    except InputError as error:
        if "block scalar" in error.cause:
            error.cause += "; put an inequality in quotes, like '> 1/2'"
        raise


def _group(name: Text, entries: Any, default: Text | None, studies: dict[str, Study]) -> Group:
    if isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries):
        pairs = [pair for entry in entries for pair in entry.items()]
    elif isinstance(entries, dict):
        pairs = list(entries.items())
    else:
        cause = f"{quoted(name)} must be a group, with lines `fact: printed` indented below it"
        raise InputError(cause, name.place)
    own = with_keywords({k: v for k, v in pairs if keyword(k) in GroupKeys.model_fields})
    keys = checked(GroupKeys, own, name.place)
    if (named := own.get("study") or default) is None:
        raise InputError("the key 'study' is required, at the top or in the group", name.place)
    if named not in studies:
        try:
            studies[named] = load(named.as_path())
        except InputError as error:
            raise error.at(named.place) from None
    claims = [
        Claim(fact, printed)
        for fact, figures in pairs
        if keyword(fact) not in own
        for printed in _figures(fact, figures)
    ]
    claims += [Claim(*pair) for pair in _tabled(keys, own)]
    if not claims:
        raise InputError(f"the group {quoted(name)} has no figures", name.place)
    for claim in claims:
        try:
            studies[named].game.parse_name(claim.fact)
        except InputError as error:
            raise error.at(claim.fact.place) from None
    about = keys.where, keys.samples, keys.in_words, float(keys.within or 0)
    return Group(str(name), studies[named], tuple(claims), *about)


def _figures(fact: Text, typed: Any) -> list[Text]:
    figures = typed if isinstance(typed, list) and typed else [typed]
    if not all(isinstance(figure, Text) and figure.strip() for figure in figures):
        raise InputError(f"{quoted(fact)} needs a printed figure, or a list of them", fact.place)
    return figures


def _tabled(keys: GroupKeys, typed: dict[str, Any]) -> list[tables.Pair]:
    named = [key for key in ("columns", "cells") if getattr(keys, key)]
    if len(named) > bool(keys.table):
        cause = (
            "give either `columns` or `cells`" if keys.table else f"`{named[0]}` needs a `table`"
        )
        raise InputError(cause, place_of(typed, named[-1:]))
    if keys.columns:
        return tables.by_columns(typed["table"], typed["columns"])
    if keys.cells:
        return tables.by_cells(typed["table"], typed["cells"])
    return tables.listed(typed["table"]) if keys.table else []
