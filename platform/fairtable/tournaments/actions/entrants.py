"""What an organiser can do about who plays."""

from http import HTTPStatus

from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.core.refused import Refused
from fairtable.lobby.actions.opening import require_within
from fairtable.tournaments.actions import entering
from fairtable.tournaments.actions.editing import organising
from fairtable.tournaments.actions.telling import note, tell
from fairtable.tournaments.models import Entry, Format, Place, Round, RoundTable, State, Tournament
from fairtable.tournaments.queries.finding import find
from games.messages import Player, say


def add(member: Member, tournament_id: str, player: Member) -> None:
    """Even when the tournament is full."""
    with organising(member, tournament_id) as tournament:
        if tournament.state == State.RUNNING and tournament.format == Format.KNOCKOUT:
            raise Refused(
                "entries_closed",
                _("Once a knockout has started, a player can only replace another."),
            )
        entry = _enter(member, tournament, player)
        if tournament.state == State.RUNNING and tournament.format == Format.LEAGUE:
            entry.division = entry.division or tournament.divisions
            entry.save()
            note(tournament, member, say("%(player)s was added.", player=Player(0)), subject=player)


def admit(member: Member, tournament_id: str, entry_id: int) -> None:
    """Gives a place to someone on the waiting list."""
    add(member, tournament_id, _entry(find(tournament_id), entry_id).member)


def withdraw(member: Member, tournament_id: str, entry_id: int) -> None:
    with organising(member, tournament_id) as tournament:
        entry = _entry(tournament, entry_id)
        _bar(tournament, entry)
        news = say("%(player)s was withdrawn.", player=Player(0))
        note(tournament, member, news, subject=entry.member)


def replace(member: Member, tournament_id: str, entry_id: int, player: Member) -> None:
    """The newcomer takes over every game that has not started. Points stay with who won them."""
    with organising(member, tournament_id) as tournament:
        old = _entry(tournament, entry_id)
        places = Place.objects.filter(round__tournament=tournament, entry__member=player)
        if tournament.format == Format.KNOCKOUT and places.exists():
            message = _("%(name)s has already played in this knockout.") % {"name": player.name}
            raise Refused("has_played", message)
        if old.member == player or places.exclude(round__state=Round.State.OVER).exists():
            raise _already_in(player)
        new = _enter(member, tournament, player)
        new.division, old.replaced_by = old.division, new
        new.save()
        _hand_over(tournament, old, new)
        _bar(tournament, old)
        news = say("%(player)s was replaced by %(other)s.", player=Player(0), other=Player(1))
        note(tournament, member, news, subject=old.member, successor=player)


def set_checked_in(member: Member, tournament_id: str, entry_id: int, is_here: bool) -> None:
    with organising(member, tournament_id) as tournament:
        entry = _entry(tournament, entry_id)
        entry.is_checked_in, entry.needs_to_confirm = is_here, True
        entry.save()
        entering.fill_free_places(tournament)


def set_division(member: Member, tournament_id: str, entry_id: int, division: int) -> None:
    with organising(member, tournament_id) as tournament:
        if tournament.state != State.OPEN:
            raise Refused("started", _("This tournament has started, so its terms are fixed."))
        require_within("division", _("The division"), division, range(1, tournament.divisions + 1))
        entry = _entry(tournament, entry_id)
        entry.division = division
        entry.save()


def _entry(tournament: Tournament, entry_id: int) -> Entry:
    for entry in tournament.entries.filter(pk=entry_id).exclude(status=Entry.Status.WITHDRAWN):
        return entry
    raise Refused("not_entered", _("That player is no longer entered."), HTTPStatus.NOT_FOUND)


def _enter(organiser: Member, tournament: Tournament, player: Member) -> Entry:
    if player.is_suspended or player.deleted_at:
        raise Refused("cannot_play", _("%(name)s cannot play at present.") % {"name": player.name})
    earlier = tournament.entries.filter(member=player).first()
    # Someone who entered a knockout and missed its start can still be a substitute.
    is_in_reserve = tournament.state == State.RUNNING and tournament.format == Format.KNOCKOUT
    if earlier and earlier.status == Entry.Status.ENTERED and not is_in_reserve:
        raise _already_in(player)
    is_program = bool(earlier and earlier.is_program)
    entry = entering.enter(tournament, player, by_program=is_program, skips_queue=True)
    if player != organiser:
        entry.needs_to_confirm = True
        entry.save()
        news = say("%(name)s has entered you. You can leave at no cost.", name=organiser.name)
        tell(tournament, [entry], news, sender=organiser)
    return entry


def _already_in(player: Member) -> Refused:
    return Refused("already_entered", _("%(name)s is already playing.") % {"name": player.name})


def _bar(tournament: Tournament, entry: Entry) -> None:
    entry.is_barred = True
    entering.withdraw(tournament, entry)
    tell(tournament, [entry], say("The organiser has withdrawn you."))


def _hand_over(tournament: Tournament, old: Entry, new: Entry) -> None:
    # The site cannot know when a game played elsewhere begins.
    unplayed = [RoundTable.State.WAITING, *[RoundTable.State.PLAYING] * tournament.is_elsewhere]
    old.places.filter(table__state__in=unplayed).update(entry=new, is_ready=False)
    old.places.filter(round__state=Round.State.PROPOSED).update(entry=new)
    tournament.schedule = {
        division: {
            number: seating.with_substitute(old.pk, new.pk) for number, seating in rounds.items()
        }
        for division, rounds in tournament.schedule.items()
    }
