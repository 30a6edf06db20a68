"""/healthz, and /metrics for Prometheus."""

from collections.abc import Iterator
from http import HTTPStatus

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from accounts.permissions import Audience, open_to
from fairtable.foundation import redis_health
from fairtable.foundation.background import jobs
from fairtable.foundation.metrics import move_seconds
from fairtable.hosting.checks import visiting
from fairtable.moderation.models import Case
from fairtable.play.moving import uptime
from fairtable.presence.sockets import open_sockets
from fairtable.tables.models import Table, TableState


@open_to(Audience.FRONT_DOOR)
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Healthy means that a game can be served, with any lost time already given back."""
    try:
        uptime.beat()
    except DatabaseError:
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("The database cannot be reached.\n", "text/plain", status)
    return HttpResponse("ok\n", "text/plain", headers=visiting.answer_for(request))


class Readings:
    """The metrics that are measured when Prometheus asks, and not counted as work is done."""

    def collect(self) -> Iterator[Metric]:
        (timings,) = move_seconds.collect()
        moves = next(sample.value for sample in timings.samples if sample.name.endswith("_count"))
        yield CounterMetricFamily("fairtable_moves", "Moves accepted on sockets", moves)
        yield _gauge("sockets", "Open sockets", len(open_sockets))
        if settings.REDIS_URL:
            yield _gauge("redis_up", "Whether Redis takes a write", not redis_health.is_down())
        try:
            whole_site = list(_whole_site())
        except DatabaseError:
            whole_site = []
        yield _gauge("database_up", "Whether the database answers", bool(whole_site))
        yield from whole_site


def _whole_site() -> Iterator[Metric]:
    now = timezone.now()
    playing = Table.objects.filter(state=TableState.PLAYING)
    # Read from the deadlines themselves, so that it also grows when no sweep runs at all.
    oldest = playing.filter(deadline__lte=now).aggregate(due=Min("deadline"))["due"] or now
    late = (now - oldest).total_seconds()
    yield _gauge("sweep_late_seconds", "The wait of the oldest deadline that is due", late)
    yield _gauge("games_in_progress", "Games in progress", playing.count())
    set_aside = Table.objects.filter(set_aside_at__isnull=False).count()
    yield _gauge("tables_set_aside", "Games whose rules are missing or have failed", set_aside)
    waited = jobs.longest_wait().total_seconds()
    yield _gauge("jobs_late_seconds", "The wait of the oldest job that is due", waited)
    yield _gauge("jobs_failing", "Jobs whose last try failed", jobs.failing_jobs().count())
    yield _gauge("jobs_given_up", "Jobs that will not be tried again", jobs.failed_jobs().count())
    yield _gauge("open_cases", "Undecided cases", Case.objects.filter(decided_at=None).count())


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"fairtable_{name}", meaning, value)


@open_to(Audience.SECRET_HOLDER)
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """The token is a setting, so that asking still works while the database is down."""
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        message = "Send the value of FAIRTABLE_METRICS_TOKEN as a bearer token.\n"
        return HttpResponse(message, "text/plain", HTTPStatus.FORBIDDEN)
    return HttpResponse(
        generate_latest(REGISTRY) + generate_latest(Readings()), CONTENT_TYPE_LATEST
    )
