from support import make_project

from chancework.pipeline.jobs import Job
from chancework.pipeline.sources import SourceReader

BOARD = "kind: board\nsquares: 30\ndie: 6\nfinish: exact\njumps: {9: 20}\n"


def test_an_audit_rests_only_on_what_it_reads(tmp_path):
    studies = make_project(tmp_path, own=BOARD) / "config" / "studies"
    path = tmp_path / "config" / "claims" / "note.yaml"
    path.write_text("study: ../studies/own.yaml\nclaims: {a: {expected_turns: 3}}")
    job = Job("audit", "note", path)
    digests = [SourceReader().of(job).digest]
    for name, text, matters in [
        ("small", BOARD.replace("30", "29"), False),
        ("broken", "kind: [", False),
        ("twin", "extends: own.yaml\ndie: 4", True),
        ("twin", "extends: own.yaml\ndie: 4  # a comment", False),
        ("own", BOARD.replace("exact", "bounce"), True),
    ]:
        (studies / f"{name}.yaml").write_text(text)
        digests.append(SourceReader().of(job).digest)
        assert (digests[-1] != digests[-2]) == matters
