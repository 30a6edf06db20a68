"""Makes the site a service of this machine. Its arguments are those of `fairtable install`."""

import sys
from pathlib import Path

from launch import ROOT, launch

if __name__ == "__main__":
    arguments = [str(ROOT / "manage.py"), "install", *sys.argv[1:]]
    launch(arguments, with_test_tools=False, folder=Path.cwd())  # --from may be a relative path
