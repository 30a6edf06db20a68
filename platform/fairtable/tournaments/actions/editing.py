"""Changes to one tournament take turns, and each leaves it with its next deadline."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.tournaments.limits import CHECK_IN_OPENS, MIXED_NIGHT_ENDS_AFTER
from fairtable.tournaments.models import Round, RoundTable, State, Tournament
from fairtable.tournaments.queries.finding import current_round, find, require_organiser

LISTS = "tournaments"  # the topic of every list of them
LOOK_AGAIN_AFTER = timedelta(seconds=5)  # while waiting for people, who may come back at any time
# A game's end is an event. This is for the case that its job was given up.
CHECK_GAMES_EVERY = timedelta(minutes=10)
IN_CALENDARS = [
    "name",
    "description",
    "game_name",
    "format",
    "is_live",
    "is_turn_based",
    "rounds",
    "state",
    "starts_at",
    "next_round_at",
    "break_seconds",
    "round_seconds",
    "weekly_from",
    "time_zone",
]


def topic(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


@contextmanager
def editing(tournament_id: str) -> Iterator[Tournament]:
    with transaction.atomic():
        tournament = find(tournament_id, Tournament.objects.select_for_update(no_key=True))
        before, in_calendars = _as_listed(tournament), _as_in_calendars(tournament)
        yield tournament
        if _as_in_calendars(tournament) != in_calendars:
            tournament.edition += 1
        save(tournament)
        if _as_listed(tournament) != before:
            live.publish(LISTS)


@contextmanager
def organising(member: Member, tournament_id: str) -> Iterator[Tournament]:
    """For what an organiser can do until the tournament is over."""
    with editing(tournament_id) as tournament:
        require_organiser(member, tournament)
        require_unfinished(tournament)
        yield tournament


def save(tournament: Tournament) -> None:
    tournament.deadline = None if tournament.is_over else min(_deadlines(tournament), default=None)
    tournament.save()
    live.publish(topic(tournament.id))


def look_soon(tournament_id: str) -> None:
    """Has the sweep follow up a change, in case this process does not."""
    Tournament.objects.filter(id=tournament_id, state=State.RUNNING).update(deadline=timezone.now())


def require_uncancelled(tournament: Tournament) -> None:
    if tournament.state == State.CANCELLED:
        raise Refused("cancelled", _("This tournament has been cancelled."))


def require_unfinished(tournament: Tournament) -> None:
    require_uncancelled(tournament)
    if tournament.is_over:
        raise Refused("finished", _("This tournament is over."))


def require_mixed(tournament: Tournament) -> None:
    if not tournament.is_mixed:
        raise Refused("bad_format", _("Only a mixed night has that."))


def forgotten_at(night: Tournament) -> datetime:
    """When a mixed night with no table in play ends by itself."""
    moments = [
        night.starts_at,
        night.started_at,
        *night.seated_rounds.values_list("begins_at", flat=True),
    ]
    return max(filter(None, moments)) + MIXED_NIGHT_ENDS_AFTER


def set_next_round(tournament: Tournament, moment: datetime | None) -> None:
    """After a long wait, people have to check in again."""
    tournament.next_round_at = moment
    tournament.is_reminded = moment is None or moment - timezone.now() <= CHECK_IN_OPENS
    if tournament.check_in_opens_at:
        tournament.entries.filter(is_program=False).update(is_checked_in=False)


def _as_in_calendars(tournament: Tournament) -> object:
    return [getattr(tournament, name) for name in IN_CALENDARS]


def _as_listed(tournament: Tournament) -> object:
    """Every lobby page is drawn again when this changes."""
    entries = list(tournament.entries.values_list("pk", "status"))
    return tournament.edition, tournament.is_reminded, entries


def _deadlines(tournament: Tournament) -> Iterator[datetime]:
    waiting = RoundTable.objects.filter(
        round__tournament=tournament,
        round__state=Round.State.PLAYING,
        state=RoundTable.State.WAITING,
    )
    if waiting.exclude(places__is_ready=False).exists():  # in case their starter is killed
        yield timezone.now() + LOOK_AGAIN_AFTER
    if tournament.is_mixed:
        in_play = tournament.seated_rounds.filter(state=Round.State.PLAYING)
        for ready_by in in_play.values_list("ready_by", flat=True):
            yield timezone.now() + (LOOK_AGAIN_AFTER if ready_by else CHECK_GAMES_EVERY)
        if not in_play.exists():
            yield forgotten_at(tournament)
    elif moment := tournament.next_round_at:
        yield moment if tournament.is_reminded else moment - CHECK_IN_OPENS
    elif current := current_round(tournament):
        now = timezone.now()
        if current.state == Round.State.PROPOSED:
            yield current.begins_at
        elif not tournament.is_elsewhere:
            yield now + CHECK_GAMES_EVERY
            if current.ready_by:
                yield current.ready_by
                if tournament.is_live:
                    yield now + LOOK_AGAIN_AFTER
            if current.ends_at:
                yield current.ends_at
