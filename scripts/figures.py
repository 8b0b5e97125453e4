import sys
from pathlib import Path

from chancework.pipeline.exhibits import store_figures

store_figures(Path(sys.argv[1]), *map(int, sys.argv[2:]))
