"""Run benchwiki under a fixed clock: `launch.py MOMENT ARGUMENT...`."""

import sys
from datetime import datetime

from editor.cli.main import main
from editor.store import clock

if __name__ == "__main__":
    clock.now = lambda: datetime.fromisoformat(sys.argv[1])
    main(sys.argv[2:])
