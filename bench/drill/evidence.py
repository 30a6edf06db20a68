"""What the clients and the saboteur saw, to hold against the database afterwards."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Outage:
    """No web process could reach the database. In seconds since 1970."""

    began: float
    ended: float

    def within(self, since: float, until: float) -> float:
        return max(0, min(self.ended, until) - max(self.began, since))


@dataclass(frozen=True)
class Recovery:
    fault: str
    seconds: float  # from the service's return until the last client was up to date


@dataclass
class Evidence:
    began: float = 0  # in seconds since 1970
    patience: float = 1  # multiplies the checks' time limits
    # By table, then by version: the seat that moved, and its move.
    accepted: dict[str, dict[int, tuple[int, Any]]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    results: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    went_back: list[str] = field(default_factory=list)  # views older than one seen before
    outages: list[Outage] = field(default_factory=list)
    recoveries: list[Recovery] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)
    connections: int = 0
    clock_steps: list[float] = field(default_factory=list)  # when each was made
    tournaments: dict[str, tuple[int, int]] = field(default_factory=dict)  # entrants and rounds
    alerts: int = 0
    lost_alerts: list[str] = field(default_factory=list)
    children_left: list[str] = field(default_factory=list)
    tracebacks: list[str] = field(default_factory=list)
