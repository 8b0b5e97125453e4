from textwrap import dedent

import pytest


@pytest.fixture
def game(study):
    """Loads a game from its code and its further keys. `start` gives 0 unless the code has one."""

    def load(code, keys="", files=None):
        code = dedent(code).lstrip("\n")
        code += "" if "def start" in code else "\ndef start(play):\n    return 0\n"
        return study(f"kind: game\nfile: rules.py\n{keys}", {"rules.py": code, **(files or {})})

    return load
