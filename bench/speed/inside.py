"""Runs a module's `main` with Django set up on a benchmark's own site."""

import importlib
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def python_of(checkout: Path) -> str:
    return sys.executable if checkout == ROOT else str(checkout / ".venv/bin/python")


def run_inside(
    environment: dict[str, str], module: str, *arguments: object, checkout: Path = ROOT
) -> Any:
    """What the module's `main` returns."""
    command = [python_of(checkout), "-m", __name__, module, json.dumps(arguments)]
    return json.loads(subprocess.check_output(command, env=environment, cwd=checkout))


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "fairtable.settings"
    django.setup()
    main = importlib.import_module(f"bench.speed.{sys.argv[1]}").main
    json.dump(main(*json.loads(sys.argv[2])), sys.stdout)
