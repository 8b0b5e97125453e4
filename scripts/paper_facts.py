import sys
from pathlib import Path

from chancework.document.paper_facts import store_paper_facts

store_paper_facts(*map(Path, sys.argv[1:]))
