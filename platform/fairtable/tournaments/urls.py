from collections.abc import Callable

from django.urls import URLPattern, include, path
from django.utils.translation import gettext_lazy as _

from fairtable.tournaments.actions import entering, entrants, mixing
from fairtable.tournaments.actions import organising as actions
from fairtable.tournaments.views import organising, playing, watching

LEFT = _("You have left the tournament.")


def _button(route: str, action: Callable[..., object], name: str, **fixed: object) -> URLPattern:
    return path(route, organising.press, {"action": action, **fixed}, name=name)


_one = [
    path("", watching.tournament, name="tournament"),
    path("projector/", watching.projector, name="tournament_projector"),
    path("schedule/", watching.schedule, name="tournament_schedule"),
    path("calendar.ics", watching.calendar, name="tournament_calendar"),
    path("standings.csv", watching.standings, {"kind": "csv"}, name="tournament_csv"),
    path("standings.xlsx", watching.standings, {"kind": "xlsx"}, name="tournament_xlsx"),
    path("join/", playing.press, {"action": entering.join}, name="join_tournament"),
    path("partner/", playing.partner, name="tournament_partner"),
    path("check-in/", playing.press, {"action": entering.check_in}, name="tournament_check_in"),
    path("ready/", playing.ready, name="tournament_ready"),
    path(
        "leave/", playing.press, {"action": entering.leave, "done": LEFT}, name="leave_tournament"
    ),
    path("edit/", organising.edit, name="edit_tournament"),
    path("manage/", organising.manage, name="manage_tournament"),
    path("tables/<int:round_table_id>/result/", organising.result, name="tournament_result"),
    path("team/", playing.team, name="tournament_team"),
    path("marks/", playing.mark, name="night_marks"),
    path("players/<int:entry_id>/", organising.night_player, name="night_player"),
    path("visitors/", organising.add_visitor, name="night_visitor"),
    path("games/", organising.night_games, name="night_games"),
    path("games/<int:game_id>/", organising.night_games, name="night_games"),
    path("proposals/<int:round_id>/move/", organising.move, name="move_player"),
    _button("games/<int:game_id>/remove/", mixing.take_off_offer, "remove_night_game"),
    _button("proposals/", mixing.propose, "propose_tables"),
    _button("proposals/<int:round_id>/publish/", mixing.publish, "publish_tables"),
    _button("proposals/<int:round_id>/discard/", mixing.discard, "discard_tables"),
    _button("end/", mixing.end, "end_night"),
    _button("computers/", actions.prefer_computers, "prefer_computers"),
    _button("start/", actions.start, "start_tournament"),
    _button("rounds/<int:number>/seat/", actions.seat_now, "seat_round"),
    _button("rounds/<int:number>/seat-again/", actions.seat_again, "seat_again"),
    _button("seatings/<int:round_id>/publish/", actions.publish_seating, "publish_seating"),
    _button("tables/<int:round_table_id>/score/", actions.score_as_it_stands, "score_table"),
    _button("entries/<int:entry_id>/withdraw/", entrants.withdraw, "withdraw_entry"),
    _button("entries/<int:entry_id>/admit/", entrants.admit, "admit_entry"),
    _button("entries/<int:entry_id>/here/", entrants.set_checked_in, "entry_here", is_here=True),
    _button("entries/<int:entry_id>/away/", entrants.set_checked_in, "entry_away", is_here=False),
    _button(
        "entries/<int:entry_id>/division/<int:division>/", entrants.set_division, "entry_division"
    ),
]

_season = [
    path("", watching.season, name="season"),
    path("standings.csv", watching.season_file, {"kind": "csv"}, name="season_csv"),
    path("standings.xlsx", watching.season_file, {"kind": "xlsx"}, name="season_xlsx"),
    path("end/", organising.end_season, name="end_season"),
]

_organiser = [
    path("appoint/", organising.set_organiser, {"appointed": True}, name="appoint_organiser"),
    path("dismiss/", organising.set_organiser, {"appointed": False}, name="dismiss_organiser"),
]

urlpatterns = [
    path("tournaments/", watching.tournaments, name="tournaments"),
    path("tournaments/new/", organising.edit, name="new_tournament"),
    path("tournaments/<slug:tournament_id>/", include(_one)),
    path("seasons/<int:season_id>/", include(_season)),
    path("settings/calendar/", playing.calendar_settings, name="calendar_settings"),
    path("owner/organisers/<int:member_id>/", include(_organiser)),
]
