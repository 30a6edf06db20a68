"""What an organiser can do to the rounds, and to the whole tournament."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation import milliseconds, texts
from fairtable.foundation.durations import as_message
from fairtable.foundation.field_refusals import bad
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions.opening import require_within
from fairtable.play import actions as play
from fairtable.play.moving import uptime
from fairtable.tables.models import CannotBePlayed
from fairtable.talk.chat.actions import post_to_tables
from fairtable.tournaments import limits
from fairtable.tournaments.actions import beginning, ending, running, seating
from fairtable.tournaments.actions.editing import moved_on, organising, require_uncancelled
from fairtable.tournaments.actions.tables import start_the_rest
from fairtable.tournaments.actions.telling import note, tell_everyone
from fairtable.tournaments.models import Format, Round, RoundTable, State, Tournament
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.next_round import is_complete, next_draw, unplayed_in
from fairtable.tournaments.queries.scorecard import Scorecard
from games.messages import say, say_count


def start(member: Member, tournament_id: str) -> None:
    """Seats the first round now. Before check-in has opened, everyone who entered is seated."""
    with organising(member, tournament_id) as tournament:
        if tournament.state != State.OPEN:
            raise Refused("started", _("This tournament has already started."))
        _bring_forward(tournament)
        if not beginning.has_enough_players(tournament):
            raise _too_few(tournament.fewest_players)
        beginning.begin(tournament)
    seating.seat_round_if_due(tournament_id)


def prefer_computers(member: Member, tournament_id: str) -> None:
    """To byes, from the next round on."""
    with organising(member, tournament_id) as tournament:
        is_fixed = tournament.state != State.OPEN and not tournament.seats_whoever_is_here
        if is_fixed or tournament.is_elsewhere or finding.current_round(tournament):
            raise moved_on()
        tournament.prefers_computers = True


def seat_now(member: Member, tournament_id: str, number: int) -> None:
    """Seats real tables, which wait for this. For others it cuts the break short."""
    with organising(member, tournament_id) as tournament:
        is_next = tournament.seated_rounds.count() + 1 == number and not tournament.is_mixed
        if tournament.state != State.RUNNING or finding.current_round(tournament) or not is_next:
            raise moved_on()
        _bring_forward(tournament)
        card = Scorecard(tournament)
        if tournament.is_elsewhere and not (next_draw(card).is_playable or is_complete(card)):
            raise _too_few(2)
    seating.seat_round_if_due(tournament_id)


def seat_again(member: Member, tournament_id: str, number: int) -> None:
    """Draws the real tables that have no result again, from the results and the field."""
    with organising(member, tournament_id) as tournament:
        part = unplayed_in(Scorecard(tournament))
        if not (part and part.round.row.number == number and part.is_out_of_date):
            raise moved_on()
        if not part.can_be_redrawn:
            raise _too_few(2)
    seating.redraw(tournament_id, is_asked=True)
    running.advance(tournament_id)


def swap(member: Member, tournament_id: str, one_place: int, other_place: int) -> None:
    with organising(member, tournament_id) as tournament:
        places = _proposed(tournament).places.select_related("entry")
        found = [place for place in places if place.pk in (one_place, other_place)]
        entries = [place.entry for place in found if place.entry]
        if len(entries) != 2:
            raise bad("swap", _("Choose two different players."))
        if entries[0].division != entries[1].division:
            raise Refused("bad_swap", _("Those two are in different divisions."))
        one, other = found
        one.table_id, other.table_id = other.table_id, one.table_id
        one.turn, other.turn = other.turn, one.turn
        one.save()
        other.save()


def publish_seating(member: Member, tournament_id: str, round_id: int) -> None:
    now = uptime.now()
    with organising(member, tournament_id) as tournament:
        round = _proposed(tournament)
        if round.pk != round_id:
            raise moved_on()
        seating.publish(tournament, round, now)
    start_the_rest(tournament_id)


def write_to_all(member: Member, tournament_id: str, text: str) -> None:
    with organising(member, tournament_id) as tournament:
        line = post_to_tables(member, tournament.room, _games_in_progress(tournament), text)
        tournament.announcement = line
        news = say("%(name)s writes: %(text)s", name=member.name, text=line.text)
        tell_everyone(tournament, news, member)


def add_time(member: Member, tournament_id: str, minutes: int) -> None:
    """To the round's time limit, and to every clock at its tables."""
    most = limits.MOST_TIME_ADDED // timedelta(minutes=1)
    if not 1 <= minutes <= most:
        raise bad("minutes", _("Add from 1 to %(most)s minutes.") % {"most": most})
    span = minutes * milliseconds.MINUTE
    with organising(member, tournament_id) as tournament:
        round = finding.current_round(tournament)
        if round is None or round.state != Round.State.PLAYING:
            raise Refused("no_round", _("No round is being played."))
        if round.ends_at:
            round.ends_at = max(round.ends_at, timezone.now()) + timedelta(minutes=minutes)
            round.save()
        news = say(
            "Round %(round)s was given %(time)s more.", round=round.number, time=as_message(span)
        )
        note(tournament, member, news)
        games = _games_in_progress(tournament)
    for table_id in games:
        with suppress(CannotBePlayed):
            play.add_time(table_id, span, as_message(span))


