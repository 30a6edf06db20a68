"""Finding tournaments and their rows, the games that they can play, and who may run them."""

from contextlib import suppress
from datetime import datetime
from http import HTTPStatus

from django.db.models import Case, F, Func, OuterRef, Q, QuerySet, Subquery, When
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation.prepared import prepared
from fairtable.foundation.refused import Refused
from fairtable.lobby.queries import offered_games
from fairtable.tables.models import TableState, is_table_id
from fairtable.tables.queries import no_such_table
from fairtable.tournaments.limits import TABLE_SIZES
from fairtable.tournaments.models import (
    Entry,
    Organiser,
    Round,
    RoundTable,
    Season,
    State,
    Tournament,
)
from games.abilities import abilities_of
from games.contract import About, AnyGame


def find(tournament_id: str, *, to_change: bool = False) -> Tournament:
    for tournament in _with_id(tournament_id, to_change) if is_table_id(tournament_id) else ():
        return tournament
    raise Refused("no_tournament", _("There is no such tournament."), HTTPStatus.NOT_FOUND)


@prepared
def _with_id(tournament_id: str, to_change: bool) -> QuerySet[Tournament]:
    found = Tournament.objects.filter(id=tournament_id)
    return found.select_for_update(no_key=True) if to_change else found


def is_appointed(member: Member) -> bool:
    return Organiser.objects.filter(member=member).exists()


def may_organise(member: Member | None, tournament: Tournament | None = None) -> bool:
    with suppress(Refused):
        if member:
            require_organiser(member, tournament)
            return True
    return False


def require_organiser(member: Member, tournament: Tournament | None = None) -> None:
    """An appointed organiser runs their own tournaments. Moderators and the owner run any."""
    require(member, Audience.MEMBER)
    if (tournament is None or tournament.organiser_id == member.pk) and is_appointed(member):
        return None
    if member.can_moderate:
        return require(member, Audience.MODERATOR)
    if tournament:
        message = _("Only this tournament's organiser, or a moderator, can do this.")
    else:
        message = _("Only an organiser can do this. The site's owner can make you one.")
    raise Refused("organisers_only", message, HTTPStatus.FORBIDDEN)


def listed() -> QuerySet[Tournament]:
    """Each with its number of `entrants`."""
    entered = Entry.objects.filter(tournament=OuterRef("pk"), status=Entry.Status.ENTERED)
    count = entered.order_by().values(count=Func("pk", function="COUNT"))
    return Tournament.objects.defer("stored_schedule").annotate(entrants=Subquery(count))


def coming_up() -> QuerySet[Tournament]:
    """Tonight's first, and then the soonest. A league that takes months must not hide those."""
    unfinished = listed().filter(state__in=[State.OPEN, State.RUNNING])
    is_tonight = Q(
        state=State.RUNNING, next_round_at=None, is_turn_based=False, terms__isnull=False
    )
    soonest = F("next_round_at").asc(nulls_last=True)
    return unfinished.order_by(Case(When(is_tonight, 0), default=1), soonest, "state", "created_at")


def past() -> QuerySet[Tournament]:
    return listed().exclude(ended_at=None).order_by("-ended_at")


@prepared
def unfinished_rounds(tournament_id: str) -> QuerySet[Round]:
    """Only a mixed night has more than one."""
    return Round.objects.filter(tournament=tournament_id).exclude(state=Round.State.OVER)


def current_round(tournament: Tournament) -> Round | None:
    return next(iter(unfinished_rounds(tournament.id)), None)


@prepared
def unfinished_tables(round_id: int) -> QuerySet[RoundTable]:
    return RoundTable.objects.filter(round=round_id).exclude(state=RoundTable.State.OVER)


@prepared
def tables_in_play(tournament_id: str) -> QuerySet[RoundTable]:
    """Those whose game is on this site."""
    tables = RoundTable.objects.filter(round__tournament=tournament_id, game__isnull=False)
    return tables.filter(state=RoundTable.State.PLAYING).select_related("round")


@prepared
def tables_just_ended(tournament_id: str) -> QuerySet[RoundTable]:
    """In any round, since one may have ended without a game that all had withdrawn from."""
    over = (TableState.FINISHED, TableState.ABANDONED)
    tables = RoundTable.objects.filter(round__tournament=tournament_id, game__state__in=over)
    return tables.filter(state=RoundTable.State.PLAYING)


@prepared
def tables_due(tournament_id: str, moment: datetime) -> QuerySet[RoundTable]:
    """Those that have not started, though their players are ready or their time has come."""
    is_time_up = Q(round__ready_by__lte=moment) | Q(round__ends_at__lte=moment)
    return RoundTable.objects.filter(
        is_time_up | ~Q(places__is_ready=False),
        round__tournament=tournament_id,
        round__tournament__state=State.RUNNING,
        round__state=Round.State.PLAYING,
        state=RoundTable.State.WAITING,
    )


def any_entry(member: Member, tournament: Tournament) -> Entry | None:
    """Even one that is withdrawn."""
    return next(iter(_entries_of(member.pk, tournament.id)), None)


@prepared
def _entries_of(member_id: int, tournament_id: str) -> QuerySet[Entry]:
    return Entry.objects.filter(member=member_id, tournament=tournament_id)


def own_entry(member: Member, tournament: Tournament) -> Entry:
    entry = any_entry(member, tournament)
    if entry is None or entry.status == Entry.Status.WITHDRAWN:
        raise Refused("not_entered", _("You have not entered this tournament."))
    return entry


def entry_of(tournament: Tournament, entry_id: int) -> Entry:
    for entry in tournament.entries.filter(pk=entry_id).exclude(status=Entry.Status.WITHDRAWN):
        return entry
    raise Refused("not_entered", _("That player is no longer entered."), HTTPStatus.NOT_FOUND)


def table_of(tournament: Tournament, table_id: int) -> RoundTable:
    """One that players can see."""
    tables = RoundTable.objects.filter(round__tournament=tournament, pk=table_id)
    for table in tables.exclude(round__state=Round.State.PROPOSED).select_related("round"):
        return table
    raise no_such_table()


def key_tournament(season: Season, member: Member | None) -> Tournament | None:
    """Whoever may run this one may end the season: one of the member's own, if there is any."""
    return season.tournaments.filter(organiser=member).first() or season.tournaments.first()


def table_sizes(about: About) -> list[int]:
    """Partners play in pairs."""
    sizes = [size for size in TABLE_SIZES if size in about.players]
    return [size for size in sizes if size == 2 * about.sides] if about.sides else sizes


def why_unsuited(game: AnyGame) -> str | None:
    if not table_sizes(game.about):
        why = _("A tournament seats tables of two to six, and partners in pairs.")
    elif abilities_of(game).has_secret_sides:
        why = _("Its sides are secret and drawn by lot, so places would say little.")
    elif not game.about.has_computer_player:
        why = _("It has no computer player to take the seat of someone who does not come.")
    else:
        return None
    message = _("There are no tournaments of %(game)s. %(why)s")
    return message % {"game": game.about.name, "why": why}


def suited_games() -> dict[str, About]:
    return {key: game.about for key, game in offered_games().items() if not why_unsuited(game)}
