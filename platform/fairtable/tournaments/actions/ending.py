"""The end of a round, a tournament and a season, which follow from the results as they are now."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.background import events
from fairtable.foundation.database.locks import hold
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.lobby.queries import offered_games
from fairtable.notifications.actions import notify
from fairtable.notifications.models import Kind
from fairtable.tournaments import weekly
from fairtable.tournaments.actions.announcing import announce_next_week
from fairtable.tournaments.actions.editing import set_next_round
from fairtable.tournaments.actions.telling import (
    call_off,
    note,
    tell,
    tell_everyone,
    tell_organiser,
)
from fairtable.tournaments.events import TournamentEnded
from fairtable.tournaments.limits import TROPHIES
from fairtable.tournaments.models import (
    Entry,
    Format,
    Place,
    Round,
    RoundTable,
    Season,
    State,
    Tournament,
    Trophy,
)
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.next_round import is_complete
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.tournaments.queries.seasons import season_standings
from fairtable.tournaments.queries.ties import ties_settled_in
from fairtable.tournaments.scoring import Standing
from games.messages import Message, Param, say

WEEKS_WITHOUT_PLAYERS = 4  # after which a tournament with a round a week ends


def close_round_if_over(tournament: Tournament, round: Round) -> None:
    if round.state != Round.State.PLAYING or tournament.state != State.RUNNING:
        return
    unfinished = finding.unfinished_tables(round.pk)
    if unfinished and (not tournament.is_turn_based or _are_awaited(unfinished)):
        return
    for table in unfinished:
        news = say(
            "Round %(round)s did not wait for table %(table)s, whose players have all withdrawn. "
            "Their result counts when it comes.",
            round=round.number,
            table=table.number,
        )
        note(tournament, None, news)
    round.state, round.ready_by = Round.State.OVER, None
    round.save()
    if tournament.is_mixed:
        return
    if is_complete(card := Scorecard(tournament)):
        finish(tournament)
    else:
        set_next_round(tournament, _next_round_at(tournament, round.begins_at))
        tell_who_goes_on(card)


def tell_who_goes_on(card: Scorecard) -> None:
    """Between a knockout's rounds: the ties that were settled, and whatever has changed since."""
    tournament = card.tournament
    if tournament.format != Format.KNOCKOUT or not card.rounds:
        return
    round, through = card.rounds[-1].row, set(card.going_on)
    if round.went_on is not None:
        entries = [entry for entry in card.entries.values() if entry.can_play]
        lucky = [entry for entry in entries if entry.pk in through - set(round.went_on)]
        news = say("The results or the players have changed, and you go on to the next round.")
        tell(tournament, lucky, news, Kind.TOURNAMENT_ROUND, act_by=tournament.next_round_at)
        unlucky = [entry for entry in entries if entry.pk in set(round.went_on) - through]
        call_off(tournament, unlucky)
        tell(tournament, unlucky, say("The results or the players have changed, and you are out."))
    round.went_on = sorted(through)
    round.save(update_fields=["went_on"])
    _tell_ties(card)


def finish(tournament: Tournament) -> None:
    if tournament.seated_rounds.exclude(state=Round.State.PROPOSED).exists():
        _end(tournament, State.FINISHED)
    else:
        cancel(tournament, None, say("It was cancelled, because too few players came."))


def settle(tournament: Tournament) -> None:
    """Gives the trophies of a tournament that is over, and tells each player whose place is new."""
    card, told = Scorecard(tournament), tournament.ranks_told
    _award_trophies(card)
    if tournament.state != State.FINISHED:
        return
    _tell_ties(card)
    for ranked in card.standings.values():
        for standing in ranked:
            entry = card.entries[standing.player]
            if told.get(str(entry.pk)) == standing.rank or entry.member.deleted_at:
                continue
            place = {"rank": standing.rank, "players": len(ranked)}
            news = say("It is over, and your place is %(rank)s of %(players)s.", **place)
            if str(entry.pk) in told:
                news = say("A result has changed. Your place is %(rank)s of %(players)s.", **place)
            tell(tournament, [entry], news)
            told[str(entry.pk)] = standing.rank


def reopen_if_incomplete(tournament: Tournament, by: Member) -> None:
    """After the organiser has changed whatever ended it."""
    if tournament.state != State.FINISHED or is_complete(card := Scorecard(tournament)):
        return
    tournament.state, tournament.ended_at = State.RUNNING, None
    # The results that it has keep their points, so it takes on only the rules of version 2.
    tournament.ranks_told, tournament.rules_version = {}, max(2, tournament.rules_version)
    _award_trophies(card)
    set_next_round(tournament, _next_round_at(tournament, card.rounds[-1].row.begins_at))
    news = say(
        "It is not over after all, and goes on to round %(round)s.", round=len(card.rounds) + 1
    )
    note(tournament, by, news)
    tell_everyone(tournament, news)


def cancel(tournament: Tournament, by: Member | None, news: Message, reason: str = "") -> None:
    """Results so far stay in its season. Games that have begun go on, and count for nothing."""
    _end(tournament, State.CANCELLED)
    note(tournament, by, news, reason=reason)
    call_off(tournament, tournament.entries.all())
    tell_everyone(tournament, news)
    if by is None:
        tell_organiser(tournament, news)
    if tournament.started_at is None:
        announce_next_week(tournament)


