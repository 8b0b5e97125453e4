"""`chancework audit`."""

import json
from pathlib import Path

import click

from chancework.audit.beside import computed_text, printed_text, verdict_text
from chancework.audit.claims import read_claims
from chancework.audit.findings import Finding, Searched, audit_json, verdicts_on_all
from chancework.audit.search import explain_all
from chancework.cli.solve import print_table
from chancework.document.explanations import misprint_sentences

_LISTED_CLAIMS, _LISTED_EXPLANATIONS = 12, 3
_COLOURS = {"holds": "green", "close": "yellow", "fails": "red"}


@click.command()
@click.argument("claims", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def audit(claims: Path, as_json: bool) -> None:
    """Check printed figures, and explain those that fail."""
    read = read_claims(claims)
    findings = verdicts_on_all(read.groups)
    explain_all(findings, claims)
    if as_json:
        click.echo(json.dumps(audit_json(read, findings), indent=1))
    else:
        click.secho(read.source + (f", by way of {read.via}" if read.via else ""), bold=True)
        for finding in findings:
            _print(finding)
    if any(finding.verdict == "fails" for finding in findings):
        raise click.exceptions.Exit(1)


def _print(finding: Finding) -> None:
    group, verdict = finding.group, finding.verdict
    about = ", ".join(filter(None, [group.study.title, group.where]))
    click.echo(f"\n{group.name} ({about}): {click.style(verdict, fg=_COLOURS[verdict])}")
    claims = finding.claims
    if len(claims) > _LISTED_CLAIMS:
        typical = (claim for claim in claims if claim.verdict == verdict)
        claims = sorted(typical, key=lambda claim: not claim.is_cut_off)[:_LISTED_CLAIMS]
    rows = [
        [
            "",
            one.claim.fact,
            printed_text(one, 39),
            computed_text(one, 39, 15),
            verdict_text(one, group.within),
        ]
        for one in claims
    ]
    heading = "read as" if group.in_words else "printed"
    print_table([["", "fact", heading, "computed", "verdict"], *rows])
    if more := len(finding.claims) - len(claims):
        click.echo(f"  and {more:,} more, which --json lists")
    for line in _misprint_lines(finding) or _search_lines(finding.search):
        click.echo(f"  {line}")


def _misprint_lines(finding: Finding) -> list[str]:
    if not any(one.misprint for one in finding.explanations):
        return []
    return [
        *misprint_sentences(finding.group.name, finding.to_json()),
        f"It stands in {finding.failing[0].claim.printed.place}.",
    ]


def _search_lines(search: Searched | None) -> list[str]:
    if search is None:
        return []
    lines = []
    for rank, one in enumerate(search.explanations):
        if rank < _LISTED_EXPLANATIONS or one.known or one.shown_by:
            known = f" Compare your study {one.known.name}." if one.known else ""
            weight = "Conclusive" if one.conclusive else "Possible"
            lines.append(f"{weight}: the figures fit if {one.sentence}.{known}")
    tried = f"{sum(search.searched.values()):,} candidates"
    if not search.searched:
        reasons = " and as ".join(dict.fromkeys(search.not_searched.values()))
        return [*lines, f"Nothing was searched, as {reasons or 'no variant could change these'}."]
    if not search.explanations:
        lines.append(f"Nothing fits, among {tried}.")
    elif (fits := search.fits + search.unconfirmed) > 1:
        lines.append(f"Among {tried}, at least {fits:,} as small as the first fit.")
    else:
        lines.append(f"Among {tried}, no other as small as the first was found to fit.")
        if (accident := search.explanations[0].accident) is not None:
            lines.append(f"The chance of a fit by accident is put at {accident:.2g}.")
    lines.append("Searched:")
    lines += [f"  {what}: {count:,}" for what, count in search.searched.items()]
    for why in dict.fromkeys(search.not_searched.values()):
        lines.append(f"Not searched in full, as {why}:")
        lines += [f"  {what}" for what, its in search.not_searched.items() if its == why]
    return lines
