"""`chancework diff`."""

import json
from pathlib import Path

import click

from chancework.audit.changes import VerdictChange, changes_to
from chancework.cli.solve import print_table
from chancework.exhibits.drawing import short
from chancework.exhibits.style import told_apart
from chancework.facts.grades import FORMAT, Fact
from chancework.reading.layers import STUDY_SUFFIXES
from chancework.studies.study import load

_LISTED_GROUPS = 12


@click.command()
@click.argument("study", type=click.Path(path_type=Path))
@click.argument("other")
@click.option("--all", "in_full", is_flag=True, help="List every changed fact and verdict.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def diff(study: Path, other: str, in_full: bool, as_json: bool) -> None:
    """Show what leads from OTHER, a study or a git revision, to STUDY, and what that changes."""
    new = load(study)
    is_file = Path(other).is_file() or Path(other).suffix.lower() in (*STUDY_SUFFIXES, ".py")
    old = Path(other) if is_file else other
    changes, facts, verdicts = changes_to(new, old, stored=in_full or as_json)
    if not as_json:
        click.secho(f"From {other} to {study}", bold=True)
        return _print(changes, facts, verdicts, in_full)
    pairs = {name: {"before": a.to_json(), "after": b.to_json()} for name, (a, b) in facts.items()}
    written = {"edits": changes, "facts": pairs, "verdicts": [one._asdict() for one in verdicts]}
    return click.echo(json.dumps({"format": FORMAT, **written}, indent=1))


def _print(
    changes: list[str],
    facts: dict[str, tuple[Fact, Fact]],
    verdicts: list[VerdictChange],
    in_full: bool,
) -> None:
    if not (changes or facts or verdicts):
        click.echo("The rules are the same.")
        return
    for change in changes or ["The code is the same, but reads other files."]:
        click.echo(f"  {change}")
    which = "Stored" if in_full else "Headline"
    click.secho(f"\n{which} facts that change: {len(facts):,}", bold=True)
    if facts:
        rows = [["", name, *_told_apart(*pair)] for name, pair in facts.items()]
        print_table([["", "fact", "before", "after"], *rows])
    click.secho(f"\nVerdicts that change: {len(verdicts):,}", bold=True)
    if verdicts and in_full:
        rows = [["", *one._replace(printed=short(one.printed, 24))] for one in verdicts]
        print_table([["", *VerdictChange._fields], *rows])
    elif verdicts:
        _print_by_group(verdicts)
    if not in_full:
        click.echo("\n--all lists every stored fact and every verdict that changes.")


def _print_by_group(verdicts: list[VerdictChange]) -> None:
    alike: dict[tuple[str, ...], list[str]] = {}
    for one in verdicts:
        alike.setdefault((one.claims, one.group, one.before, one.after), []).append(one.fact)
    rows = [
        ["", claims, short(group, 40), first + f" and {len(more):,} more" * bool(more), *change]
        for (claims, group, *change), (first, *more) in alike.items()
    ]
    print_table([["", "claims", "group", "fact", "before", "after"], *rows[:_LISTED_GROUPS]])
    if rest := sum(map(len, list(alike.values())[_LISTED_GROUPS:])):
        click.echo(f"  and {rest:,} more")


def _told_apart(before: Fact, after: Fact) -> list[str]:
    return [short(text, 70) for text in told_apart(before, after, 10)]
