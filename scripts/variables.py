import sys
from pathlib import Path

from chancework.document.variables import store_variables

store_variables(*map(Path, sys.argv[1:]))
