"""What a player does about their own entry: signing up, partners, teams, checking in, leaving."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.permissions import require_right_to_write
from fairtable.foundation.durations import in_words
from fairtable.foundation.field_refusals import bad, checked_name
from fairtable.foundation.limits.rates import Rate
from fairtable.foundation.news import live
from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import take_back
from fairtable.notifications.models import Kind
from fairtable.play_log.limits import LONGEST_NAME as LONGEST_TEAM
from fairtable.play_log.spellings import key_of
from fairtable.talk.blocks.queries import has_blocked
from fairtable.tournaments.actions.editing import (
    editing,
    fill_free_places,
    require_unfinished,
    set_status,
)
from fairtable.tournaments.actions.running import changing
from fairtable.tournaments.actions.telling import call_off, tell
from fairtable.tournaments.limits import CHECK_IN_OPENS, MOST_ENTRANTS
from fairtable.tournaments.models import Entry, Round, State, Tournament
from fairtable.tournaments.queries.finding import any_entry, entry_of, own_entry, require_organiser
from games.messages import say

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
        entry = enter_if_open(tournament, member, by_program=by_program)
        if partner:
            _name_partner(tournament, entry, partner)
        return entry


def play_with_anyone(member: Member, tournament_id: str) -> None:
    with changing(tournament_id) as tournament:
        _name_partner(tournament, own_entry(member, tournament), None)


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
        if entry := any_entry(member, tournament):
            withdraw(tournament, entry)


def set_team(member: Member, tournament_id: str, team: str, entry_id: int | None = None) -> None:
    """Their own, until they are first seated. An organiser can set anyone's at any time."""
    team = team.strip() and checked_name("team", team, LONGEST_TEAM)
    with editing(tournament_id) as tournament:
        require_unfinished(tournament)
        entry = entry_of(tournament, entry_id) if entry_id else own_entry(member, tournament)
        names = tournament.entries.exclude(pk=entry.pk).values_list("team", flat=True)
        team = next((name for name in names if key_of(name) == key_of(team)), team)
        if team == entry.team:
            return
        require_right_to_write(member)
        if entry_id or entry.places.exclude(round__state=Round.State.PROPOSED).exists():
            require_organiser(member, tournament)  # or players could take points to another team
        entry.team = team
        entry.save(update_fields=["team"])


def enter_if_open(tournament: Tournament, member: Member, *, by_program: bool) -> Entry:
    require_unfinished(tournament)
    has_final = tournament.has_final and tournament.seated_rounds.filter(is_final=True).exists()
    if reason := why_closed(tournament, any_entry(member, tournament), is_final_seated=has_final):
        raise Refused("entries_closed", reason)
    return enter(tournament, member, by_program=by_program)


def why_closed(tournament: Tournament, entry: Entry | None, *, is_final_seated: bool) -> str | None:
    """Why a member with that entry, or with none, cannot enter an unfinished tournament."""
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
    entry = any_entry(member, tournament)
    if entry is None and tournament.entries.count() >= MOST_ENTRANTS:
        message = _("A tournament takes %(most)s entries at most.") % {"most": MOST_ENTRANTS}
        raise Refused("full", message)
    entry = entry or Entry(tournament=tournament, member=member, status=Entry.Status.WITHDRAWN)
    if (status := entry.status) == Entry.Status.WITHDRAWN:
        status, entry.entered_at = Entry.Status.WAITING, timezone.now()
        entry.is_barred, entry.replaced_by = False, None
    entry.is_program, entry.needs_to_confirm = by_program, False
    entry.is_checked_in = by_program or not tournament.check_in_opens_at
    set_status(entry, Entry.Status.ENTERED if skips_queue else status)
    if entry in fill_free_places(tournament, besides_telling=entry):
        entry.status = Entry.Status.ENTERED
    return entry


def withdraw(tournament: Tournament, entry: Entry) -> None:
    entry.is_checked_in = False
    if tournament.state == State.OPEN:  # later, a pair waits for its partner to come back
        _part(tournament, entry)
    set_status(entry, Entry.Status.WITHDRAWN)
    if tournament.state == State.OPEN and not entry.is_barred:
        entry.delete()
    call_off(tournament, [entry])
    live.publish(live.member_topic(entry.member_id))
    fill_free_places(tournament)


def _name_partner(tournament: Tournament, entry: Entry, partner: Member | None) -> None:
    """They are a pair once the partner has named them too. None leaves it to the draw."""
    member = entry.member
    if partner == entry.partner:
        return
    if not tournament.sides:
        raise bad("partner", _("This game has no partners to choose."))
    if not tournament.can_change_partners:
        raise Refused("started", _("Partners were fixed when this tournament started."))
    if partner and (partner == member or partner.deleted_at or partner.is_suspended):
        raise bad("partner", _("%(name)s cannot be your partner.") % {"name": partner.name})
    _part(tournament, entry)
    entry.partner = partner
    entry.save(update_fields=["partner"])
    if partner is None or has_blocked(partner.pk, member.pk):
        return
    news = say("%(name)s asks you to be their partner.", name=member.name)
    if tournament.entries.filter(member=partner, partner=member).exists():
        news = say("%(name)s has agreed to be your partner.", name=member.name)
    tell(tournament, [Entry(member=partner)], news, sender=member)


def _part(tournament: Tournament, entry: Entry) -> None:
    """Ends their pair, or takes back their request. The caller saves the entry."""
    if entry.partner_id is None:
        return
    url, member = tournament.get_absolute_url(), entry.member
    take_back(entry.partner_id, kind=Kind.TOURNAMENT, url=url, sender=member, is_read=False)
    for other in tournament.entries.filter(member=entry.partner_id, partner=member):
        other.partner = None
        other.save(update_fields=["partner"])
        tell(tournament, [other], say("Your pair has ended, so you will be given a partner."))
    entry.partner = None
