"""Compare a rebuild with the packed results: `python packed/compare.py`, after `chancework run`.

It needs nothing but Python. The exit status is 1 if a fact or verdict differs or is missing, or if
a file is not as it was packed.
"""

import hashlib
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from pathlib import Path
from typing import Any

FLOATING_POINT = Decimal("1e-9")  # the relative difference that two machines may show
WITH_FACTS = re.compile(r"results/(paper_facts|[^/]+/(facts|details)|audits/[^/]+/audit)\.json")


def answers(file: Path) -> dict[str, Any]:
    """The facts and verdicts of a file, by name."""
    content = json.loads(file.read_bytes())
    if file.name == "audit.json":
        return {
            f"{name}, claim {number}": {"value": claim["verdict"]}
            for name, group in content["groups"].items()
            for number, claim in enumerate(group["claims"], 1)
        }
    if file.name == "details.json":
        members = content["sweep"].items()
        return {f"{key}/{name}": fact for key, facts in members for name, fact in facts.items()}
    if file.name == "paper_facts.json":
        return {name: one for name, one in content.items() if name.startswith('["fact"')}
    return content["facts"]


def agree(packed: dict[str, Any], rebuilt: dict[str, Any]) -> bool:
    """Whether two facts that are not exact lie within their stated bounds of each other."""
    if packed.get("grade") != rebuilt.get("grade") or "value" in packed or "value" in rebuilt:
        return False
    with localcontext(Context(80, Emin=MIN_EMIN, Emax=MAX_EMAX)):
        ours, theirs = _parts(packed), _parts(rebuilt)
        bound = _bound(packed) + _bound(rebuilt)
        return all(abs(one - other) <= bound for one, other in zip(ours, theirs, strict=True))


def _parts(fact: dict[str, Any]) -> list[Decimal]:
    parts = re.split(r"(?<=\d)(?=[-+])", fact["decimal"].rstrip("j"))
    return [Decimal(part) for part in [*parts, "0"][:2]]


def _bound(fact: dict[str, Any]) -> Decimal:
    if "ci95" in fact:
        return (Decimal(fact["ci95"][1]) - Decimal(fact["ci95"][0])) / 2
    if "radius" in fact:
        return Decimal(fact["radius"])
    return max(abs(part) for part in _parts(fact)) * FLOATING_POINT / 2


def _shown(fact: dict[str, Any] | None) -> str:
    return "nothing" if fact is None else str(fact.get("decimal") or fact.get("value"))[:60]


def _hash(file: Path) -> str | None:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None


def faults(root: Path, manifest: dict[str, Any], counts: Counter[str]) -> Iterator[str]:
    altered = [name for name, sha in manifest["sha256"].items() if _hash(root / name) != sha]
    yield from (f"{name} is not as it was packed" for name in altered)
    for name in filter(WITH_FACTS.fullmatch, manifest["results"]):
        try:
            packed, rebuilt = answers(root / "packed" / name), answers(root / name)
        except (OSError, ValueError, KeyError):
            yield f"{name} is missing or unreadable; build with `chancework run`"
            continue
        for key in packed | rebuilt:
            before, now = packed.get(key), rebuilt.get(key)
            if before == now or before and now and agree(before, now):
                counts["same" if before == now else "near"] += 1
            else:
                yield f"{name}: {key}: packed {_shown(before)}, rebuilt {_shown(now)}"


def main(root: Path) -> int:
    manifest = json.loads((root / "packed" / "manifest.json").read_bytes())
    counts, results = Counter[str](), manifest["results"]
    found = list(faults(root, manifest, counts))
    others = [name for name in results if _hash(root / name) != _hash(root / "packed" / name)]
    for name in [name for name in others if (root / name).exists()][:20]:
        print(f"note: {name} has other bytes")
    for fault in found:
        print(f"DIFFERS: {fault}")
    print(f"{len(results) - len(others):,} of {len(results):,} result files have the same bytes.")
    print(
        f"{counts['same']:,} facts and verdicts are identical, "
        f"and {counts['near']:,} agree within their bounds."
    )
    print(f"Differences: {len(found):,}." if found else "The rebuild agrees.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(__file__).absolute().parents[1]))
