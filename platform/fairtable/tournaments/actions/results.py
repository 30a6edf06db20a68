"""Results that the organiser types or corrects."""

from collections.abc import Mapping
from typing import TypeAlias
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.names import GUEST_MARK
from fairtable.foundation import texts
from fairtable.foundation.database.locks import save_held
from fairtable.foundation.field_refusals import bad
from fairtable.foundation.refused import Refused
from fairtable.play_log import actions as play_log
from fairtable.play_log.models import Ending, Play
from fairtable.play_log.results import Result, ending_of, ranked
from fairtable.tournaments.actions import ending
from fairtable.tournaments.actions.editing import require_unfinished
from fairtable.tournaments.actions.running import changing
from fairtable.tournaments.actions.telling import note, tell
from fairtable.tournaments.limits import LONGEST_REASON
from fairtable.tournaments.models import Place, RoundTable, Tournament
from fairtable.tournaments.queries.finding import require_organiser, table_of
from fairtable.tournaments.queries.next_round import is_complete
from fairtable.tournaments.queries.scorecard import Scorecard
from games.messages import say

# By the id of each place. None is for someone who did not play. With no ranks, scores give them.
TableResult: TypeAlias = Mapping[int, Result | None]


def type_result(
    member: Member, tournament_id: str, table_id: int, typed: TableResult, reason: str = ""
) -> None:
    """Changing a result needs a reason, which everyone sees."""
    with changing(tournament_id) as tournament:
        table = table_of(tournament, table_id)
        require_right_to_type(member, tournament, table)
        game = table.choice or tournament
        is_correction = table.state == RoundTable.State.OVER
        if not is_correction:
            require_unfinished(tournament)
        if not (is_correction or game.is_elsewhere):
            message = _("This game is not over. To end it now, score it as it stands.")
            raise Refused("still_playing", message)
        had_run_its_course = tournament.is_over and is_complete(Scorecard(tournament))
        places = list(table.places.select_related("entry__member"))
        how = _apply(places, typed, game.more_is_better)
        if is_correction:
            _explain(member, tournament, table, places, reason)
        elif tournament.is_mixed:
            others = [p.entry for p in places if p.entry and p.entry.can_play]
            others = [entry for entry in others if entry.member != member]
            news = say("%(name)s has typed your table's result.", name=member.name)
            tell(tournament, others, news, sender=member)
        save_held(Place, places, ["rank", "score", "is_absent", "has_left"])
        if game.is_elsewhere:
            _log(tournament, table, places, how)
        table.state = RoundTable.State.OVER
        table.save()
        ending.close_round_if_over(tournament, table.round)
        if had_run_its_course:
            ending.reopen_if_incomplete(tournament, member)


def require_right_to_type(member: Member, tournament: Tournament, table: RoundTable) -> None:
    """At a mixed night, anyone at a real table types its result. Only an organiser corrects it."""
    is_open = table.choice and table.choice.is_elsewhere and table.state != RoundTable.State.OVER
    if not (is_open and table.places.filter(entry__member=member).exists()):
        require_organiser(member, tournament)


def _apply(places: list[Place], typed: TableResult, more_is_better: bool) -> Ending:
    if typed.keys() != {place.pk for place in places}:
        raise Refused("stale", _("The players at this table have changed. Please look again."))
    played = {pk: result for pk, result in typed.items() if result}
    given = list(played.values())
    how = ending_of(given, lowest_wins=not more_is_better)
    ranks = {pk: result.rank for pk, result in zip(played, ranked(given, how), strict=True)}
    for place in places:
        place.has_left = place.has_left and ranks.get(place.pk) == place.rank
        place.rank, place.is_absent = ranks.get(place.pk), place.pk not in played
        place.score = played[place.pk].score if place.pk in played else None
    return how


def _log(tournament: Tournament, table: RoundTable, places: list[Place], how: Ending) -> None:
    """A result at a real table is a play like any other. The caller saves the table."""
    players = [
        play_log.Named(_as_logged(place.entry.member), Result(place.rank, place.score))
        for place in places
        if place.entry and place.rank
    ]
    if len(players) < 2:  # a walkover
        if table.play:
            play_log.discard(table.play)
        table.play = None
        return
    day = timezone.localdate(table.round.begins_at, ZoneInfo(tournament.time_zone))
    game, url = table.choice or tournament, tournament.get_absolute_url()
    play = table.play or Play(logged_by_id=tournament.organiser_id, seated_at=url)
    play_log.store(play, play_log.PlayRequest(game.game_name, day, how, players))
    table.play = play


def _as_logged(player: Member) -> Member | str:
    return player.name.removeprefix(GUEST_MARK) if player.is_guest else player


def _explain(
    member: Member, tournament: Tournament, table: RoundTable, places: list[Place], reason: str
) -> None:
    if texts.is_blank(reason):
        raise bad("reason", _("This table already has a result. To correct it, say why."))
    reason = texts.checked(reason, LONGEST_REASON)
    news = say(
        "The result of table %(table)s in round %(round)s was corrected.",
        table=table.number,
        round=table.round.number,
    )
    note(tournament, member, news, table=table, reason=reason)
    tell(tournament, [place.entry for place in places if place.entry], news)
