from types import SimpleNamespace

import pytest

from fairtable.play import actions
from tests.table.playing import SEED


@pytest.fixture(autouse=True)
def _known_deal(monkeypatch):
    monkeypatch.setattr(actions, "secrets", SimpleNamespace(token_hex=lambda size: SEED))
