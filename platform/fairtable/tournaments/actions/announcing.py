"""Making a tournament, and changing it before it starts."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.right_to_write import require_right_to_write
from fairtable.foundation.background import events
from fairtable.foundation.field_refusals import checked_name
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import reword
from fairtable.talk.chat.actions import open_room
from fairtable.tournaments.actions.editing import LISTS, organising, save, set_next_round
from fairtable.tournaments.actions.requests import TournamentRequest, checked_fields
from fairtable.tournaments.actions.telling import call_off, tell_everyone
from fairtable.tournaments.actions.waiting_list import fill_free_places
from fairtable.tournaments.events import TournamentAnnounced
from fairtable.tournaments.limits import LONGEST_NAME, MOST_UNFINISHED
from fairtable.tournaments.models import Entry, Format, Season, State, Tournament
from fairtable.tournaments.queries.finding import require_organiser
from games.messages import say

SAME_EACH_WEEK = [
    "name",
    "description",
    "organiser_id",
    "game_name",
    "terms",
    "is_turn_based",
    "more_is_better",
    "margin_matters",
    "sides",
    "format",
    "table_size",
    "least_table_size",
    "prefers_computers",
    "rounds",
    "points",
    "best_results",
    "most_entrants",
    "previews_seating",
    "break_seconds",
    "round_seconds",
    "weekly_from",
    "time_zone",
]


@transaction.atomic
def announce(member: Member, request: TournamentRequest) -> Tournament:
    require_organiser(member)
    require_right_to_write(member)
    fields = checked_fields(request)
    if Tournament.objects.filter(ended_at=None).count() >= MOST_UNFINISHED:
        message = _("The site can have %(most)s unfinished tournaments. End or cancel one first.")
        raise Refused("too_many_tournaments", message % {"most": MOST_UNFINISHED})
    return _open(organiser=member, season=season_named(request.season), **fields)


def change(member: Member, tournament_id: str, request: TournamentRequest) -> None:
    with organising(member, tournament_id) as tournament:
        require_right_to_write(member)
        if tournament.state != State.OPEN:
            raise Refused("started", _("This tournament has started, so its terms are fixed."))
        fields, was_at = checked_fields(request), tournament.starts_at
        entered = tournament.entries.filter(status=Entry.Status.ENTERED).count()
        if entered > (request.most_entrants or entered):
            message = _("%(count)s players have a place already.") % {"count": entered}
            raise Refused("bad_most_entrants", message)
        fields |= _weeks(tournament, request)
        if fields["name"] != tournament.name:
            reword(Q(url=tournament.get_absolute_url()), tournament=fields["name"])
        for name, value in fields.items():
            setattr(tournament, name, value)
        tournament.season = season_named(request.season)
        set_next_round(tournament, tournament.starts_at)
        if not tournament.has_check_in:
            tournament.entries.update(is_checked_in=True)
        tournament.entries.filter(division__gt=tournament.divisions).update(division=None)
        if not tournament.sides:
            tournament.entries.update(partner=None)
        fill_free_places(tournament)
        if tournament.starts_at != was_at:
            call_off(tournament, tournament.entries.all())
            tell_everyone(tournament, say("The time of the start has changed."))


def announce_next_week(night: Tournament) -> None:
    """When a weekly night starts, or is cancelled."""
    if night.repeats_weekly and not Tournament.objects.filter(previous=night).exists():
        _open(
            previous=night,
            starts_at=night.next_week_at,
            season=Season.objects.filter(pk=night.season_id or 0, ended_at=None).first(),
            **{name: getattr(night, name) for name in SAME_EACH_WEEK},
        )


def _weeks(night: Tournament, request: TournamentRequest) -> dict[str, Any]:
    """A weekly night's new time is for that week alone, unless the request says otherwise."""
    stays_weekly = night.repeats_weekly and request.weekly and request.format == Format.NIGHT
    if request.moves_later_weeks or not (stays_weekly and request.starts_at):
        return {"moved_from": None}
    if request.starts_at >= night.next_week_at:
        message = _("That is after next week's night. Cancel this one, or move all later weeks.")
        raise Refused("bad_starts_at", message)
    return {
        "weekly_from": night.weekly_from,
        "time_zone": night.time_zone,
        "moved_from": None if request.starts_at == night.week_at else night.week_at,
    }


def _open(**fields: Any) -> Tournament:
    tournament = Tournament(**fields)
    open_unannounced(tournament, tournament.starts_at)
    events.record(TournamentAnnounced(tournament.id))
    return tournament


def open_unannounced(tournament: Tournament, first_round_at: datetime | None) -> None:
    tournament.room = open_room(tournament.id, tournament.get_absolute_url())
    tournament.save(force_insert=True)
    set_next_round(tournament, first_round_at)
    save(tournament)
    live.publish(LISTS)


def season_named(name: str) -> Season | None:
    if not name.strip():
        return None
    name = checked_name("season", name, LONGEST_NAME)
    # Compared here, because SQLite knows the case of English letters only.
    running = Season.objects.filter(ended_at=None).order_by("id")
    alike = [season for season in running if season.name.casefold() == name.casefold()]
    if alike and all(season.name != name for season in alike):
        return alike[0]
    return Season.objects.get_or_create(name=name, ended_at=None)[0]
