"""The tables that a study of any kind has."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any

from chancework.exhibits.exhibit import Cell, Stored, Table
from chancework.facts.declarations import spaced
from chancework.facts.grades import Fact
from chancework.kinds.kind import Game
from chancework.studies.gaps import gap_reasons, knows

_ONE_SETTING = re.compile(r"(\S+) (\S+|\[[^][]*\]|\{[^{}]*\})")
_PRINTED_REASONS = 3


def game_tables(
    kind: type[Game[Any]], headline: Iterable[str], stored: Stored[Any]
) -> Iterator[Table]:
    """The tables of one game: the headline, what the study asks for, and those of its kind."""
    asked = stored.show.facts
    yield headline_table([*headline, *asked], stored)
    if asked:
        yield shown_table(kind, asked, stored)
    yield from kind.all_tables(stored)


def headline_table(names: Iterable[str], stored: Stored[Any]) -> Table:
    rows: list[list[Cell]] = [
        [name, stored.label(name), stored[name]] for name in dict.fromkeys(names)
    ]
    columns = ["Fact", "Quantity", "Value"]
    return Table("headline", "The main results.", columns, rows, None, 8, True, unprinted=["Fact"])


def shown_table(kind: type[Game[Any]], names: Iterable[str], stored: Stored[Any]) -> Table:
    """The facts that the study lists under `show`, each with its meaning in the CSV file."""
    facts = {name: stored[name] for name in names}
    columns: dict[str, list[Cell]] = {
        "Fact": list(facts),
        "Quantity": list(map(stored.label, facts)),
        "Meaning": [_meaning(kind, name) for name in facts],
        "Value": [fact.reason or fact for fact in facts.values()],
        "Exact value": [_short_fraction(fact) for fact in facts.values()],
        "Formula": [(fact.formula or "").replace("**", "^") for fact in facts.values()],
    }
    columns = {heading: cells for heading, cells in columns.items() if set(cells) - {""}}
    rows, unprinted = list(zip(*columns.values(), strict=True)), ["Fact", "Meaning"]
    return Table(
        "shown", "Further results.", [*columns], rows, range(len(rows)), 8, False, unprinted
    )


def _meaning(kind: type[Game[Any]], name: str) -> str:
    """The fact's line in the manual, with its indices filled in."""
    if not knows(kind, name):  # it is meant for a member of the sweep
        return ""
    declared, indices = kind.parse_name(name)
    given = dict(zip(declared.pattern.split("/")[1:], map(str, indices), strict=True))
    meaning = declared.meaning.replace("`", "")
    return re.sub(r"\b[A-Z]+\b", lambda word: given.get(word[0], word[0]), meaning)


def _short_fraction(fact: Fact) -> str:
    return exact if fact.decimal and "/" in (exact := str(fact)) and len(exact) <= 21 else ""


def sweep_table(
    members: Mapping[str, Mapping[str, Fact]],
    compared: Collection[str],
    label: Callable[[str], str],
) -> Table:
    key, values = _settings(list(members))
    columns = ["Member", key, *map(label, compared)]
    rows: list[list[Cell]] = [
        [member, value, *map(facts.__getitem__, compared)]
        for value, (member, facts) in zip(values, members.items(), strict=True)
    ]
    caption, unprinted = "The variants side by side.", ["Member", "Reason for a gap"]
    if any(reasons := [gap_reasons(facts.values()) for facts in members.values()]):
        columns.append(unprinted[1])
        rows = [[*row, reason] for row, reason in zip(rows, reasons, strict=True)]
        caption += _gaps_note(fact for facts in members.values() for fact in facts.values())
    return Table("sweep", caption, columns, rows, range(min(len(rows), 250)), unprinted=unprinted)


def _settings(members: list[str]) -> tuple[str, list[str]]:
    """The heading and cells that tell members apart: a key and its values, if there is one key."""
    found = [one for one in map(_ONE_SETTING.fullmatch, members) if one]
    if len(found) == len(members) and len({one[1] for one in found} | {"member"}) == 2:
        return key_heading(found[0][1]), [one[2] for one in found]
    return "Variant", members


def key_heading(key: str) -> str:
    """A single letter is a symbol, and keeps its case."""
    return key[0].upper() + spaced(key)[1:] if key[1:] else key


def _gaps_note(facts: Iterable[Fact]) -> str:
    given = dict.fromkeys(fact.reason for fact in facts if fact.reason)
    reasons = [reason.removeprefix("left out: ").replace("`", "") for reason in given]
    more = "; the CSV file has further reasons" * (len(reasons) > _PRINTED_REASONS)
    return f" A dash marks a missing value: {'; '.join(reasons[:_PRINTED_REASONS])}{more}."
