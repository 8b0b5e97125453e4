import sys
from pathlib import Path

from chancework.document.latex.findings import store_findings

store_findings(*map(Path, sys.argv[1:]))
