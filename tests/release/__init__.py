"""The two promises of CONTRIBUTING.md, checked against what the release itself made.

`fixture/` is written by `make_fixture.py`, and changes only when there is a new release.
"""

import json
from datetime import UTC, datetime
from pathlib import Path

RELEASE = "3c9d82b"
FIXTURE = Path(__file__).parent / "fixture"
# The release's clock is set to this moment, so that its games never grow old.
STOPPED_AT = datetime(2026, 1, 15, 20, tzinfo=UTC)


def recorded(name):
    return json.loads((FIXTURE / f"{name}.json").read_text(encoding="utf-8"))
