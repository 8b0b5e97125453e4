import sys
from pathlib import Path

from chancework.document.latex import store_latex

store_latex(*map(Path, sys.argv[1:]))