def skip_week_or_stop(tournament: Tournament) -> None:
    """Too few have checked in for a round."""
    latest, now = tournament.seated_rounds.last(), timezone.now()
    is_recent = latest and now - latest.begins_at < WEEKS_WITHOUT_PLAYERS * weekly.WEEK
    if tournament.has_a_round_a_week and is_recent:
        note(tournament, None, say("Too few players came, so the round is put off for a week."))
        set_next_round(tournament, _next_round_at(tournament, now))
    else:
        _stop(tournament, say("It ended early, because too few players were left."))


def stop_if_game_is_withdrawn(tournament: Tournament) -> bool:
    if tournament.is_elsewhere or tournament.game_key in offered_games():
        return False
    tournament.weekly_from = None
    _stop(tournament, say("It ended, because its game is no longer offered on this site."))
    return True


def _are_awaited(tables: list[RoundTable]) -> bool:
    """A turn-based game that all have withdrawn from can stand still for weeks."""
    is_awaited = Q(entry__status=Entry.Status.ENTERED) | Q(table__state=RoundTable.State.WAITING)
    return Place.objects.filter(is_awaited, table__in=tables).exists()


def _stop(tournament: Tournament, why: Message) -> None:
    if tournament.seated_rounds.exists():
        note(tournament, None, why)
        finish(tournament)
    else:
        cancel(tournament, None, why)


def _tell_ties(card: Scorecard) -> None:
    round = card.rounds[-1]
    for tie in ties_settled_in(card, round):
        why = say("the standings") if tie.is_by_standings else say("the later turn")
        about: dict[str, Param] = {"round": round.row.number, "why": why}
        won = say("Your tie in round %(round)s was settled for you, by %(why)s.", **about)
        lost = say("Your tie in round %(round)s was settled against you, by %(why)s.", **about)
        for entry, news in ((tie.ahead.entry, won), (tie.behind.entry, lost)):
            if entry and not entry.member.deleted_at:
                tell(card.tournament, [entry], news, once=True)


def _next_round_at(tournament: Tournament, last_began_at: datetime) -> datetime | None:
    """None for real tables, which wait for the organiser unless they have an hour each week."""
    after_break = timezone.now() + timedelta(seconds=tournament.break_seconds)
    if tournament.weekly_from is None or tournament.repeats_weekly:
        return None if tournament.is_elsewhere else after_break
    # A round that was started a little early still counts as that week's.
    since = last_began_at + timedelta(days=1)
    if tournament.is_live:  # people must know the hour, so a round that is late waits a week
        since = max(since, after_break)
    return max(after_break, weekly.next_after(since, tournament.weekly_from, tournament.time_zone))


def _end(tournament: Tournament, state: State) -> None:
    tournament.seated_rounds.filter(state=Round.State.PROPOSED).delete()
    tournament.state, tournament.ended_at, tournament.next_round_at = state, timezone.now(), None
    tournament.save()
    settle(tournament)
    events.record(TournamentEnded(tournament.id))
    live.publish(*map(live.member_topic, tournament.entries.values_list("member", flat=True)))


@transaction.atomic
def end_season(member: Member, season: Season) -> None:
    """Tournaments of it that have not started no longer belong to a season."""
    finding.require_organiser(member, finding.key_tournament(season, member))
    hold(season.tournaments.all())
    season.tournaments.filter(state=State.OPEN).update(season=None)
    season = _locked(season.pk)
    if season.tournaments.filter(state=State.RUNNING).exists():
        raise Refused("running", _("One of its tournaments is under way. Wait until that is over."))
    if season.ended_at is None:
        season.ended_at = timezone.now()
        season.save()
        ranked = season_standings(season)
        _award_season(season, ranked)
        for player, standing in ranked:
            news = say(
                "The season %(season)s is over, and your place is %(rank)s of %(players)s.",
                season=season.name,
                rank=standing.rank,
                players=len(ranked),
            )
            notify(player, Kind.TOURNAMENT, news, season.get_absolute_url())


def _award_trophies(card: Scorecard) -> None:
    """They follow the standings, so they are given again whenever a result changes."""
    tournament = card.tournament
    tournament.trophies.all().delete()
    if tournament.state == State.FINISHED and tournament.ended_at:
        Trophy.objects.bulk_create(
            Trophy(
                member_id=card.entries[standing.player].member_id,
                tournament=tournament,
                division=division if tournament.divisions > 1 else None,
                rank=standing.rank,
                won_at=tournament.ended_at,
            )
            for division, ranked in card.standings.items()
            for standing in ranked
            if _wins_a_trophy(standing, len(ranked)) and standing.player not in card.forfeited
        )
    if tournament.season_id and (season := _locked(tournament.season_id)).ended_at:
        _award_season(season, season_standings(season))


def _award_season(season: Season, ranked: Sequence[tuple[Member, Standing]]) -> None:
    assert season.ended_at
    season.trophies.all().delete()
    Trophy.objects.bulk_create(
        Trophy(member=member, season=season, rank=standing.rank, won_at=season.ended_at)
        for member, standing in ranked
        if _wins_a_trophy(standing, len(ranked))
    )


def _wins_a_trophy(standing: Standing, players: int) -> bool:
    """There is none for coming last, or for never playing."""
    return standing.games > 0 and standing.rank <= min(TROPHIES, max(1, players - 1))


def _locked(season_id: int) -> Season:
    return Season.objects.select_for_update(no_key=True).get(pk=season_id)
