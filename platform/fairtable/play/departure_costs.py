"""What going from a game would cost a player now, and what it has cost one who went."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from ninja import Schema

from accounts.models import Member
from accounts.queries import site_settings
from fairtable.play.moving import loading, uptime
from fairtable.play.referee import departures, limits
from fairtable.play.state import downtime
from fairtable.ratings.models import Outcome
from fairtable.ratings.queries import elo_lost_by_going, is_rated_by_ranks
from fairtable.tables.models import Departure, Seat, is_among_people, was_deserted
from fairtable.tables.queries import visible_table
from games.messages import Message, say, say_count
from reputation.models import LedgerEntry
from reputation.queries import points_lost_by_leaving


class LeavingCost(Schema):
    elo: int
    reputation: int
    text: str


def cost_of_leaving(member: Member, table_id: str) -> LeavingCost:
    now, table = uptime.now(), visible_table(table_id, member)
    snapshot = downtime.given_back(loading.load(table_id))
    seat, *companions = snapshot.device_of(snapshot.player_seat(member.pk))
    if snapshot.is_out(seat):
        text = _("Leave this game? You are out, so it is free, and your result stands.")
        return LeavingCost(elo=0, reputation=0, text=text)
    sitting, is_free = snapshot.proceedings.seats[seat], limits.is_free_to_leave(snapshot)
    late = sitting.ran_out_of_time or limits.has_come(
        limits.marked_at(snapshot, seat), snapshot.proceedings.table_time(now)
    )
    has_left = any(each.departure == Departure.LEFT for each in snapshot.proceedings.seats)
    concedes = departures.leaving_concedes(snapshot)
    walks_out = not (is_free or concedes)
    elo = points = 0
    if not sitting.has_returned:  # they paid when they were expelled
        elo = 0 if is_free else elo_lost_by_going(table, seat, walks_out=walks_out)
        if not site_settings().hides_reputation:
            points = points_lost_by_leaving(member, table, late=late, walks_out=walks_out)

    sentences = [_("Leave this game?")]
    if companions:
        sentences.append(_("Everyone on this device leaves with you."))
    if snapshot.terms.was_restored:
        sentences.append(_("It was restored from a backup, and is not rated."))
    if walks_out:
        sentences.append(_("You will rank last."))
    if walks_out and snapshot.partners_of(seat) and departures.can_concede(snapshot):
        sentences.append(_("To give up for an ordinary loss, concede with your partner instead."))
    if concedes:
        sentences.append(_("You concede it, which counts as an ordinary loss."))
    elif sitting.has_returned:
        sentences.append(_("You will get nothing back of what your expulsion cost."))
    elif any(map(snapshot.is_zombie, snapshot.partners_of(seat))):
        sentences.append(_("Your partner has gone, so you lose no Elo."))
    elif is_free and departures.is_elo_at_stake(snapshot):
        sentences.append(_("You will be rated as finishing behind everyone who stays."))
    elif is_free and departures.is_elo_at_stake(snapshot, if_all_return=True) and has_left:
        sentences.append(_("If the expelled player comes back, you will be rated as behind them."))
    elif not (elo or points):
        sentences.append(_("It costs you nothing now."))
    if elo:
        sentences.append(_("You will lose %(count)s Elo.") % {"count": elo})
    if points:
        lose = ngettext(
            "You will lose %(count)s point of reputation.",
            "You will lose %(count)s points of reputation.",
            points,
        )
        sentences.append(lose % {"count": points})
        if late:
            sentences.append(_("That includes running out of time."))
    sentences.append(_("You cannot come back."))
    return LeavingCost(elo=elo, reputation=points, text=" ".join(sentences))


def costs_of(seat: Seat) -> list[Message]:
    """As the ledger and the ratings have it."""
    entries = LedgerEntry.objects.filter(member=seat.member_id, table=seat.table_id)
    points = -sum(entries.values_list("change", flat=True))
    outcome = Outcome.objects.filter(seat=seat).first()
    costs = []
    if points > 0 and not site_settings().hides_reputation:
        costs.append(
            say_count("%(count)s point of reputation", "%(count)s points of reputation", points)
        )
    if outcome and outcome.change and outcome.change < 0:
        costs.append(say("%(count)s Elo", count=-round(outcome.change)))
    return costs


def cost_in_words(seat: Seat) -> Message:
    costs, table = costs_of(seat), seat.table
    if seat.departure == Departure.EXCUSED and table.rated and not table.is_over:
        seats = list(table.seats.all())
        is_rated = is_among_people(seats) and is_rated_by_ranks(table, seats)
        if is_rated and not was_deserted(seat, seats):
            return say("When it ends, you will be rated as finishing behind everyone who stays.")
    return say("It cost you %(costs)s.", costs=costs) if costs else say("It cost you nothing.")
