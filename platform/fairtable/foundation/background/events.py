"""Recording what happened, for the layers above. `wiring/event_handlers.py` says who reacts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

from django.db import transaction

from fairtable.foundation.background import jobs
from fairtable.foundation.background.models import StoredEvent

HANDED_OUT_AT_ONCE = 200


@dataclass(frozen=True)
class Event:
    """The name of a subclass is stored, and its fields are JSON values."""


Handlers: TypeAlias = Mapping[type[Event], Sequence[Callable[[Any], object]]]

_jobs_for: dict[str, list[jobs.JobKind]] = {}


def record(*events: Event) -> None:
    """Call it in the transaction of the change itself, so that both are stored or neither."""
    if events:
        StoredEvent.objects.bulk_create(
            StoredEvent(kind=type(event).__name__, fields=asdict(event)) for event in events
        )
        jobs.announce_on_commit()


def connect(handlers: Handlers) -> None:
    for kind, functions in handlers.items():
        _jobs_for[kind.__name__] = [_as_job(kind, function) for function in functions]


def _as_job(kind: type[Event], handler: Callable[[Any], object]) -> jobs.JobKind:
    declare = jobs.job(f"{kind.__name__}: {handler.__name__}")
    return declare(lambda **fields: handler(kind(**fields)))


def hand_out() -> None:
    """Gives each handler a job of its own, so that one that fails holds up no other."""
    while StoredEvent.objects.exists():  # even an empty transaction would take SQLite's write lock
        with transaction.atomic():
            events = list(
                StoredEvent.objects.select_for_update().order_by("id")[:HANDED_OUT_AT_ONCE]
            )
            jobs.enqueue_each(
                (kind, event.fields) for event in events for kind in _jobs_for.get(event.kind, ())
            )
            StoredEvent.objects.filter(pk__in=[event.pk for event in events]).delete()
