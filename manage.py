#!/usr/bin/env python
"""The same commands as `fairtable`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(1, str(Path(__file__).resolve().parent / "platform"))
    from fairtable.cli import main

    main()
