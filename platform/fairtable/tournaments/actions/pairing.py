"""Entering as a pair, in a game with partners."""

from random import Random

from django.utils.translation import gettext as _

from accounts.models import Member
from fairtable.foundation.field_refusals import bad
from fairtable.foundation.refused import Refused
from fairtable.notifications.actions import take_back
from fairtable.notifications.models import Kind
from fairtable.talk.blocks.queries import has_blocked
from fairtable.tournaments.actions.telling import tell
from fairtable.tournaments.models import Entry, Tournament
from fairtable.tournaments.queries.next_round import kept_apart
from fairtable.tournaments.queries.scorecard import Scorecard
from fairtable.tournaments.seating.partners import paired
from games.messages import say


def name_partner(tournament: Tournament, entry: Entry, partner: Member | None) -> None:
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
    part(tournament, entry)
    entry.partner = partner
    entry.save(update_fields=["partner"])
    if partner is None or has_blocked(partner.pk, member.pk):
        return
    news = say("%(name)s asks you to be their partner.", name=member.name)
    if tournament.entries.filter(member=partner, partner=member).exists():
        news = say("%(name)s has agreed to be your partner.", name=member.name)
    tell(tournament, [Entry(member=partner)], news, sender=member)


def part(tournament: Tournament, entry: Entry) -> None:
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


def hand_over(tournament: Tournament, old: Entry, new: Entry) -> None:
    """A substitute takes over the partner too."""
    for other in tournament.entries.filter(member=old.partner_id or 0, partner=old.member_id):
        other.partner, new.partner, old.partner = new.member, other.member, None
        Entry.objects.bulk_update([other, new, old], ["partner"])


def pair_the_rest(tournament: Tournament, players: list[Entry]) -> None:
    """By lot, where partners stay together to the end."""
    entries = {entry.pk: entry for entry in players}
    pairs = [pair for pair in Scorecard(tournament).pairs if set(pair) <= entries.keys()]
    singles = sorted(set(entries).difference(*pairs))
    tournament.entries.exclude(pk__in=[pk for pair in pairs for pk in pair]).update(partner=None)
    Random(tournament.seed).shuffle(singles)
    for side in paired(singles, kept_apart(players), {}) if len(players) > 2 else ():
        for one, other in zip(side, reversed(side), strict=True):
            if one != other:
                Entry.objects.filter(pk=one).update(partner=entries[other].member_id)
