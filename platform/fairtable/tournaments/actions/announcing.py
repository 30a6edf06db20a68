"""Making a tournament, and changing it before it starts.

A refusal's code names the field at fault, as in `bad_rounds`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import require_right_to_write
from accounts.time_zones import time_zones
from fairtable.foundation.background import events
from fairtable.foundation.field_refusals import bad, checked_name, optional_text
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions import TableRequest, checked_table
from fairtable.lobby.actions.opening import require_within
from fairtable.lobby.queries import offered_game
from fairtable.notifications.actions import reword
from fairtable.tables.models import Origin
from fairtable.talk.chat.actions import open_room
from fairtable.tournaments import limits
from fairtable.tournaments.actions.editing import (
    LISTS,
    fill_free_places,
    organising,
    require_unstarted,
    save,
    set_next_round,
)
from fairtable.tournaments.actions.telling import call_off, tell_everyone
from fairtable.tournaments.events import TournamentAnnounced
from fairtable.tournaments.models import Entry, Format, PlayedGame, Season, Tournament
from fairtable.tournaments.queries.finding import require_organiser, table_sizes, why_unsuited
from fairtable.tournaments.scoring import PRESETS
from games.messages import say

USUAL_ROUNDS = 3
USUAL_BREAK_SECONDS = 120


@dataclass(frozen=True)
class GameElsewhere:
    name: str
    more_is_better: bool = True
    needs_full_tables: bool = False


@dataclass(frozen=True)
class TournamentRequest:
    name: str
    game: TableRequest | GameElsewhere  # a TableRequest's seats are ignored
    format: str
    table_size: int
    rounds: int | None = None
    description: str = ""
    starts_at: datetime | None = None
    time_zone: str = "UTC"
    weekly: bool = False
    moves_later_weeks: bool = False  # when a weekly night's time is changed
    season: str = ""
    break_seconds: int = USUAL_BREAK_SECONDS
    round_seconds: int | None = None
    most_entrants: int | None = None
    points: str | Sequence[float] = "even"  # a preset's name, or the points by place
    best_results: int | None = None
    final_table: bool = False
    divisions: int = 1
    going_on: int | None = None
    prefers_computers: bool = False
    previews_seating: bool = False


@transaction.atomic
def announce(member: Member, request: TournamentRequest) -> Tournament:
    require_organiser(member)
    require_right_to_write(member)
    tournament = _as_asked(request, member.pk)
    if Tournament.objects.filter(ended_at=None).count() >= limits.MOST_UNFINISHED:
        message = _("The site can have %(most)s unfinished tournaments. End or cancel one first.")
        raise Refused("too_many_tournaments", message % {"most": limits.MOST_UNFINISHED})
    tournament.season = season_named(request.season)
    open_entries(tournament)
    return tournament


def change(member: Member, tournament_id: str, request: TournamentRequest) -> None:
    with organising(member, tournament_id) as tournament:
        require_right_to_write(member)
        require_unstarted(tournament)
        asked, was_at = _as_asked(request, tournament.organiser_id), tournament.starts_at
        entered = tournament.entries.filter(status=Entry.Status.ENTERED).count()
        if entered > (asked.most_entrants or entered):
            message = _("%(count)s players have a place already.") % {"count": entered}
            raise Refused("bad_most_entrants", message)
        if tournament.repeats_weekly and asked.repeats_weekly and not request.moves_later_weeks:
            _keep_later_weeks(tournament, asked)
        if asked.name != tournament.name:
            reword(Q(url=tournament.get_absolute_url()), tournament=asked.name)
        for name, value in asked.plan.items():
            setattr(tournament, name, value)
        tournament.starts_at, tournament.moved_from = asked.starts_at, asked.moved_from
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
        following = Tournament(previous=night, starts_at=night.next_week_at, **night.plan)
        following.season = Season.objects.filter(pk=night.season_id or 0, ended_at=None).first()
        open_entries(following)


def open_entries(tournament: Tournament) -> None:
    """Stores a new one. A mixed night has been announced as a meeting."""
    tournament.room = open_room(tournament.id, tournament.get_absolute_url())
    set_next_round(tournament, None if tournament.is_mixed else tournament.starts_at)
    save(tournament)
    live.publish(LISTS)
    if not tournament.is_mixed:
        events.record(TournamentAnnounced(tournament.id))


def season_named(name: str) -> Season | None:
    if not name.strip():
        return None
    name = checked_name("season", name, limits.LONGEST_NAME)
    # Compared here, because SQLite knows the case of English letters only.
    running = Season.objects.filter(ended_at=None).order_by("id")
    alike = [season for season in running if season.name.casefold() == name.casefold()]
    if alike and all(season.name != name for season in alike):
        return alike[0]
    return Season.objects.get_or_create(name=name, ended_at=None)[0]


def set_game(played: PlayedGame, terms: TableRequest) -> None:
    """One of this site's, for tables of `played.table_size`."""
    if reason := why_unsuited(offered_game(terms.game)):
        raise bad("game", reason)
    terms = replace(terms, seats=played.table_size)
    try:
        table = checked_table(terms, Origin.TOURNAMENT)
    except Refused as refusal:
        if refusal.code == "bad_seats":
            raise bad("table_size", refusal.message) from None
        raise
    about = table.about
    if table.pace.control is None:
        raise bad("speed", _("A tournament's games need clocks, so that no round waits for ever."))
    if played.table_size not in table_sizes(about):
        raise bad("table_size", _("A tournament seats partners in pairs."))
    # With every option, so that a later change of the club's own changes no round.
    played.terms = msgspec.to_builtins(replace(terms, options=table.all_options, rated=table.rated))
    played.game_name, played.is_turn_based = about.name, table.pace.is_turn_based
    played.more_is_better, played.margin_matters = about.more_is_better, about.margin_matters
    played.sides, played.least_table_size = about.sides, max(2, about.players[0], 2 * about.sides)


