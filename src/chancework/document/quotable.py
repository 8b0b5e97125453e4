"""All that is stored of a study and its sweep, for papers that cannot ask for more."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from chancework.common.errors import InputError, Limit
from chancework.facts.grades import Fact
from chancework.studies.results import Results, read_facts

MEMBER_VALUES = Limit(20_000, "a sweep's values for LaTeX and pandoc")


class Quotable(NamedTuple):
    name: str
    facts: dict[str, Fact]
    rules: dict[str, Any]


def quotable(results: Results) -> Iterator[Quotable]:
    """The study, and then as STUDY/MEMBER as many members as TeX has memory for."""
    study, count = results.model["study"], 0
    yield Quotable(study, results.facts, results.rule_values())
    for member, facts in results.details["sweep"].items():
        rules = {}
        with suppress(InputError):  # a member that was refused has only its gaps
            rules = results.rule_values(member)
        if (count := count + len(facts) + len(rules)) > MEMBER_VALUES.most:
            return
        yield Quotable(f"{study}/{member}", read_facts(facts), rules)
