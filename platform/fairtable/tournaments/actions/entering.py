"""Signing up, the waiting list, checking in and leaving."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from fairtable.foundation.durations import in_words
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.tournaments.actions import pairing
from fairtable.tournaments.actions.editing import require_unfinished
from fairtable.tournaments.actions.running import changing
from fairtable.tournaments.actions.telling import call_off
from fairtable.tournaments.actions.waiting_list import fill_free_places
from fairtable.tournaments.limits import CHECK_IN_OPENS, MOST_ENTRANTS
from fairtable.tournaments.models import Entry, State, Tournament
from fairtable.tournaments.queries.finding import own_entry

ENTRIES = Rate(
    "tournament_entries",
    most=120,
    seconds=600,
    refusal=gettext_lazy("You can enter tournaments %(most)s times in %(period)s. Wait a little."),
)


def join(
    member: Member, tournament_id: str, *, by_program: bool = False, partner: Member | None = None
) -> Entry:
    """It also checks in, if check-in is open. Joining again changes nothing else."""
    ENTRIES.spend(member.pk)
    with changing(tournament_id, entering=member) as tournament:
        require_open(tournament, member)
        entry = enter(tournament, member, by_program=by_program)
        if partner:
            pairing.name_partner(tournament, entry, partner)
        return entry


def play_with_anyone(member: Member, tournament_id: str) -> None:
    with changing(tournament_id) as tournament:
        pairing.name_partner(tournament, own_entry(member, tournament), None)


def check_in(member: Member, tournament_id: str) -> None:
    with changing(tournament_id) as tournament:
        require_unfinished(tournament)
        entry = own_entry(member, tournament)
        if tournament.check_in_opens_at:
            message = _("Check-in opens %(time)s before the round.")
            raise Refused("too_early", message % {"time": in_words(CHECK_IN_OPENS)})
        entry.is_checked_in, entry.needs_to_confirm = True, False
        entry.save()
        live.publish(live.member_topic(member.pk))
        fill_free_places(tournament)


def leave(member: Member, tournament_id: str) -> None:
    """Their results stay, and so does a game that they are playing."""
    with changing(tournament_id) as tournament:
        require_unfinished(tournament)
        if entry := tournament.entries.filter(member=member).first():
            withdraw(tournament, entry)


def require_open(tournament: Tournament, member: Member) -> None:
    entry = tournament.entries.filter(member=member).first()
    is_final_seated = tournament.seated_rounds.filter(is_final=True).exists()
    if reason := why_closed(tournament, entry, is_final_seated=is_final_seated):
        require_unfinished(tournament)
        raise Refused("entries_closed", reason)


def why_closed(tournament: Tournament, entry: Entry | None, *, is_final_seated: bool) -> str | None:
    """Why a member with that entry, or with none, cannot enter."""
    if tournament.is_over:
        return _("This tournament is over.")
    if entry and entry.status != Entry.Status.WITHDRAWN:
        return None
    if entry and entry.is_barred:
        return _("The organiser has withdrawn you, and only they can enter you again.")
    if tournament.state == State.RUNNING and not tournament.seats_whoever_is_here:
        return _("Entries closed when this tournament started.")
    if tournament.has_final and is_final_seated:
        return _("Entries closed when the final was seated.")
    return None


def enter(
    tournament: Tournament, member: Member, *, by_program: bool = False, skips_queue: bool = False
) -> Entry:
    entry = tournament.entries.filter(member=member).first()
    if entry is None and tournament.entries.count() >= MOST_ENTRANTS:
        message = _("A tournament takes %(most)s entries at most.") % {"most": MOST_ENTRANTS}
        raise Refused("full", message)
    entry = entry or Entry(tournament=tournament, member=member, status=Entry.Status.WITHDRAWN)
    if entry.status == Entry.Status.WITHDRAWN:
        entry.status, entry.entered_at = Entry.Status.WAITING, timezone.now()
        entry.is_barred, entry.replaced_by = False, None
    if skips_queue:
        entry.status = Entry.Status.ENTERED
    entry.is_program, entry.needs_to_confirm = by_program, False
    entry.is_checked_in = by_program or not tournament.check_in_opens_at
    entry.save()
    fill_free_places(tournament, besides_telling=entry)
    entry.refresh_from_db(fields=["status"])
    return entry


def withdraw(tournament: Tournament, entry: Entry) -> None:
    entry.status, entry.is_checked_in = Entry.Status.WITHDRAWN, False
    if tournament.state == State.OPEN:  # later, a pair waits for its partner to come back
        pairing.part(tournament, entry)
    if entry.is_barred or tournament.state != State.OPEN:
        entry.save()
    else:
        entry.delete()
    call_off(tournament, [entry])
    live.publish(live.member_topic(entry.member_id))
    fill_free_places(tournament)
