"""Changes to one tournament take turns, and each leaves it with its next deadline."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.news import live
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.tournaments.actions.telling import tell
from fairtable.tournaments.limits import CHECK_IN_OPENS, MIXED_NIGHT_ENDS_AFTER, MOST_ENTRANTS
from fairtable.tournaments.models import Entry, Round, State, Tournament
from fairtable.tournaments.queries import finding
from games.messages import say

LISTS = "tournaments"  # the topic of every list of them
LOOK_AGAIN_AFTER = timedelta(seconds=5)  # while waiting for people, who may come back at any time
# A game's end is an event. This is for the case that its job was given up.
CHECK_GAMES_EVERY = timedelta(minutes=10)


def topic(tournament_id: str) -> str:
    return f"tournament:{tournament_id}"


@contextmanager
def editing(tournament_id: str, *, has_sequel: bool = False) -> Iterator[Tournament]:
    """With `has_sequel`, the sweep follows the change up, in case this process does not."""
    with transaction.atomic():
        tournament = finding.find(tournament_id, to_change=True)
        in_calendars, was_reminded = _as_in_calendars(tournament), tournament.is_reminded
        yield tournament
        is_new_edition = _as_in_calendars(tournament) != in_calendars
        tournament.edition += is_new_edition
        is_due = has_sequel and tournament.state == State.RUNNING
        save(tournament, timezone.now() if is_due else None)
        if is_new_edition or tournament.is_reminded != was_reminded:
            live.publish(LISTS)


@contextmanager
def organising(member: Member, tournament_id: str) -> Iterator[Tournament]:
    """For what an organiser can do until the tournament is over."""
    with editing(tournament_id) as tournament:
        finding.require_organiser(member, tournament)
        require_unfinished(tournament)
        yield tournament


def save(tournament: Tournament, deadline: datetime | None = None) -> None:
    tournament.deadline = deadline or min(_deadlines(tournament), default=None)
    tournament.save()
    live.publish(topic(tournament.id))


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


def require_unstarted(tournament: Tournament) -> None:
    if tournament.state != State.OPEN:
        raise Refused("started", _("This tournament has started, so its terms are fixed."))


def moved_on() -> Refused:
    return Refused("moved_on", _("The tournament has moved on. Please look again."))


def forgotten_at(night: Tournament) -> datetime:
    """When a mixed night with no table in play ends by itself."""
    seatings = night.seated_rounds.values_list("begins_at", flat=True)
    latest = max(filter(None, [night.starts_at, night.started_at, *seatings]))
    return latest + MIXED_NIGHT_ENDS_AFTER


def set_next_round(tournament: Tournament, moment: datetime | None) -> None:
    """After a long wait, people have to check in again."""
    tournament.next_round_at = moment
    tournament.is_reminded = moment is None or moment - timezone.now() <= CHECK_IN_OPENS
    if tournament.check_in_opens_at:
        tournament.entries.filter(is_program=False).update(is_checked_in=False)


def fill_free_places(tournament: Tournament, besides_telling: Entry | None = None) -> list[Entry]:
    """From the waiting list. Once it has started, only those who are here can have a place."""
    lucky = _waiting_list(tournament.id)
    if tournament.state != State.OPEN:
        lucky = [each for each in lucky if each.is_checked_in and tournament.seats_whoever_is_here]
    if lucky:
        entered = tournament.entries.filter(status=Entry.Status.ENTERED).count()
        del lucky[max(0, (tournament.most_entrants or MOST_ENTRANTS) - entered) :]
    for entry in lucky:
        set_status(entry, Entry.Status.ENTERED)
    news = say("A place has come free, and it is yours.")
    tell(tournament, [entry for entry in lucky if entry != besides_telling], news)
    return lucky


def set_status(entry: Entry, status: str) -> None:
    """It saves the whole entry. Lists of tournaments show who has a place."""
    if status != entry.status:
        live.publish(LISTS)
    entry.status = status
    entry.save()


@prepared
def _waiting_list(tournament_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(tournament=tournament_id, status=Entry.Status.WAITING)


def _as_in_calendars(tournament: Tournament) -> object:
    return tournament.plan, tournament.state, tournament.starts_at, tournament.next_round_at


def _deadlines(tournament: Tournament) -> Iterator[datetime]:
    if tournament.is_over:
        return
    if moment := tournament.next_round_at:
        yield moment if tournament.is_reminded else moment - CHECK_IN_OPENS
        return
    now, rounds = timezone.now(), finding.unfinished_rounds(tournament.id)
    in_play = [round for round in rounds if round.state == Round.State.PLAYING]
    if in_play and finding.tables_due(tournament.id, now):  # in case their starter is killed
        yield now + LOOK_AGAIN_AFTER
    if tournament.is_mixed:
        for round in in_play:
            yield now + (LOOK_AGAIN_AFTER if round.ready_by else CHECK_GAMES_EVERY)
        if not in_play:
            yield forgotten_at(tournament)
    elif not in_play:
        yield from (proposed.begins_at for proposed in rounds)
    elif not tournament.is_elsewhere:
        round = in_play[0]
        is_calling = tournament.is_live and round.ready_by
        yield now + (LOOK_AGAIN_AFTER if is_calling else CHECK_GAMES_EVERY)
        yield from filter(None, [round.ready_by, round.ends_at])