def require_time_zone(name: str) -> None:
    if name not in time_zones():
        raise bad("time_zone", _("Choose a time zone by its name, such as Europe/Paris."))


def require_to_come(field: str, moment: datetime, too_far_ahead: str) -> None:
    if moment < timezone.now() - limits.READY_WITHIN:  # "now" takes a moment to type
        raise bad(field, _("That time has already passed."))
    if moment > timezone.now() + limits.FURTHEST_START:
        raise bad(field, too_far_ahead % {"days": limits.FURTHEST_START.days})


def _as_asked(request: TournamentRequest, organiser_id: int) -> Tournament:
    """Unsaved, and with no season. What its format does not use is left out."""
    if request.format not in Format.values or request.format == Format.MIXED:
        raise bad("format", _("Choose a format: night, swiss, league or knockout."))
    require_within("table_size", _("The size of a table"), request.table_size, limits.TABLE_SIZES)
    entrants = range(2, limits.MOST_ENTRANTS + 1)
    require_within("most_entrants", _("The number of places"), request.most_entrants, entrants)
    asked = Tournament(organiser_id=organiser_id, table_size=request.table_size)
    asked.most_entrants, asked.previews_seating = request.most_entrants, request.previews_seating
    if isinstance(game := request.game, GameElsewhere):
        asked.game_name = checked_name("game_name", game.name, limits.LONGEST_NAME)
        asked.more_is_better = game.more_is_better
        asked.least_table_size = request.table_size if game.needs_full_tables else 2
    else:
        set_game(asked, game)
        asked.prefers_computers = request.prefers_computers
    asked.name = checked_name("name", request.name, limits.LONGEST_NAME)
    asked.description = optional_text(
        "description", request.description, limits.LONGEST_DESCRIPTION
    )
    asked.points = _points(request.points, asked.sides or asked.table_size)
    _set_format(asked, request)
    if asked.sides:
        _keep_pairs_whole(asked)
    _set_times(asked, request)
    return asked


