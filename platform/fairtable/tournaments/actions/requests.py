"""What an organiser may ask for. A refusal's code names the field at fault, as in `bad_rounds`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.time_zones import time_zones
from fairtable.foundation.field_refusals import bad, checked_name, optional_text
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions import TableRequest, checked_table
from fairtable.lobby.actions.opening import require_within
from fairtable.lobby.queries import offered_game
from fairtable.tables.models import Origin
from fairtable.tournaments import limits
from fairtable.tournaments.models import Format
from fairtable.tournaments.queries.games import table_sizes, why_unsuited
from fairtable.tournaments.scoring.points import PRESETS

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


def checked_fields(request: TournamentRequest) -> dict[str, Any]:
    """A tournament's fields, but for its season. What a format does not use is left out."""
    if request.format not in Format.values or request.format == Format.MIXED:
        raise bad("format", _("Choose a format: night, swiss, league or knockout."))
    require_within("table_size", _("The size of a table"), request.table_size, limits.TABLE_SIZES)
    entrants = range(2, limits.MOST_ENTRANTS + 1)
    require_within("most_entrants", _("The number of places"), request.most_entrants, entrants)
    game = game_fields(request)
    return {
        "name": checked_name("name", request.name, limits.LONGEST_NAME),
        "description": optional_text(
            "description", request.description, limits.LONGEST_DESCRIPTION
        ),
        "format": request.format,
        "most_entrants": request.most_entrants,
        "previews_seating": request.previews_seating,
        "points": _points(request.points, game["sides"] or request.table_size),
        **game,
        **_format(request),
        **(_for_partners(request) if game["sides"] else {}),
        **_times(request),
    }


def game_fields(request: TournamentRequest) -> dict[str, Any]:
    game = request.game
    if isinstance(game, GameElsewhere):
        return {
            "game_name": checked_name("game_name", game.name, limits.LONGEST_NAME),
            "terms": None,
            "is_turn_based": False,
            "more_is_better": game.more_is_better,
            "margin_matters": True,
            "sides": 0,
            "table_size": request.table_size,
            "least_table_size": request.table_size if game.needs_full_tables else 2,
            "prefers_computers": False,
        }
    if reason := why_unsuited(offered_game(game.game)):
        raise bad("game", reason)
    game = replace(game, seats=request.table_size)
    try:
        table = checked_table(game, Origin.TOURNAMENT)
    except Refused as refusal:
        raise (
            bad("table_size", refusal.message) if refusal.code == "bad_seats" else refusal
        ) from None
    if table.pace.control is None:
        raise bad("speed", _("A tournament's games need clocks, so that no round waits for ever."))
    sides = table.about.sides
    if request.table_size not in table_sizes(table.about):
        raise bad("table_size", _("A tournament seats partners in pairs."))
    return {
        "game_name": table.about.name,
        # With every option, so that a later change of the club's own changes no round.
        "terms": msgspec.to_builtins(replace(game, options=table.all_options, rated=table.rated)),
        "is_turn_based": table.pace.is_turn_based,
        "more_is_better": table.about.more_is_better,
        "margin_matters": table.about.margin_matters,
        "sides": sides,
        "table_size": request.table_size,
        "least_table_size": max(2, table.about.players[0], 2 * sides),
        "prefers_computers": request.prefers_computers,
    }


def _format(request: TournamentRequest) -> dict[str, Any]:
    counts = range(1, limits.MOST_ROUNDS + 1)
    require_within("rounds", _("The number of rounds"), request.rounds, counts)
    fields = {"rounds": request.rounds, "has_final": False, "divisions": 1, "going_on": None}
    match request.format:
        case Format.NIGHT | Format.SWISS:
            fields["rounds"] = request.rounds or USUAL_ROUNDS
            fields["has_final"] = request.final_table and request.format == Format.SWISS
        case Format.LEAGUE:
            divisions = range(1, limits.MOST_DIVISIONS + 1)
            require_within("divisions", _("The number of divisions"), request.divisions, divisions)
            fields["divisions"] = request.divisions
        case Format.KNOCKOUT:
            places = range(1, request.table_size)
            require_within("going_on", _("The number who go on"), request.going_on, places)
            return fields | {"going_on": request.going_on, "best_results": None}
    counted = counts[: fields["rounds"]]
    require_within(
        "best_results", _("The number of results that count"), request.best_results, counted
    )
    return fields | {"best_results": request.best_results}


def _for_partners(request: TournamentRequest) -> dict[str, Any]:
    """Whatever picks players one by one would split pairs."""
    if request.format == Format.SWISS and request.final_table:
        raise bad("final_table", _("A final table could split a pair. Hold a knockout instead."))
    if request.format == Format.LEAGUE and request.divisions > 1:
        raise bad("divisions", _("Divisions could split a pair. Hold a league for each instead."))
    if request.format != Format.KNOCKOUT:
        return {}
    if request.going_on not in (None, 2):
        raise bad("going_on", _("The two partners who win at a table go on."))
    return {"going_on": 2}


def _times(request: TournamentRequest) -> dict[str, Any]:
    spans = range(int(limits.LONGEST_SPAN.total_seconds()) + 1)
    require_within("break_seconds", _("The seconds between rounds"), request.break_seconds, spans)
    require_within("round_seconds", _("The seconds for a round"), request.round_seconds, spans[1:])
    if request.time_zone not in time_zones():
        raise bad("time_zone", _("Choose a time zone by its name, such as Europe/Paris."))
    now, starts_at = timezone.now(), request.starts_at
    if starts_at and starts_at < now - limits.READY_WITHIN:  # "now" takes a moment to type
        raise bad("starts_at", _("That time has already passed."))
    if starts_at and starts_at > now + limits.FURTHEST_START:
        message = _("A tournament can be announced at most %(days)s days ahead.")
        raise bad("starts_at", message % {"days": limits.FURTHEST_START.days})
    if request.weekly and not starts_at:
        raise bad("starts_at", _("A weekly tournament needs a day and a time."))
    return {
        "starts_at": starts_at,
        "weekly_from": starts_at if request.weekly else None,
        "time_zone": request.time_zone,
        "break_seconds": request.break_seconds,
        "round_seconds": request.round_seconds,
    }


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
