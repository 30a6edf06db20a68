"""What an organiser can do about who plays."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.lobby.actions.opening import require_within
from fairtable.play.moving import uptime
from fairtable.tournaments.actions import ending, entering, seating
from fairtable.tournaments.actions.editing import (
    fill_free_places,
    organising,
    require_uncancelled,
    require_unfinished,
    require_unstarted,
)
from fairtable.tournaments.actions.running import changing
from fairtable.tournaments.actions.telling import note, tell
from fairtable.tournaments.models import Entry, Format, Round, State, Tournament
from fairtable.tournaments.queries import finding
from fairtable.tournaments.queries.next_round import unplayed_now
from fairtable.tournaments.queries.scorecard import Scorecard
from games.messages import Player, say


def add(member: Member, tournament_id: str, player: Member) -> None:
    """Even when the tournament is full, or has ended for want of players."""
    with changing(tournament_id, entering=player) as tournament:
        finding.require_organiser(member, tournament)
        require_uncancelled(tournament)
        earlier = finding.any_entry(player, tournament)
        is_closed = tournament.state != State.OPEN and tournament.format == Format.KNOCKOUT
        if is_closed and not (earlier and earlier.places.exists()):
            message = _("Once a knockout has started, a player can only replace another.")
            raise Refused("entries_closed", message)
        if earlier and earlier.status == Entry.Status.ENTERED:
            raise _already_in(player)
        entry = _enter(member, tournament, player)
        if tournament.state != State.OPEN and not tournament.seats_whoever_is_here:
            entry.division = entry.division or tournament.divisions
            entry.save()
            note(tournament, member, say("%(player)s was added.", player=Player(0)), subject=player)
        ending.reopen_if_incomplete(tournament, member)
        require_unfinished(tournament)


def admit(member: Member, tournament_id: str, entry_id: int) -> None:
    """Gives a place to someone on the waiting list."""
    add(member, tournament_id, finding.entry_of(finding.find(tournament_id), entry_id).member)


def withdraw(member: Member, tournament_id: str, entry_id: int) -> None:
    with changing_field(member, tournament_id) as tournament:
        entry = finding.entry_of(tournament, entry_id)
        _bar(tournament, entry)
        news = say("%(player)s was withdrawn.", player=Player(0))
        note(tournament, member, news, subject=entry.member)


def replace(member: Member, tournament_id: str, entry_id: int, player: Member) -> None:
    """The newcomer takes over every game that has not started. Points stay with who won them."""
    now = uptime.now()
    with changing_field(member, tournament_id, entering=player) as tournament:
        old, round = finding.entry_of(tournament, entry_id), finding.current_round(tournament)
        if tournament.is_mixed:
            message = _("At a mixed night, enter the one and withdraw the other.")
            raise Refused("bad_format", message)
        if old.member == player or _has_a_place(tournament, player):
            raise _already_in(player)
        if tournament.has_final and old.places.filter(round__is_final=True).exists():
            message = _("The final is for the leaders. Withdraw one, and the next takes the seat.")
            raise Refused("final_for_leaders", message)
        new = _enter(member, tournament, player)
        new.division, new.team, old.replaced_by = old.division, old.team, new
        new.save()
        _hand_over(tournament, old, new)
        _bar(tournament, old)
        if round and round.state == Round.State.PLAYING and new.places.filter(round=round).exists():
            seating.call(tournament, round, [new], now)
        news = say("%(player)s was replaced by %(other)s.", player=Player(0), other=Player(1))
        note(tournament, member, news, subject=old.member, successor=player)


def set_checked_in(member: Member, tournament_id: str, entry_id: int, is_here: bool) -> None:
    with changing_field(member, tournament_id) as tournament:
        entry = finding.entry_of(tournament, entry_id)
        entry.is_checked_in, entry.needs_to_confirm = is_here, True
        entry.save()
        live.publish(live.member_topic(entry.member_id))
        fill_free_places(tournament)


def set_division(member: Member, tournament_id: str, entry_id: int, division: int) -> None:
    with organising(member, tournament_id) as tournament:
        require_unstarted(tournament)
        require_within("division", _("The division"), division, range(1, tournament.divisions + 1))
        entry = finding.entry_of(tournament, entry_id)
        entry.division = division
        entry.save()


@contextmanager
def changing_field(
    member: Member, tournament_id: str, entering: Member | None = None
) -> Iterator[Tournament]:
    with changing(tournament_id, entering=entering) as tournament:
        finding.require_organiser(member, tournament)
        require_unfinished(tournament)
        yield tournament


def _has_a_place(tournament: Tournament, player: Member) -> bool:
    """In a knockout, someone who is out or who missed the start can be a substitute."""
    entry = finding.any_entry(player, tournament)
    if entry is None:
        return False
    if entry.places.exclude(round__state=Round.State.OVER).exists():
        return True
    if tournament.format == Format.KNOCKOUT and (card := Scorecard(tournament)).rounds:
        return entry.pk in card.going_on
    return entry.status == Entry.Status.ENTERED


def _enter(organiser: Member, tournament: Tournament, player: Member) -> Entry:
    if player.is_suspended or player.deleted_at:
        raise Refused("cannot_play", _("%(name)s cannot play at present.") % {"name": player.name})
    earlier = finding.any_entry(player, tournament)
    is_program = bool(earlier and earlier.is_program)
    entry = entering.enter(tournament, player, by_program=is_program, skips_queue=True)
    if player != organiser:
        entry.needs_to_confirm = True
        entry.save()
        news = say("%(name)s has entered you. You can leave at no cost.", name=organiser.name)
        tell(tournament, [entry], news, sender=organiser)
    return entry


def _already_in(player: Member) -> Refused:
    message = _("%(name)s is already in this tournament.") % {"name": player.name}
    return Refused("already_entered", message)


def _bar(tournament: Tournament, entry: Entry) -> None:
    entry.is_barred = True
    entering.withdraw(tournament, entry)
    tell(tournament, [entry], say("The organiser has withdrawn you."))


def _hand_over(tournament: Tournament, old: Entry, new: Entry) -> None:
    """The partner, the seat at a table that has not started, and a league's rounds to come."""
    for other in tournament.entries.filter(member=old.partner_id or 0, partner=old.member_id):
        other.partner, new.partner, old.partner = new.member, other.member, None
        Entry.objects.bulk_update([other, new, old], ["partner"])
    if (part := unplayed_now(tournament)) and old.pk in part.seated:
        seating.hand_over(part.seated[old.pk].place, new)
    tournament.schedule = {
        division: {number: each.with_substitute(old.pk, new.pk) for number, each in rounds.items()}
        for division, rounds in tournament.schedule.items()
    }
