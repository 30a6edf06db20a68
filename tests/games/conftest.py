import pytest


@pytest.fixture(autouse=True)
def _searches_count_only_their_work(monkeypatch):
    """On a busy machine a deadline would cut a search short, and change its answer."""
    monkeypatch.setattr("games.levels.monotonic", lambda: 1.0)
    monkeypatch.setattr("games.search.experts.monotonic", lambda: 1.0)
