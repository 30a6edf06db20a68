"""Outages in turn-based games.

A restart must not write to every slow game. So the site keeps one total of all its downtime, and
each such game remembers how much of that total it has given back to its clocks.
"""

from msgspec.structs import replace

from fairtable.play.snapshot import Snapshot

_total = 0


def total() -> int:
    """As of this process's latest look at the heartbeat."""
    return _total


def note_total(stored: int) -> None:
    global _total
    _total = stored


def given_back(snapshot: Snapshot) -> Snapshot:
    """The same revision, with any downtime since its last change taken off the clocks."""
    timing = snapshot.timing
    lost = _total - timing.downtime_counted
    if lost <= 0 or not snapshot.pace.is_turn_based or not snapshot.is_playing:
        return snapshot
    if timing.paused_at is None:
        timing = replace(timing, skipped=timing.skipped + lost)
    return replace(snapshot, timing=replace(timing, downtime_counted=_total))
