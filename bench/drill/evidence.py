"""What the clients and the saboteur saw, to hold against the database afterwards."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

EXTRA = "extra"  # begins the name of a member whose games are not played out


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


@dataclass(frozen=True)
class Nap:
    """A while in which the site slept, as the clock of a turn-based game saw it."""

    since: float
    until: float
    charged: float  # seconds
    fault: str = ""


@dataclass
class Evidence:
    began: float = 0  # in seconds since 1970
    patience: float = 1  # multiplies the checks' time limits
    # By table, then by version: the seat that moved, and its move.
    accepted: dict[str, dict[int, tuple[int, Any]]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    # In games with timed phases, by table and then by seat: the moves and drafts, in order.
    written: dict[str, dict[int, list[Any]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(list))
    )
    take_backs: dict[str, set[tuple[int, int]]] = field(default_factory=lambda: defaultdict(set))
    guests: dict[str, Any] = field(default_factory=dict)  # by table: their answer from elsewhere
    guests_lost: list[str] = field(default_factory=list)  # the refusal of each second try
    results: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))
    went_back: list[str] = field(default_factory=list)  # views older than one seen before
    outages: list[Outage] = field(default_factory=list)
    recoveries: list[Recovery] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)
    connections: int = 0
    clock_steps: list[float] = field(default_factory=list)  # when each was made
    tournaments: dict[str, tuple[int, int]] = field(default_factory=dict)  # entrants and rounds
    alerts: int = 0
    never_came: list[str] = field(default_factory=list)  # alerts, letters, posts and the like
    naps: list[Nap] = field(default_factory=list)
    kinds_of_job: list[str] = field(default_factory=list)  # all that the site has
    interrupted: Counter[str] = field(default_factory=Counter)  # kills, by the work that they hit
    not_reached: list[str] = field(default_factory=list)  # work that its errand did not bring about
    not_done_again: list[str] = field(default_factory=list)
    backup_key: str = ""
    backups: dict[str, bytes] = field(default_factory=dict)  # the bucket's files, as they came
    closed_at: float = float("inf")
    children_left: list[str] = field(default_factory=list)
    tracebacks: list[str] = field(default_factory=list)