def _set_format(asked: Tournament, request: TournamentRequest) -> None:
    counts = range(1, limits.MOST_ROUNDS + 1)
    require_within("rounds", _("The number of rounds"), request.rounds, counts)
    asked.format, asked.rounds = request.format, request.rounds
    match request.format:
        case Format.NIGHT | Format.SWISS:
            asked.rounds = request.rounds or USUAL_ROUNDS
            asked.has_final = request.final_table and request.format == Format.SWISS
        case Format.LEAGUE:
            asked.divisions, allowed = request.divisions, range(1, limits.MOST_DIVISIONS + 1)
            require_within("divisions", _("The number of divisions"), asked.divisions, allowed)
        case Format.KNOCKOUT:
            asked.going_on, allowed = request.going_on, range(1, request.table_size)
            require_within("going_on", _("The number who go on"), asked.going_on, allowed)
            return
    asked.best_results, allowed = request.best_results, counts[: asked.rounds]
    label = _("The number of results that count")
    require_within("best_results", label, asked.best_results, allowed)


def _keep_pairs_whole(asked: Tournament) -> None:
    """Whatever picks players one by one would split them."""
    if asked.has_final:
        raise bad("final_table", _("A final table could split a pair. Hold a knockout instead."))
    if asked.divisions > 1:
        raise bad("divisions", _("Divisions could split a pair. Hold a league for each instead."))
    if asked.going_on not in (None, 2):
        raise bad("going_on", _("The two partners who win at a table go on."))
    asked.going_on = 2 if asked.format == Format.KNOCKOUT else None


def _set_times(asked: Tournament, request: TournamentRequest) -> None:
    spans = range(int(limits.LONGEST_SPAN.total_seconds()) + 1)
    require_within("break_seconds", _("The seconds between rounds"), request.break_seconds, spans)
    require_within("round_seconds", _("The seconds for a round"), request.round_seconds, spans[1:])
    require_time_zone(request.time_zone)
    if request.starts_at:
        too_far = _("A tournament can be announced at most %(days)s days ahead.")
        require_to_come("starts_at", request.starts_at, too_far)
    elif request.weekly:
        raise bad("starts_at", _("A weekly tournament needs a day and a time."))
    asked.break_seconds, asked.round_seconds = request.break_seconds, request.round_seconds
    asked.starts_at, asked.time_zone = request.starts_at, request.time_zone
    asked.weekly_from = request.starts_at if request.weekly else None


def _keep_later_weeks(night: Tournament, asked: Tournament) -> None:
    """The new time is for this week alone."""
    if asked.starts_at and asked.starts_at >= night.next_week_at:
        message = _("That is after next week's night. Cancel this one, or move all later weeks.")
        raise Refused("bad_starts_at", message)
    asked.weekly_from, asked.time_zone = night.weekly_from, night.time_zone
    asked.moved_from = None if asked.starts_at == night.week_at else night.week_at


def _points(asked: str | Sequence[float], table_size: int) -> Sequence[float]:
    if isinstance(asked, str):
        if asked not in PRESETS:
            message = _("Give the points for each place, or choose one of: %(names)s.")
            raise bad("points", message % {"names": ", ".join(PRESETS)})
        return PRESETS[asked](table_size)
    if len(asked) != table_size:
        message = _("Give %(count)s numbers: the points for each place at a full table.")
        raise bad("points", message % {"count": table_size})
    if not all(0 <= points <= limits.MOST_POINTS for points in asked):
        raise bad("points", _("Points must be from 0 to %(most)s.") % {"most": limits.MOST_POINTS})
    rounded = [round(points, 2) for points in asked]
    if rounded != sorted(rounded, reverse=True) or rounded[0] == rounded[-1]:
        message = _("Start with first place. The points must go down, and never up.")
        raise bad("points", message)
    return rounded
