"""The end of a round, and of a tournament."""

from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Member
from fairtable.background import events
from fairtable.core.news import live
from fairtable.lobby.queries import offered_games
from fairtable.tournaments import weekly
from fairtable.tournaments.actions import trophies
from fairtable.tournaments.actions.announcing import announce_next_week
from fairtable.tournaments.actions.editing import set_next_round
from fairtable.tournaments.actions.telling import note, tell, tell_everyone, tell_organiser
from fairtable.tournaments.events import TournamentEnded
from fairtable.tournaments.models import Round, RoundTable, State, Tournament
from fairtable.tournaments.queries.next_round import is_complete
from fairtable.tournaments.queries.scorecard import Scorecard
from games.messages import Message, say

WEEKS_WITHOUT_PLAYERS = 4  # after which a tournament with a round a week ends


def close_round_if_over(tournament: Tournament, round: Round) -> None:
    unfinished = round.tables.exclude(state=RoundTable.State.OVER)
    if round.state != Round.State.PLAYING or unfinished.exists():
        return
    round.state, round.ready_by = Round.State.OVER, None
    round.save()
    if is_complete(Scorecard(tournament)):
        finish(tournament)
    else:
        set_next_round(tournament, _next_round_at(tournament, round.begins_at))


def finish(tournament: Tournament) -> None:
    tournament.seated_rounds.filter(state=Round.State.PROPOSED).delete()
    if not tournament.seated_rounds.exists():
        cancel(tournament, None, say("It was cancelled, because too few players came."))
        return
    _end(tournament, State.FINISHED)
    card = Scorecard(tournament)
    for ranked in card.standings.values():
        for standing in ranked:
            news = say(
                "It is over, and your place is %(rank)s of %(players)s.",
                rank=standing.rank,
                players=len(ranked),
            )
            tell(tournament, [card.entries[standing.player]], news)


def cancel(tournament: Tournament, by: Member | None, news: Message, reason: str = "") -> None:
    """Games that have begun go on, and count for nothing here."""
    tournament.seated_rounds.filter(state=Round.State.PROPOSED).delete()
    _end(tournament, State.CANCELLED)
    note(tournament, by, news, reason=reason)
    tell_everyone(tournament, news)
    if by is None:
        tell_organiser(tournament, news)
    if tournament.started_at is None:
        announce_next_week(tournament)


def skip_week_or_stop(tournament: Tournament) -> None:
    """Too few have checked in for a round."""
    latest, now = tournament.seated_rounds.last(), timezone.now()
    is_weekly = tournament.weekly_from and not tournament.repeats_weekly
    if is_weekly and latest and now - latest.begins_at < WEEKS_WITHOUT_PLAYERS * weekly.WEEK:
        note(tournament, None, say("Too few players came, so the round is put off for a week."))
        set_next_round(tournament, _next_round_at(tournament, now))
    else:
        _stop(tournament, say("It ended early, because too few players were left."))


def stop_if_game_is_withdrawn(tournament: Tournament) -> bool:
    if tournament.is_elsewhere or tournament.table_request.game in offered_games():
        return False
    tournament.weekly_from = None
    _stop(tournament, say("It ended, because its game is no longer offered on this site."))
    return True


def _stop(tournament: Tournament, why: Message) -> None:
    if tournament.seated_rounds.exists():
        note(tournament, None, why)
        finish(tournament)
    else:
        cancel(tournament, None, why)


def _next_round_at(tournament: Tournament, last_began_at: datetime) -> datetime:
    after_break = timezone.now() + timedelta(seconds=tournament.break_seconds)
    if tournament.weekly_from is None or tournament.repeats_weekly:
        return after_break
    # A round that was started a little early still counts as that week's.
    since = last_began_at + timedelta(days=1)
    if tournament.is_live:  # people must know the hour, so a round that is late waits a week
        since = max(since, after_break)
    return max(after_break, weekly.next_after(since, tournament.weekly_from, tournament.time_zone))


def _end(tournament: Tournament, state: State) -> None:
    tournament.state, tournament.ended_at, tournament.next_round_at = state, timezone.now(), None
    tournament.edition += 1
    tournament.save()
    trophies.award(tournament)
    events.record(TournamentEnded(tournament.id))
    live.publish(*map(live.member_topic, tournament.entries.values_list("member", flat=True)))
