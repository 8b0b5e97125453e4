"""The audit rule."""

from pathlib import Path

from chancework.audit import exhibits
from chancework.audit.claims import read_claims
from chancework.audit.established import established_variants
from chancework.audit.findings import audit_json, verdicts_on_all
from chancework.audit.lineage import departure
from chancework.audit.neighbours import warn_unless_frozen
from chancework.audit.search import explain_all
from chancework.common.files import atomically, write_json
from chancework.studies.exhibit_files import write_figures, write_tables


def store_audit(path: Path, folder: Path) -> None:
    """Write audit.json, tables/ and figures/ into the folder."""
    claims = read_claims(path)
    findings = verdicts_on_all(claims.groups)
    explain_all(findings, path)
    established = established_variants(findings)
    written = audit_json(claims, findings) | {"variants": [one.to_json() for one in established]}
    written["departure"] = departure(claims.groups)
    studies = dict.fromkeys(group.study for group in claims.groups)
    written["games"] = {one.name: {"kind": one.kind} | one.game.rules.meaning() for one in studies}
    for study in studies:
        warn_unless_frozen(study)
    with atomically(folder, folder=True) as draft:
        write_json(draft / "audit.json", written)
        write_tables(exhibits.tables(findings), draft / "tables")
        write_figures(exhibits.figures(established), draft / "figures")