def score_as_it_stands(member: Member, tournament_id: str, round_table_id: int) -> None:
    with organising(member, tournament_id) as tournament:
        table = finding.table_of(tournament, round_table_id)
        if table.state != RoundTable.State.PLAYING or table.game is None or table.game.is_over:
            raise Refused("not_playing", _("No game is in progress at that table."))
        news = say(
            "The game at table %(table)s in round %(round)s was scored as it stood.",
            table=table.number,
            round=table.round.number,
        )
        note(tournament, member, news)
    running.end_game(table)
    running.advance(tournament_id)


def set_rounds(member: Member, tournament_id: str, rounds: int) -> None:
    """To play on, even after the end, or to end early."""
    with running.changing(tournament_id) as tournament:
        finding.require_organiser(member, tournament)
        require_uncancelled(tournament)
        seated = tournament.seated_rounds.all()
        if tournament.is_mixed:
            raise Refused("bad_rounds", _("A mixed night goes on until you end it."))
        if tournament.format == Format.KNOCKOUT or seated.filter(is_final=True).exists():
            raise Refused("bad_rounds", _("This tournament ends with its final."))
        allowed = range(max(1, seated.count()), limits.MOST_ROUNDS + 1)
        require_within("rounds", _("The number of rounds"), rounds, allowed)
        if rounds != tournament.rounds:
            tournament.rounds, tournament.until_all_met = rounds, False
            news = say_count("It now has %(count)s round.", "It now has %(count)s rounds.", rounds)
            note(tournament, member, news)
        is_between_rounds = tournament.state == State.RUNNING and not finding.current_round(
            tournament
        )
        if is_between_rounds and rounds == seated.count() and not tournament.has_final:
            ending.finish(tournament)
        else:
            ending.reopen_if_incomplete(tournament, member)


def cancel(member: Member, tournament_id: str, reason: str, *, for_good: bool = False) -> None:
    """A weekly night that has not started comes back next week, unless `for_good`."""
    with organising(member, tournament_id) as tournament:
        reason = reason.strip() and texts.checked(reason, limits.LONGEST_REASON)
        if for_good:
            tournament.weekly_from = None
        ending.cancel(tournament, member, say("It was cancelled."), reason)


def _bring_forward(tournament: Tournament) -> None:
    if tournament.check_in_opens_at:
        tournament.entries.update(is_checked_in=True, needs_to_confirm=True)
    tournament.next_round_at, tournament.is_reminded = timezone.now(), True


def _proposed(tournament: Tournament) -> Round:
    round = finding.current_round(tournament)
    if round is None or round.state != Round.State.PROPOSED or tournament.is_mixed:
        raise moved_on()
    return round


def _games_in_progress(tournament: Tournament) -> list[str]:
    return [table.game_id for table in finding.tables_in_play(tournament.id) if table.game_id]


def _too_few(count: int) -> Refused:
    message = _("It needs at least %(count)s players who have entered and checked in.")
    return Refused("too_few_players", message % {"count": count})
