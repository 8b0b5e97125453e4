import sys
from pathlib import Path

from chancework.pipeline.changes import store_changes

store_changes(Path(sys.argv[1]))
