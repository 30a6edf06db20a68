from types import SimpleNamespace

import pytest

from fairtable.play import actions


@pytest.fixture(autouse=True)
def _known_deal(monkeypatch):
    monkeypatch.setattr(actions, "secrets", SimpleNamespace(token_hex=lambda size: "41"))
