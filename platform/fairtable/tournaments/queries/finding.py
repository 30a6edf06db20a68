"""Finding tournaments, and who may run them."""

from http import HTTPStatus

from django.db.models import Case, F, Func, OuterRef, Q, QuerySet, Subquery, When
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.permissions import Audience, require
from fairtable.foundation import milliseconds
from fairtable.foundation.refused import Refused
from fairtable.tables.models import is_table_id
from fairtable.tables.queries import no_such_table
from fairtable.tournaments.models import (
    Entry,
    Organiser,
    Round,
    RoundTable,
    Season,
    State,
    Tournament,
)


def find(tournament_id: str, among: QuerySet[Tournament] | None = None) -> Tournament:
    tournaments = Tournament.objects.all() if among is None else among
    if is_table_id(tournament_id):
        for tournament in tournaments.filter(id=tournament_id):
            return tournament
    raise Refused("no_tournament", _("There is no such tournament."), HTTPStatus.NOT_FOUND)


def is_appointed(member: Member) -> bool:
    return Organiser.objects.filter(member=member).exists()


def may_organise(member: Member | None, tournament: Tournament | None = None) -> bool:
    if member is None:
        return False
    try:
        require_organiser(member, tournament)
    except Refused:
        return False
    return True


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


def current_round(tournament: Tournament) -> Round | None:
    return tournament.seated_rounds.exclude(state=Round.State.OVER).first()


def tables_due(tournament_id: str, now: int) -> QuerySet[RoundTable]:
    """Those that have not started, though their players are ready or their time has come."""
    moment = milliseconds.as_datetime(now)
    is_time_up = Q(round__ready_by__lte=moment) | Q(round__ends_at__lte=moment)
    return RoundTable.objects.filter(
        is_time_up | ~Q(places__is_ready=False),
        round__tournament=tournament_id,
        round__tournament__state=State.RUNNING,
        round__state=Round.State.PLAYING,
        state=RoundTable.State.WAITING,
    )


def own_entry(member: Member, tournament: Tournament) -> Entry:
    entry = tournament.entries.exclude(status=Entry.Status.WITHDRAWN).filter(member=member).first()
    if entry is None:
        raise Refused("not_entered", _("You have not entered this tournament."))
    return entry


def table_of(tournament: Tournament, table_id: int) -> RoundTable:
    """One that players can see."""
    tables = RoundTable.objects.filter(round__tournament=tournament, pk=table_id)
    for table in tables.exclude(round__state=Round.State.PROPOSED).select_related("round"):
        return table
    raise no_such_table()


def key_tournament(season: Season, member: Member | None) -> Tournament | None:
    """Whoever may run this one may end the season: one of the member's own, if there is any."""
    return season.tournaments.filter(organiser=member).first() or season.tournaments.first()
